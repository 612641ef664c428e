from dataclasses import replace

import pytest

from hierarchynet.project.document import ProjectDocument
from hnet_server.ide.explained import hover_target
from hnet_server.ide.hover import HoverText
from tests.support import split_cursor


@pytest.fixture
def hover(summarizer):
    def text_at(body, markdown=False, **changes):
        text, offset = split_cursor(f"class A {{\nint f(int a) {{\n{body}\n}} }}")
        document = ProjectDocument(text.encode())
        if (target := hover_target(document, offset)) is None:
            return None
        explanation = replace(summarizer.explain(target.member), **changes)
        return HoverText(document, explanation, markdown).of_statement(target.anchor)

    return text_at


@pytest.mark.parametrize(
    ("body", "subtree"),
    [
        ("$0if ((/* c */ a > 0)) g();", "a > 0"),
        ("if (a $0< 1) g();", "a < 1"),
        ("if (a < 1) g(); $0else if (a < 2) h();", "a < 1"),
        ("if (a < 1) g(); else $0if (a < 2) h();", "a < 2"),
        ("$0while (a > 0) a--;", "a > 0"),
        ("while (a > 0) a-$0-;", "a--"),
        ("$0do g(); while (a > 0);", "a > 0"),
        ("$0for (int i = 0; i < a; i++) g();", "i < a"),
        ("for (int i $0= 0; i < a; i++) g();", "int i = 0;"),
        ("$0for (final int i : all) g();", "final int i : all"),
        ("for (int i $0: all) g();", "int i : all"),
        ("$0switch (a) { case 1: break; }", "a"),
        ("switch (a) { $0case 1: break; }", "case 1"),
        ("switch (a) { $0default: break; }", "default"),
        ("switch (a) { case 1: $0break; }", "break;"),
        ("return switch (a) { default -> { $0yield 1; } };", "yield 1;"),
        ("$0try (var r = open()) { g(); }", "(var r = open())"),
        ("try { g(); } $0catch (X | Y e) { }", "X | Y e"),
        ("$0synchronized (lock) { g(); }", "lock"),
        ("$0assert a > 0;", "assert a > 0;"),
        ("g($0new B());", "g(new B())"),
        ("g(a)$0;", "g(a)"),
        ("b $0+= a;", "b += a"),
        ("return b $0instanceof C c;", "return b instanceof C c;"),
        ("return a > 0 $0? 1 : 2;", "return a > 0 ? 1 : 2;"),
        ("all.forEach(x -> { $0return; });", "return;"),
        ("all.forEach(x -> { g(x); })$0;", "all.forEach(x -> { g(x); })"),
    ],
)
def test_a_keyword_or_operator_stands_for_its_subtree(hover, body, subtree):
    assert hover(body).split("\n\n")[0] == subtree


@pytest.mark.parametrize(
    "body",
    [
        "return $0a;",
        "return a$0;",
        "return a$0+1;",
        "return$0 a;",
        "$0this.g();",
        "$0super.g();",
        "$0var b = 1;",
        "$0int b = 1;",
        "g(x $0-> x);",
        "g(B$0::new);",
        "g(B::$0new);",
        "List$0<B> b = null;",
        "if $0(a > 0) g();",
        'g("$0if");',
        "// $0if",
        "$0for (;;) g();",
        "$0try { g(); } finally { h(); }",
        "} @B(c = 1 $0+ 2) void g() {",
        "} int b $0= 1; void g() {",
    ],
)
def test_other_tokens_have_no_hover(hover, body):
    assert hover(body) is None


def test_every_definition_that_reaches_a_statement_is_named(hover):
    text = hover("int b = 0;\nfor (;;) {\nif (a > 0) b = 1;\ng(b)$0;\n}")
    assert text.split("\n\n")[3:] == [
        "Takes data from:\n- line 3: int b = 0;\n- line 5: b = 1",
        "Is controlled by:\n- line 4: for",
    ]


def test_a_long_list_of_dependences_is_cut_with_a_count(hover):
    names = "bcdeghi"
    text = hover("".join(f"int {name} = 0;" for name in names) + f"$0return {'+'.join(names)};")
    assert text.endswith("- line 3: int g = 0;\n- and 2 more")


def test_code_past_the_cut_is_said_to_be_unread(hover):
    filler = "a = a + 1;\n" * 200
    assert "Rank" in hover(f"a $0= 0; {filler}")
    assert "only the first part" in hover(f"a $0= 0; {filler}")
    for body in (f"{filler} $0return a;", f"$0do {{ {filler} }} while (a > 0);"):
        assert "It stopped before this code" in hover(body)


def test_users_text_stays_text(hover):
    text = hover('log("``[a](b)`",\n   1)$0;', markdown=True, summary="Logs <b> and *`a`*.")
    code, rank, *_ = text.split("\n\n")
    assert code == '``` log("``[a](b)`", 1) ```'
    assert rank.endswith(r"“Logs \<b\> and \*`a`\*.”")
