import pytest

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.inheritance import overrides
from hnet_server.ide.bookmark import Bookmark
from hnet_server.ide.targets import (
    declaration_near,
    is_own_api,
    is_visible,
    needs_comment,
)
from tests.support import split_cursor
from tests.writing import undocumented_members


def undocumented_member_at(document, offset):
    member = declaration_near(document, offset)
    return member if member and needs_comment(document, member) else None


def at_cursor(marked):
    source, offset = split_cursor(f"class A {{\n{marked}\n}}")
    return undocumented_member_at(ProjectDocument(source.encode()), offset)


@pytest.mark.parametrize(
    "marked",
    [
        "$0    void f() {}",
        "@B$0\nvoid f() {}",
        "void f() { g($0); }",
        "void f() {}$0",
        "int $0f;",
        "enum E { A, $0f }",
        "record $0f() {}",
        "void $0f() { g(1 + ); }",
        'String s = "\\u002f*"; // LF is \\u000A\n/* \\u002a */ void $0f() {}',
        'void g() { h("/*", ); } void $0f() {}',
    ],
)
def test_where_an_action_is_offered(marked):
    assert at_cursor(marked).name == "f"


@pytest.mark.parametrize(
    "marked",
    [
        "/** Done. */ void $0f() {}",
        "/// Done.\nvoid $0f() {}",
        "$0\nvoid f() {}",
        "// void $0f() {}",
        'static { s = "void $0f() {}"; }',
        "void $0f(int \\u0061b) {}",
        "void $0f(int €uro) {}",
        "public void $0g(\npublic void f(int a) {}",
        "/* unclosed\nvoid f() {}\nvoid $0g() {}",
        "/* a \0\nvoid f() {}\nvoid $0g() {} */",
        "void g() { if (a) { x(); }} $0if (b) { y(); }",
        "void g() { x(); } return $0h(b);",
        "// \\u000a /*\nvoid $0f() {} // */",
        "\\u002f*\nvoid g() {}\nvoid $0f() {} // */",
    ],
)
def test_where_none_is(marked):
    assert at_cursor(marked) is None


def test_a_types_own_api():
    source = b"""class A {
        public A() {}
        protected void a() { new B() { public void anonymous() {} }; }
        void packaged() {}
        private void hidden() {}
        @java.lang.Override public void overrides() {}
        public String toString() {}
        public boolean equals(Object other) {}
        public boolean equals(A b) {}
        public interface I { void c(); private void helper() {} }
        protected enum E { X { public void constant() {} }; public void d() {} }
    }"""
    document = ProjectDocument(source)
    members = undocumented_members(document)
    names = [member.name for member in members if is_own_api(document, member, "protected")]
    assert names == ["A", "a", "equals", "c", "d"]


@pytest.mark.parametrize(
    ("edited", "start"),
    [
        (b"class A { int a; void f() {} }", 17),
        (b"class A { void g() {} void f() {} }", 22),
        (b"class A { void f(int a) {} }", None),
        (b"class A { /** Done. */ void f() {} }", None),
        (b"class A { void f() {} void f() {} }", None),
    ],
)
def test_a_bookmark_finds_only_the_same_undocumented_member(edited, start):
    document = ProjectDocument(b"class A { void f() {} }")
    member = Bookmark.of(document, undocumented_members(document)[0]).find(ProjectDocument(edited))
    assert (member and member.start) == start


def test_a_bookmark_does_not_move_to_a_twin():
    source = (
        b"class A { R a = new R() { void f() { go(); } }, b = new R() { void f() { go(); } }; }"
    )
    document = ProjectDocument(source)
    bookmark = Bookmark.of(document, undocumented_members(document)[0])
    assert bookmark.find(document).start == source.index(b"void")
    assert bookmark.find(ProjectDocument(source.replace(b"go", b"stop", 1))) is None


@pytest.mark.parametrize(
    "line", ["private Map<String, int[]> a = b(1);", "public int g(int b) { }"]
)
@pytest.mark.parametrize("header", ["public int size(int a)", "List<String> size()", "A(int size)"])
def test_typing_above_a_documented_member_never_puts_a_comment_inside_it(line, header):
    for length in range(len(line) + 1):
        above = f"class A {{\n{line[:length]}\n"
        source = f"{above}/** Mine. */\n{header} {{ return a; }}\n}}"
        member = undocumented_member_at(ProjectDocument(source.encode()), source.index("size"))
        assert member is None or member.start < len(above), source


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("/** Do$0ne. */ // plain\n@B void f() {}", "f"),
        ("/// One\n$0  /// two.\nvoid f() {}", "f"),
        ("void g() { /** Lo$0cal. */ record R(int a) {} }", "R"),
        ("void g() { class L<$0T> {} }", "L"),
        ("void g() { class L { int $0a; } }", "a"),
        ("/** Of a fi$0eld. */ int a; void f() {}", "a"),
        ("/** Ear$0lier. */ /** Real. */ void f() {}", None),
    ],
)
def test_the_declaration_at_a_comment_or_a_types_header(marked, name):
    source, offset = split_cursor(f"class A {{\n{marked}\n}}")
    member = declaration_near(ProjectDocument(source.encode()), offset)
    assert (member and member.name) == name


@pytest.mark.parametrize(
    ("visibility", "names"),
    [("public", "a"), ("protected", "ab"), ("package", "abc"), ("private", "abcdE")],
)
def test_visibility_is_the_least_visible_level_taken(visibility, names):
    source = b"""enum E { X; public void a() {} protected void b() {} void c() {}
        private void d() {} E() {} }"""
    members = undocumented_members(ProjectDocument(source))
    assert [member.name for member in members if is_visible(member, visibility)] == list(names)


@pytest.mark.parametrize(
    ("visibility", "names"),
    [("public", "ab"), ("protected", "abc"), ("package", "abcd"), ("private", "abcdefghij")],
)
def test_a_member_is_no_more_visible_than_the_types_around_it(visibility, names):
    source = b"""public class A {
        public interface I { void a(); class J { public void b() {} } }
        protected enum E { X; public void c() {} }
        record R() { public void d() {} }
        private static class P { public void e() {} public interface Q { void f(); } }
        static { class L { public void g() {} public class M { public void h() {} } } }
        Object o = new Object() { public void no() {} public class N { public void i() {} } };
        public enum F { X { public class O { public void j() {} } } }
    }"""
    members = undocumented_members(ProjectDocument(source))
    assert [member.name for member in members if is_visible(member, visibility)] == list(names)


def test_a_records_accessor_has_nothing_to_inherit():
    source = b"record R(int a) { @Override public int a() {} @Override public void run() {} }"
    document = ProjectDocument(source)
    assert [overrides(document, each) for each in undocumented_members(document)] == [False, True]
