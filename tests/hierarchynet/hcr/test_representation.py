"""The sequence, the subtrees and the edges of the paper's examples, and the size limits."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from tests.support import Method
from tools.paths import EXAMPLE

MAX = "int max(int a, int b) { int max = a; if (a < b) { max = b; } return max; }"


def test_figure_2():
    method = Method(MAX)
    assert method.subtrees == ["header", "int max = a;", "a < b", "max = b", "return max;"]
    roles = [method.hcr.vertices[index].role for index in method.hcr.subtrees]
    assert roles == ["header", "statement", "expression", "statement", "statement"]
    assert method.edges("ast") == {
        "<method_declaration>": ["header", "int max = a;", "<if_statement>", "return max;"],
        "<if_statement>": ["a < b", "max = b"],
    }
    assert method.edges("next_subtree") == {
        "header": ["int max = a;"],
        "int max = a;": ["a < b"],
        "a < b": ["max = b"],
        "max = b": ["return max;"],
    }
    assert method.edges("control") == {"a < b": ["max = b"]}
    assert method.edges("data") == {
        "header": ["int max = a;", "a < b", "max = b"],
        "int max = a;": ["return max;"],
        "max = b": ["return max;"],
    }


def test_figure_4():
    """The paper's first qualitative example, with shorter names."""
    method = Method("""boolean check(String name) {
        if (name != null) { alert(NONE); return false; }
        String status = state();
        if (!status.equals(MOUNTED)) {
            int title;
            if (status.equals(SHARED)) { title = BUSY; } else { title = NONE; }
            alert(title);
            return false;
        }
        return true;
    }""")
    assert method.edges("control") == {
        "name != null": [
            "alert(NONE)", "return false;", "String status = state();", "!status.equals(MOUNTED)"
        ],
        "!status.equals(MOUNTED)": [
            "int title;", "status.equals(SHARED)", "alert(title)", "return false;", "return true;"
        ],
        "status.equals(SHARED)": ["title = BUSY", "title = NONE"],
    }  # fmt: skip
    assert method.edges("data") == {
        "header": ["name != null"],
        "String status = state();": ["!status.equals(MOUNTED)", "status.equals(SHARED)"],
        "title = BUSY": ["alert(title)"],
        "title = NONE": ["alert(title)"],
    }


def test_the_sequence_has_sub_token_nodes_in_source_order():
    method = Method('int sizeOf() { /* no */ return é + maxSize + "Out\\nside"; }')
    assert [(node.kind, node.token) for node in method.hcr.nodes] == [
        ("method_declaration", ""),
        ("header", ""),
        ("integral_type", "int"),
        ("declared_name", ""),
        ("declared_name_part", "size"),
        ("declared_name_part", "of"),
        ("return_statement", "return"),
        ("binary_expression", ""),
        ("identifier", "é"),
        ("operator", "+"),
        ("identifier", ""),
        ("identifier_part", "max"),
        ("identifier_part", "size"),
        ("operator", "+"),
        ("string_literal", ""),
        ("string_literal_part", "out"),
        ("string_literal_part", "side"),
    ]
    parts = [node for node in method.hcr.nodes if node.kind.endswith("_part")]
    assert [method.text(node) for node in parts] == ["size", "Of", "max", "Size", "Out", "side"]


def test_the_paper_masks_strings():
    nodes = Method('void f() { g("a b"); }', mask_strings=True).hcr.nodes
    assert [node.token for node in nodes if node.token] == ["void", "f", "g", "<str>"]


@pytest.mark.parametrize(
    ("code", "subtrees"),
    [
        ("abstract void f();", []),
        ("A() { this(1); ; }", ["this(1);"]),
        ("record R(int a) { R { g(a); } }", ["g(a)"]),
        ("void f() { for (int i = 0; i < 2; i++) g(); }", ["int i = 0;", "i < 2", "i++", "g()"]),
        ("void f() { for (var x : xs) g(); }", ["var x : xs", "g()"]),
        ("void f() { synchronized (a) { assert b; } }", ["a", "assert b;"]),
        (
            "void f() { try (R r = o()) { g(); } catch (E | F e) {} }",
            ["(R r = o())", "g()", "E | F e"],
        ),
        ("void f() { g(x -> { h(); }, y -> k()); }", ["g(x -> { h(); }, y -> k())", "h()"]),
        ("void f() { class L { void g() { h(); } } }", ["class L", "void g()", "h()"]),
    ],
)
def test_subtrees(code, subtrees):
    assert Method(code).subtrees == ["header", *subtrees]


def test_a_long_method_is_cut_between_subtrees():
    code = "void f() {" + "".join(f"total += part({i});" for i in range(5000)) + "}"
    for limit in range(60, 70):
        method = Method(code, max_nodes=limit)
        assert method.hcr.is_cut
        assert limit - 7 < len(method.hcr.nodes) <= limit
        assert method.hcr.nodes[-1].token == str(len(method.subtrees) - 2)


@pytest.mark.parametrize(
    "body",
    [
        "return " + " + ".join(["a"] * 10_000) + ";",
        "return " + " && ".join(["a"] * 10_000) + ";",
        "return a" + ".b()" * 3_000 + ";",
        "return " + "(" * 490 + "a" + ")" * 490 + ";",
        "if (a) b(); else " * 2_000 + "c();",
        "try { a(); } finally { " * 100 + "}" * 100,
        "f(() -> { " * 240 + "});" * 240,
    ],
    ids=lambda body: body[:24],
)
def test_extreme_methods_are_cut_and_keep_some_body(body):
    method = Method(f"int f() {{ {body} }}")
    assert method.hcr.is_cut
    assert len(method.subtrees) > 1


def test_half_typed_code_keeps_its_finished_statements():
    method = Method("int f(int a) { int b = a; g(b); if (b > ")
    assert method.edges("data")["int b = a;"][0] == "g(b)"


@given(st.data())
def test_any_damage_to_a_file_still_gives_well_formed_hcrs(data):
    source = EXAMPLE.read_bytes()
    start = data.draw(st.integers(0, len(source)))
    end = start + data.draw(st.integers(0, 200))
    typed = data.draw(st.sampled_from(["", "{", ")", "->", "switch (", "try {", "case", '"', "é"]))
    for member in members(parse(source[:start] + typed.encode() + source[end:])):
        hcr = build_hcr(member, data.draw(st.integers(4, 80)))
        assert all(member.start <= node.start <= node.end <= member.end for node in hcr.nodes)
        assert all(node.parent < index for index, node in enumerate(hcr.nodes))
        assert len(hcr.edges["ast"]) == len(hcr.vertices) - 1
        assert {end for edge in hcr.edges["data"] for end in edge} <= set(hcr.subtrees)
