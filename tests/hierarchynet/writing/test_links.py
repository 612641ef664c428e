import random

import pytest

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.syntax.members import Member
from hierarchynet.writing.describing import describe
from hierarchynet.writing.links.borrowing import borrowed_lines


def last_member(source):
    document = ProjectDocument(source.encode())
    return document, [each for each in document.declarations if isinstance(each, Member)][-1]


def lines_of(document, member):
    lines = borrowed_lines(document, member, complete_tags(member))
    return {part.name or part.kind: text for part, text in lines.items()}


def borrowed(*members, opening="class A"):
    return lines_of(*last_member("\n".join([opening + " {", *members, "}"])))


SIZE = "long size; // in bytes"
IN_BYTES = "the size, in bytes"
GETTER = "long getSize() { return size; }"


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        (GETTER, {"summary": f"Returns {IN_BYTES}.", "return": IN_BYTES}),
        ("void setSize(long n) { size = n; }", {"summary": f"Sets {IN_BYTES}.", "n": IN_BYTES}),
        (
            "A size(long size) { this.size = size; return this; }",
            {"summary": f"Sets {IN_BYTES}.", "size": IN_BYTES},
        ),
        ("A(long size, int x) { this.size = size; }", {"size": IN_BYTES}),
        ("A(long size) { if (size < 0) throw e; this.size = size; }", {"size": IN_BYTES}),
        ("A(long size) { this.size = size * 8; }", {}),
        ("A(long size) { size *= 8; this.size = size; }", {}),
        ("A(long size) { this.size = size; this.size *= 8; }", {}),
        ("A(long size, boolean b) { if (b) this.size = size; }", {}),
        ("A(long size, A other) { other.size = size; }", {}),
        ("A(long n) { long size; size = n; }", {}),
        ("long getSize() { return size / 1024; }", {}),
        ("long getSize(long size) { return size; }", {}),
        ("long getSize() { return size + ; }", {}),
    ],
)
def test_a_note_reaches_only_what_reads_or_stores_the_field_unchanged(member, expected):
    assert borrowed(SIZE, member) == expected


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        (
            "/** Size of the file. It is old. In bytes. */ long size;",
            "the size of the file, in bytes",
        ),
        (
            "/** The length. A value of -1 means none. */ long size;",
            "the length. A value of -1 means none",
        ),
        ("/** The file's size, default is 8. */ long size;", "the file's size"),
        ("/** The file's size (guarded by lock). Initially zero. */ long size;", "the file's size"),
        ("/** Holds the {@link File}'s length. */ long size;", "the `File`'s length"),
        ("/** The size. */ long size; // -1 if unknown", "the size, or -1 if unknown"),
        ("long size; // may be negative", "the size, which may be negative"),
        ("long size; // guarded by this", None),
        ("/** The size. */ long size;", None),
        ("/** The area in m<sup>2</sup>. */ long size;", None),
        ("/** This setting sets a limit on files. */ long size;", None),
        ("/** The two extents. */ long depth, size;", None),
        ("// the two extents\nlong size;\nlong depth;", None),
        ("/** Sizing allows for growth. */ long size;", None),
        ("/** The time (in ms) this is how long it waits. */ long size;", None),
        ("// Convergence criteria\nlong size;", None),
        ("/** The usual length. */ static final long size = 1;", None),
    ],
)
def test_only_what_is_said_of_the_value_travels(field, expected):
    assert borrowed(field, GETTER).get("return") == expected


def test_a_special_value_does_not_reach_a_parameter_that_is_checked():
    field = "String name; // null if anonymous"
    assert borrowed(field, "A(String name) { this.name = name; }")
    assert not borrowed(field, "A(String name) { check(name); this.name = name; }")
    assert not borrowed(field, "A(String name) { this.name = requireNonNull(name); }")


def test_a_records_tag_reaches_its_accessor_and_constructor():
    record = "/** @param size the length in bytes */ record A(long size)"
    text = "the length in bytes"
    assert borrowed("public long size() { return size; }", opening=record)["return"] == text
    assert borrowed("A { assert size > 0; }", opening=record) == {"size": text}
    assert borrowed("A(long size) { this.size = size; }", opening=record) == {"size": text}
    assert borrowed("A { size *= 8; }", opening=record) == {}


READ = """/**
 * @param path The file to open. May be null.
 * @param limit the most bytes of {@code path} to read
 * @return the lines of {@code path}
 */
String read(String path, int limit) { return null; }"""
PATH, LIMIT = "the file to open. May be null", "the most bytes of `path` to read"


@pytest.mark.parametrize(
    ("caller", "expected"),
    [
        (
            "String read(String path) { return read(path, 9); }",
            {"path": PATH, "return": "the lines of `path`"},
        ),
        (
            "void load(String file, int limit) { read(file, limit); }",
            {"file": PATH, "limit": "the most bytes of `file` to read"},
        ),
        ('String read(int limit) { return read("a", limit); }', {}),
        ("void load(String path) { if (path == null) return; read(path, 9); }", {}),
        ("void load(String path) { read(path, 9); path = null; }", {}),
        ("void load(String path) { read(path.trim(), 9); }", {}),
        ("void load(String path) { read(path, 9); unknown(path); }", {}),
        ("void load(String path) { later(() -> read(path, 9)); }", {}),
        ("void erase(String path) { String old = read(path, 9); write(old); }", {}),
        ("void load(@NonNull String path) { read(path, 9); }", {}),
        ("void load(String backupCatalog) { read(backupCatalog, 9); }", {}),
        ("void load(String path, Other other) { other.read(path, 9); }", {}),
        ("void load(String path) { LOG.info(path); read(path, 9); }", {"path": PATH}),
        ("String header(String path) { return read(path, 9); }", {"path": PATH}),
    ],
)
def test_a_callees_words_reach_what_is_only_passed_on(caller, expected):
    assert borrowed(READ, caller) == expected


def test_callees_must_agree():
    other = "/** @param path the file to delete */ void drop(String path) {}"
    assert borrowed(READ, other, "void move(String path) { read(path, 9); drop(path); }") == {}


def test_words_on_this_object_stay_with_it():
    base = (
        "class B { /** @param tag the label of this node */ B(String tag) {} }\nclass A extends B"
    )
    assert borrowed("A(String tag) { super(tag); }", opening=base) == {
        "tag": "the label of this node"
    }
    assert borrowed("void add(String tag) { new B(tag); }", opening=base) == {}


def test_a_given_value_must_be_given_to_the_caller():
    callee = "/** @return the tag of the specified type */ Tag find(Class clazz) { return null; }"
    assert borrowed(callee, "Tag find() { return find(A.class); }") == {}


def test_a_sign_is_kept():
    callee = "/** @return -1 if it is absent */ int find(int n) { return 0; }"
    assert borrowed(callee, "int find() { return find(0); }") == {"return": "-1 if it is absent"}


def test_words_come_from_other_files(tmp_path):
    (tmp_path / "pom.xml").touch()
    (tmp_path / "B.java").write_text(f"class B {{\n{SIZE}\n}}")
    source = f"class A extends B {{ {GETTER} }}".encode()
    document = ProjectDocument(source, origin=Origin(tmp_path / "A.java"))
    assert lines_of(document, document.declarations[-1])["return"] == IN_BYTES


@pytest.mark.parametrize(
    ("above", "expected"),
    [
        ("// counts the open files. It is slow.", "Counts the open files."),
        ("/** @return the size */", "Returns the size."),
        ("/** @return the name, never null */", "Returns the name."),
        ("/** @return Number of rows. Never negative. */", "Returns the number of rows."),
        ("/** @return {@code true} if it is open */", "Returns `true` if it is open."),
        ("/** @return returns 0 on success */", "Returns 0 on success."),
        ("/** @return this builder */", "Returns this builder."),
        ("/** @return If it fails, nothing is kept */", None),
        ("/** Counts.\n@return the size */", None),
        ("// TODO count the files", None),
        ("// Getters", None),
        ("// we need it because of a bug", None),
        ("// Counts the open files.\n", None),
    ],
)
def test_a_summary_comes_from_the_members_own_words(above, expected):
    assert borrowed(above, "int count() { return a + b; }").get("summary") == expected


def test_the_model_is_not_needed_if_nothing_is_left():
    described = describe(*last_member(f"class A {{\n{SIZE}\n{GETTER} }}"), summarizer=None)
    assert (described.summary, described.confidences) == (f"Returns {IN_BYTES}.", (None, None))


def test_the_model_writes_the_rest(summarizer):
    source = f"class A {{\n{SIZE}\nA(String name, long size) {{ this.size = size; }} }}"
    document, member = last_member(source)
    described = describe(document, member, summarizer)
    alone = summarizer.describe(member, tags=member.param_tags[:1])
    assert described.summary == alone.summary
    assert described.tags == [*alone.tags, (member.param_tags[1], IN_BYTES)]
    assert described.confidences == (*alone.confidences, None)


def test_any_comment_gives_one_printable_line_or_none():
    pieces = "the size in bytes null . , ( ) ` {@code } {@link <p> <b> \\u000a @ - 。 é".split()
    chance, count = random.Random(7), 0
    for _ in range(300):
        text = " ".join(chance.choices(pieces, k=chance.randrange(7)))
        for members in (
            (f"/** the file {text} */ long size;", GETTER),
            (f"long size; // {text}", GETTER),
            (f"/** @param n {text} */ void f(int n) {{}}", "void g(int n) { f(n); }"),
            (f"/** @return {text} */", GETTER),
        ):
            for part, line in borrowed(*members).items():
                count += 1
                assert line.isprintable() and line == line.strip() and "{@" not in line
                assert line.endswith(".") == (part == "summary")
    assert count > 100
