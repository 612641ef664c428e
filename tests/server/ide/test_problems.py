import pytest

from hierarchynet.project.document import ProjectDocument
from hnet_server.ide.actions import offers
from hnet_server.ide.batch import plan
from hnet_server.ide.edits import applied
from hnet_server.ide.problems import problems
from hnet_server.settings import Settings
from tests.writing import comment
from tools.rewriting import describe


def document_of(lines, code):
    return ProjectDocument(f"class Z {{ // é\n{comment(lines)}{code}}}".encode())


def marked(document, **settings):
    found = problems(document, Settings(**settings))
    return [document.source[each.start : each.end].decode() for each in found]


@pytest.mark.parametrize(
    ("lines", "code", "texts"),
    [
        ("é|@param old A", "void f(int a) {}", ["@param old"]),
        ("@param a A", "void f(int a, int b) {}", ["b"]),
        ("@return R|@exception Exception so", "A() {}", ["@return", "@exception Exception"]),
        ("@param <T> A|@param a B", "record R(int a, int b) {}", ["@param <T>", "b"]),
        ("@param gone A", "@Override void f() {}", ["@param gone"]),
        ("Only a summary.", "int f(int a) throws E {}", []),
        ("@param a A", "<T> int f(T a) throws E { throw new F(); }", []),
        ("@param b B|@param a A", "void f(int a, int b) {}", []),
        ("@param a|@param", "void f(int a) {}", []),
        ("@param a A", "@Override void f(int a, int b) {}", []),
        ("{@inheritDoc}|@param a A", "void f(int a, int b) {}", []),
        ("@param a A|@param b B", "void f(int a, int) {}", []),
        ("{@return R}", "void f() {}", ["{@return"]),
        ("@param a A|@param a B|@return R|@return R", "int f(int a) {}", ["@param a", "@return"]),
        ("@throws {@link AnError} so", "void f() {}", ["@throws {@link AnError}"]),
        ("@throws E if so|@throws E or so", "void f() {}", []),
    ],
)
def test_what_is_marked_as_stale(lines, code, texts):
    assert marked(document_of(lines, code)) == texts
    assert marked(document_of(lines, code), report_stale_tags=False) == []


def test_missing_javadoc_is_optional_and_follows_visibility():
    document = ProjectDocument(
        b"public class A { public A() {} void f() {} @Override public void g() {}}"
    )
    assert marked(document) == []
    assert marked(document, report_missing_javadoc=True) == ["A", "A"]
    assert marked(document, report_missing_javadoc=True, visibility="package") == ["A", "A", "f"]


def test_a_batch_updates_a_hidden_members_comment_only_if_it_is_stale():
    code = f"private int f() {{}}\n{comment('@param a A')} private int g() {{}}"
    todo = plan(document_of("S.", code), Settings(), update=True)
    assert [member.name for member, _ in todo.updates] == ["g"]


def test_a_person_decides_what_became_of_a_parameter():
    document = document_of("S.|@param n how many", code := "void f(int a, int b) {}")
    member, settings = document.declarations[1], Settings()
    (problem,) = plan(document, settings, update=True).undecided
    assert "It may describe 'a' or 'b'" in problem.message
    results = {}
    for offer in offers(document, member, settings):
        description = describe(member, tags=offer.action.wanted(document, member))
        edit = offer.action.edit(document, member, description, settings)
        results[offer.title] = applied(document.source, [edit])
    assert results == {
        f"Update Javadoc: {fate}": document_of(f"S.|@param a {a}|@param b {b}", code).source
        for fate, a, b in [
            ("n is now a", "how many", "NEW"),
            ("n is now b", "NEW", "how many"),
            ("remove @param n how many", "NEW", "NEW"),
        ]
    }


def test_an_action_is_a_quick_fix_only_for_the_warnings_that_it_clears():
    lines = "S.|@param never negative|@param b B|@throws java.io.IOException if so"
    document, settings = document_of(lines, "int f(int a, int b) {}"), Settings()
    member, titles = document.declarations[1], []
    for offer in offers(document, member, settings):
        description = describe(member, tags=offer.action.wanted(document, member))
        edit = offer.action.edit(document, member, description, settings)
        after = ProjectDocument(applied(document.source, [edit]))
        left = {problem.message for problem in problems(after, settings)}
        assert offer.fixes and left.isdisjoint(problem.message for problem in offer.fixes)
        titles.append((offer.title.removeprefix("Update Javadoc: "), offer.is_choice))
    assert titles == [
        ("remove @throws java.io.IOException", False),
        ("“never negative” describes a", True),
        ("remove @param never negative", True),
    ]
