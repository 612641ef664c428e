import random
import re

import pytest

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.syntax.document import Document
from hierarchynet.syntax.misreads import is_misread, skipped_lines
from hierarchynet.syntax.parsing import text_of


def labels(member):
    return [tag.label for tag in complete_tags(member)]


def skipped(document):
    return skipped_lines(document, [m for m in document.declarations if is_misread(document, m)])


@pytest.mark.parametrize(
    "code",
    [
        "void f(byte[] @A ... a) {}",
        'void f(List<T> @p.A(x = @B(")")) /* c */ @C\n... a) {}',
        "record f(@A int @B ... a) {}",
        "void f(Object a) { if (a instanceof p.B(int x) && q.r(x)) {} }",
        "void f(Object a) { if (a instanceof @A final B b) {} }",
        "void f(Object a) { switch (a) { case p.B(p.C(var x), final int y) -> {} } }",
        "void f(Object a) { switch (a) { case @A(1) B b when b.c() -> {} } }",
        "void f(Object a) { switch (a) { case B _, p.C(int _), D<?, ?> _ -> {} } }",
        "void f(int a) { try {} catch (@A B | @A C e) {} }",
        "void f(int a) { int caf\\u00e9 = a, £ = 1; }",
        "f(int a) { check(a); super(a); }",
        "f(int a) { if (a < 0) { a = 0; } <T>this(a, 1); }",
        "f(B a) { check(a); a.super(); }",
        "@interface I { enum E {}; int[] v() default {1}; ; int[] W = {}; } void f(int a) {}",
    ],
)
def test_valid_java_that_the_grammar_lacks_is_read_right(code):
    source = f"import module java.base; class A {{ {code} int g(int b) {{ return b; }} }}\x1a"
    document = Document(source.encode())
    found = {member.name: member for member in document.declarations}
    assert not document.tree.root_node.has_error
    assert (labels(found["f"]), labels(found["g"])) == (["@param a"], ["@param b", "@return"])
    assert code in text_of(found["A"].first_node)
    assert skipped(document) == []


def test_an_edit_can_bring_back_what_was_blanked():
    document = Document(b"class A { void f(int @B ... a, int c) {} }")
    assert not document.tree.root_node.has_error
    start = document.source.index(b"...")
    edited = document.replaced(start, start + 3, b"[]")
    assert str(edited.tree.root_node) == str(Document(edited.source).tree.root_node)


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("void f() { g(1 + ); }\nvoid g() {}", []),
        ("void f() { new B() { void h() { int } }; }", []),
        ("int a = ;\nvoid g() {}", [2]),
        ("void f() {}\nprivate void g(int a b) {}", [3]),
        ("void f() {\nvoid g() {} }", [3]),
        ("void f() {}\n// \\u000a void g() {}", [3]),
    ],
)
def test_an_error_is_named_unless_one_body_confines_it(code, lines):
    assert skipped(Document(f"class A {{\n{code}\n}}".encode())) == lines


def test_an_open_body_does_not_throw_what_the_next_member_does():
    source = b"class A { void f() { throw new B();\n public void g() { throw new C(); } }"
    assert labels(Document(source).declarations[1]) == ["@throws B"]


MEMBERS = [
    "public A(int a) { this.a = a; }",
    "private int[] b = {1, 2};",
    "public <T> List<T> c(T c, byte[]... rest) throws E { if (c == null) { g(); } return h(c); }",
    "abstract void d(long d);",
    "@B(1) int e(String e) { for (;;) { throw new F(); } }",
    "record R(int r) { void f(int f) {} }",
    "void g(Map<K, V> g) { run(() -> { stop(); }); }",
]


def test_no_slip_in_one_member_loses_or_changes_another_in_silence():
    def read(lines):
        document = Document("\n".join(["class A {", *lines, "}"]).encode())
        trusted = (each for each in document.declarations if not is_misread(document, each))
        return document, {(document.point(m.start)[0] - 1, m.name): labels(m) for m in trusted}

    chance = random.Random(0)
    for _ in range(400):
        lines = chance.sample(MEMBERS, len(MEMBERS))
        right, broken = read(lines)[1], chance.randrange(len(lines))
        start, end = chance.choice(list(re.finditer(r"\w+|\S", lines[broken]))).span()
        slip = chance.choice(["", "", *'(){}<>;,@"#', "/*", "int", "..."])
        lines[broken] = f"{lines[broken][:start]} {slip} {lines[broken][end:]}"
        document, found = read(lines)
        for key, tags in right.items():
            if key[0] == broken:
                assert "@throws F" in tags or "@throws F" not in found.get(key, ()), lines
            elif found.get(key) != tags:
                assert skipped(document), lines
                assert set(found.get(key, ())) <= set(tags), lines
