import json

import pytest

from hierarchynet.project import commented
from hierarchynet.project.commented import Note
from hierarchynet.project.context import choose_context
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import parse_member

SIZE = "/** Lent. */ int size;"
PUT = "/** Lent. */ void put(Key key, int count) {}"


def borrowed(others, code):
    """Serving, which has the file, and training, which has stored notes, must agree."""
    document = ProjectDocument(f"class A {{ {others}\n{code} }}".encode())
    member = document.declarations[-1]
    served = choose_context(member, "A", document.notes_beside(member), 3)
    stored = json.loads(json.dumps(list(document.notes_beside(member))))
    assert choose_context(parse_member(code), "A", map(Note.from_json, stored), 3) == served
    return [note.summary for note in served.notes]


@pytest.mark.parametrize(
    ("others", "code"),
    [
        (SIZE, "int getSize() { return size; }"),
        (SIZE, "int count() { return this.size; }"),
        (SIZE, "void setSize(int size) { this.size = size; }"),
        (SIZE, "A size(int n) { size = n; return this; }"),
        (PUT, "void put(Key key) { put(key, 1); }"),
        (PUT, "void put(Key key, long count) { this.put(key, (int) count); }"),
        ("/** Lent. */ int sum(int... terms) {}", "int sum() { return sum(1, 2); }"),
        ("/** Lent. */ A(int size) {}", "A() { this(1); }"),
    ],
)
def test_words_travel_along_a_link(others, code):
    assert borrowed(others, code) == ["Lent."]


@pytest.mark.parametrize(
    ("others", "code"),
    [
        ("/** Lent. */ int getMediaType() {}", "int getMimeType() { return mimeType; }"),
        (SIZE, "int getSize() { return size / 8; }"),
        (SIZE, "int getSize() { return other.size; }"),
        (SIZE, "int getSize(int size) { return size; }"),
        (SIZE, "void addSize(int n) { size += n; }"),
        (SIZE, "void setSize(int size) { size = size; }"),
        (SIZE, "A(int size) { this.size = size; }"),
        ("/** Lent. */ int x, y;", "int getX() { return x; }"),
        (PUT, "void put(Key key) {}"),
        (PUT, "void put(Key key) { other.put(key, 1); }"),
        (PUT, "void put(Key key) { super.put(key, 1); }"),
        (PUT, "void put(Key key) { clear(); put(key, 1); }"),
        (PUT + "void put(Key key, Key next) {}", "void put(Key key) { put(key, next); }"),
        ("/** Lent. */ int f(int a) {}", "int f() { return f(1).f(2); }"),
        ("/** Has the given capacity. */ A(int initialCapacity) {}", "A() { this(8); }"),
        ("/** Has room for 8. */ A() { this(8); }", "A(int capacity) {}"),
    ],
)
def test_nothing_else_lends_its_words(others, code):
    assert borrowed(others, code) == []


def test_only_the_chosen_comments_are_read(monkeypatch):
    read, reader = [], commented.read_doc_comment
    monkeypatch.setattr(commented, "read_doc_comment", lambda c: read.append(c) or reader(c))
    body = "".join(f"/** Part {n}. */ int part{n};" for n in range(500))
    document = ProjectDocument(f"class A {{{body} int get() {{ return part7; }} }}".encode())
    member = document.declarations[-1]
    choose_context(member, "A", document.notes_beside(member), 2)
    assert read == ["/** Part 7. */"]
