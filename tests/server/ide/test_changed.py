from hypothesis import given, settings
from hypothesis import strategies as st

from hierarchynet.syntax.document import Document
from hnet_server.ide.changed import changed_declarations

MEMBERS = st.dictionaries(st.sampled_from("abcdef"), st.tuples(st.integers(0, 2), st.booleans()))


def document(members, blank):
    lines = (
        f"{'/** Counts. */' * has_comment}{blank}int {name}() {{ return {value}; }}"
        for name, (value, has_comment) in members.items()
    )
    return Document(f"class A {{{blank.join(lines)}}}".encode())


@settings(derandomize=True, max_examples=50)
@given(MEMBERS, MEMBERS, st.sampled_from(["\n", "\r\n\t", "\n\n  "]))
def test_exactly_the_members_with_other_code_or_another_comment_have_changed(old, new, blank):
    changed = changed_declarations(document(new, blank), [document(old, "\n")])
    assert [each.name for each in changed] == [name for name in new if new[name] != old.get(name)]


def test_a_copy_in_another_type_is_new():
    before = Document(b"class A { class B {} class C { void f() {} } }")
    after = Document(b"class A { class B { void f() {} } class C { void f() {} } }")
    assert [(each.owner, each.name) for each in changed_declarations(after, [before])] == [
        ("B", "f")
    ]
