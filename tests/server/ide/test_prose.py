import random

import pytest

from hierarchynet.project.document import ProjectDocument
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.actions import offers
from hnet_server.ide.batch import plan
from hnet_server.ide.edits import applied
from hnet_server.ide.problems import problems
from hnet_server.settings import Settings
from tests.writing import comment

IAE, NPE = "IllegalArgumentException", "NullPointerException"
REFUSE = f"throw new {IAE}();"
FIND = "String f(int n) { if (n < 0) return null; return name; }"
SIZED = f"void f(int size) {{ if (size <= 16) {REFUSE} }}"
REQUIRED = "void f(String key) { Objects.requireNonNull(key); }"


def document_of(text):
    source = f"import java.util.*;\nclass Z {{ // é\n{text}\nString name;\n}}"
    return ProjectDocument(source.encode())


def found(document, code="stale-prose", **settings):
    return [each for each in problems(document, Settings(**settings)) if each.code == code]


def text_at(document, place):
    return document.source[place.start : place.end].decode()


def mended(document, **settings):
    """The title of the one fix, and the file after it."""
    member, chosen = document.declarations[1], Settings(**settings)
    (offer,) = (e for e in offers(document, member, chosen) if e.action.verb == "reword")
    assert offer.is_choice
    edit = offer.action.edit(document, member, Description("", []), chosen)
    return offer.title, applied(document.source, [edit])


@pytest.mark.parametrize(
    ("lines", "code", "claim", "proof", "after"),
    [
        (
            "@return é, never {@code null}.",
            FIND,
            "never {@code null}",
            "return null;",
            "@return é, or {@code null} if {@code n} is negative.",
        ),
        (
            f"@throws {IAE} if <code>size</code>|    is negative",
            SIZED,
            "<code>size</code>\n *     is negative",
            "size <= 16",
            f"@throws {IAE} if {{@code size}} is at most 16",
        ),
        (
            f"@throws {IAE} if the key is null",
            REQUIRED,
            "the key is null",
            "Objects.requireNonNull(key)",
            f"@throws {NPE} if the key is null",
        ),
        (
            "@param key the key, may be null",
            REQUIRED,
            "may be null",
            "Objects.requireNonNull(key)",
            "@param key the key, must not be {@code null}",
        ),
        (
            "@param key the key (null means any)",
            "int f(String key) { return key.length(); }",
            "null means any",
            "key.length()",
            "@param key the key (must not be {@code null})",
        ),
        (
            "@param size the size, must be positive",
            SIZED,
            "must be positive",
            REFUSE,
            "@param size the size, must be greater than 16",
        ),
        (
            "Gets it.|@throws IllegalStateException if closed|@since 2",
            "final int f() { return 1; }",
            "IllegalStateException",
            "f",
            "Gets it.|@since 2",
        ),
        (
            f"@throws {IAE} if the stream is closed",
            'void f() { if (closed) throw new IllegalStateException("closed"); g(); }',
            IAE,
            "IllegalStateException",
            "@throws IllegalStateException if the stream is closed",
        ),
        (
            f"@throws {IAE} if a is null or if b is null",
            f"Z(String a, String b) {{ if (b == null) {REFUSE} this.name = a; }}",
            "a is null",
            "this.name = a",
            f"@throws {IAE} if b is null",
        ),
        (
            "@return the place, or -1 if s is empty",
            "int f(String s) { if (s.isEmpty()) return 0; return g(s); }",
            "-1 if s is empty",
            "return 0;",
            "@return the place, or 0 if s is empty",
        ),
        (
            "@return the name, or null if unknown.",
            f"static Z f(int n) {{ if (n > 3) {REFUSE} return new Z(); }}",
            "null if unknown",
            "return new Z();",
            "@return the name.",
        ),
        (
            f"@throws {NPE} if {{@code id}} is null",
            REQUIRED.replace("Objects.requireNonNull", "g"),
            "{@code id}",
            "f",
            f"@throws {NPE} if {{@code key}} is null",
        ),
        (
            "The limit. Defaults to 10.",
            "int limit = 20;",
            "10",
            "20",
            "The limit. Defaults to {@code 20}.",
        ),
    ],
)
def test_a_contradicted_claim_is_marked_and_rewritten_alone(lines, code, claim, proof, after):
    document = document_of(comment(lines) + code)
    (problem,) = found(document)
    assert (text_at(document, problem), text_at(document, problem.related[0])) == (claim, proof)
    assert found(document, report_stale_prose=False) == []
    _, source = mended(document)
    assert source == document_of(comment(after) + code).source
    assert found(ProjectDocument(source)) == []


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (f"@throws {IAE} if size is less than 17", SIZED),
        (f"@throws {IAE} if {{@code size}} is not greater than 16", SIZED),
        (f"@throws {IAE} if size is negative or too small for a header", SIZED),
        (f"@throws {IAE} if size is negative and strict is set", SIZED),
        (f"@throws {IAE} if n is negative", f"void f(int n) {{ if (n < 0 || n > 9) {REFUSE} }}"),
        (
            f"@throws {IAE} if n is not in [1, 9]",
            f"void f(int n) {{ if (!(n > 0 && n < 10)) {REFUSE} }}",
        ),
        (
            f"@throws {IAE} if s is null or empty",
            f"void f(String s) {{ if (s == null || s.length() < 1) {REFUSE} }}",
        ),
        (f"@throws {IAE} if key is null", "void f(String key) { g(key); key.length(); }"),
        (f"@throws {IAE} if key is null", "void f(String key) { this.name = key; init(); }"),
        (
            f"@throws {IAE} if key is null",
            "void f(String key) { if (key == null) throw new NumberFormatException(); }",
        ),
        (f"@throws {IAE} if any part of x or key is null", REQUIRED),
        (f"@throws {NPE} if key is null", "int f(String key) { return key.length(); }"),
        ("@throws IllegalStateException if closed", "int f() { return 1; }"),
        ("@throws IllegalStateException if closed", "final int f() { return g(); }"),
        ("@throws IllegalStateException if closed", "abstract int f();"),
        ("@return the name, never null", "String f() { return null; }"),
        (
            "@return the name, never null",
            "String f(int n) { if (n > 0) return name; fail(); return null; }",
        ),
        ("@return the name, not null if n is positive", FIND),
        ("@return the name, or null if n &lt; 0", FIND),
        ("@return the names, or null if none", "String[] f() { return new String[0]; }"),
        ("@param key a function returning a name, or null if none", REQUIRED),
        ("@param key may be null", "int f(String key) { return key == null ? 0 : key.length(); }"),
        ("@param s supplies it, or null if none", "Object f(Supplier<?> s) { return s.get(); }"),
        ("@param all the values, which may be null", "int f(String[] all) { return all.length; }"),
        (
            "@param key may be null",
            "int f(String key) { if (lazy) return 0; return key.length(); }",
        ),
        ("@param size must be at least 32", SIZED),
        ("The wait. Defaults to 10 seconds.", "int millis = 10000;"),
        ("See {@link #toString()} and {@link #name}.", "void f() {}"),
        (f"<pre>|@throws {IAE} if size is negative|</pre>", SIZED),
    ],
)
def test_what_is_true_or_in_doubt_is_left_alone(lines, code):
    assert found(document_of(comment(lines) + code)) == []


def test_bounds_are_compared_by_meaning():
    chance = random.Random(0)
    for _ in range(40):
        said, checked = chance.randrange(-2, 3), chance.randrange(-2, 3)
        words = chance.choice(
            [f"is less than {said}", f"&lt;= {said - 1}", f"is not at least {said}"]
        )
        guard = chance.choice([f"n < {checked}", f"{checked - 1} >= n", f"!(n >= {checked})"])
        code = f"Z(int n) {{ if ({guard}) {REFUSE} this.n = n; }}"
        document = document_of(comment(f"@throws {IAE} if n {words}") + code)
        assert bool(found(document)) == (said != checked), (words, guard)


def test_a_link_to_a_member_that_is_gone_needs_all_members_to_be_known():
    text = comment("Like {@link #gone()}.") + "void f() {}"
    document = document_of(text)
    assert [text_at(document, each) for each in found(document)] == ["gone"]
    assert found(ProjectDocument(f"class Z extends Unseen {{\n{text}}}".encode())) == []


def test_markdown_is_read_and_mended_as_markdown():
    title, source = mended(document_of(f"/// @return it, never `null`\n{FIND}"))
    assert title == "Replace “never null” with “or null if n is negative”"
    assert b"/// @return it, or `null` if `n` is negative\n" in source


def test_a_bulk_update_only_reports():
    document = document_of(comment("Finds.|@param n N|@return it, never null") + FIND)
    todo = plan(document, Settings(), add=False, update=True, everything=True)
    assert (todo.updates, todo.undecided) == ([], found(document))
    assert todo.undecided


def test_an_omitted_null_is_an_optional_hint():
    document = document_of(comment("@return the name.") + FIND)
    assert found(document, "omitted-fact") == []
    (hint,) = found(document, "omitted-fact", report_omitted_facts=True)
    assert hint.severity == "hint"
    _, source = mended(document, report_omitted_facts=True)
    assert b"@return the name, or {@code null} if {@code n} is negative.\n" in source
    assert found(ProjectDocument(source), "omitted-fact", report_omitted_facts=True) == []
