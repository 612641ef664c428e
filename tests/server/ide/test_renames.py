import re

import pytest

from tests.writing import comment
from tools.rewriting import rewritten


def owner_of_the_text(old, before, now, text="TEXT"):
    """The parameter that has the text after an update. `before` is the member's earlier code."""
    lines = comment(f"S.|@param {old} {text}|@param shelf S")
    earlier = before and f"class Z {{\n{lines}{before} }}"
    found = re.search(rf"@param (\S+) {text}", rewritten(f"class Z {{\n{lines}{now} }}", earlier))
    return found and found[1]


@pytest.mark.parametrize(
    ("before", "now", "owner"),
    [
        (
            "void add(String name, int shelf) { put(name, shelf); }",
            "void add(String title, int shelf, String authorName) { put(title, authorName); }",
            "title",
        ),
        (
            "void add(String name, int shelf);",
            "void add(String title, int shelf, String authorName);",
            "title",
        ),
        ("A(int name, int shelf) { f(name); }", "A(int shelf, int id) { f(id); }", "id"),
        ("A(int name, int shelf) { f(name); }", "A(int id, int shelf) { f(name); }", "id"),
        ("void f(int name, int shelf) {}", "void g(int id, int shelf) {}", "id"),
        ("A(int name, int b) { f(name, b); }", "A(int y, int x, int shelf) { f(x, y); }", "x"),
        ("A(boolean name) { if (name) f(); }", "A(boolean on, int shelf) { if (on) f(); }", "on"),
    ],
)
def test_text_follows_a_rename_that_the_earlier_text_shows(before, now, owner):
    assert owner_of_the_text("name", before, now) == owner


@pytest.mark.parametrize(
    ("old", "before", "now"),
    [
        ("name", None, "void add(String title, int shelf, String authorName);"),
        ("name", None, "void add(String fullName, int shelf);"),
        ("name", "void f(int name, int shelf);", "void f(String id, int shelf);"),
        ("name", "void f(int name, int shelf);", "void f(int a, int b, int shelf);"),
        ("name", "void f(int name, int shelf);", "void f(int shelf, int id);"),
        ("name", "A(int name, int shelf) { f(name * 9); }", "A(int id, int shelf) { f(id); }"),
        ("name", "A(int name, int shelf) { f(name); }", "A(int shelf) { f(shelf); }"),
        ("name", "A(int name) {}", "A(int id, int shelf) {} A(int name) {}"),
        ("id", "A(long id, int shelf) { f(id); }", "A(Query query, int shelf) { f(query); }"),
        ("wait", "A(int wait) { this.wait = wait; }", "A(int tries) { this.tries = tries; }"),
        ("mail", "A(int mail) { db.byMail(mail); }", "A(int phone) { db.byPhone(phone); }"),
        ("u", "void f(int u, int p, int shelf);", "void f(int secret, int user, int shelf);"),
        ("w", "A(int w, int h) { f(w * h); }", "A(int height, int width) { f(height * width); }"),
        ("end", "void f(int end, int shelf);", "void f(int length, int shelf);"),
        ("userId", "void f(int userId, int shelf);", "void f(int fileId, int shelf);"),
        ("dry", "A(boolean dry, int shelf) {}", "A(boolean force, int shelf) {}"),
        ("dry", "A(boolean dry) { if (dry) return; f(); }", "A(boolean go) { if (go) f(); }"),
        ("seconds", "A(int seconds) { f(seconds); }", "A(int millis, int shelf) { f(millis); }"),
    ],
)
def test_text_stays_where_nothing_proves_a_rename(old, before, now):
    assert owner_of_the_text(old, before, now) == old


@pytest.mark.parametrize(
    ("old", "text", "now", "owner"),
    [
        ("file_name", "F", "void f(int file, int shelf, int fileName);", "fileName"),
        ("n", "the greatest count of rows", "void f(int count, int shelf);", "count"),
        ("n", "the greatest count of rows", "void f(int shelf, int count);", "n"),
        ("n", "how much of the buffer", "void f(int buffer, int shelf);", "n"),
        ("greatest", "count", "void f(int count, int shelf);", "greatest"),
        ("parentId", "the id of the parent", "void f(int id, int shelf);", "parentId"),
        ("gone", "G", "void f(int shelf);", None),
    ],
)
def test_what_the_comment_itself_proves(old, text, now, owner):
    assert owner_of_the_text(old, None, now, text) == owner


def test_a_text_does_not_follow_a_name_of_another_unit():
    before, now = (f"A(int {name}, int shelf) {{ f({name}); }}" for name in ("wait", "waitMillis"))
    assert owner_of_the_text("wait", before, now, "in seconds") == "wait"
    assert owner_of_the_text("wait", before, now, "how long") == "waitMillis"
