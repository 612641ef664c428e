import pytest

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.syntax.members import member_at, members
from hierarchynet.syntax.parsing import parse
from tests.support import first_member, split_cursor


@pytest.mark.parametrize(
    ("code", "labels"),
    [
        ("void f() {}", []),
        ("A(int a) throws E {}", ["@param a", "@throws E"]),
        ("Void f(int a[], final List<Map<K, V>>... b);", ["@param a", "@param b", "@return"]),
        ("<K extends B<K>, @N V> void f(@N A this, @M(a = 1, b = 2 > 1) K k) {}",
         ["@param <K>", "@param <V>", "@param k"]),
        ("void f(int a, List<String> @p.N ... b) {}", ["@param a", "@param b"]),
        ("void f(/* x, */ int a // y\n) throws /* z */ a.@N B, C, C {}",
         ["@param a", "@throws a.B", "@throws C"]),
        ("public @N void f() {}", []),
        ("<T> @N int[] f() {}", ["@param <T>", "@return"]),
    ],
)  # fmt: skip
def test_tags_come_from_the_signature(code, labels):
    assert [tag.label for tag in complete_tags(first_member(f"class A {{ {code} }}"))] == labels


def test_the_innermost_member_is_under_the_cursor():
    source, offset = split_cursor("class A { void f() { new p.B<C>() { void g() { $0h(); } }; } }")
    member = member_at(parse(source.encode()), offset)
    assert (member.name, member.owner) == ("g", "B")


def test_a_field_is_no_member():
    source, offset = split_cursor("class A { int $0a; void f() {} }")
    assert member_at(parse(source.encode()), offset) is None


@pytest.mark.parametrize(
    ("source", "labels"),
    [
        ("class A { A(int a) { this.a = ", ["@param a"]),
        ("class A { public int f(int a) throws E { int b = ; if (a > { g( }",
         ["@param a", "@return", "@throws E"]),
    ],
)  # fmt: skip
def test_a_half_typed_member_is_found(source, labels):
    (member,) = members(parse(source.encode()))
    assert [tag.label for tag in complete_tags(member)] == labels
    assert member.start == len("class A { ")


def test_an_exception_of_any_number_of_qualifiers_is_named():
    name = "a." * 5_000 + "E"
    (tag,) = complete_tags(first_member(f"class A {{ void f() throws {name} {{}} }}"))
    assert tag.name == name
