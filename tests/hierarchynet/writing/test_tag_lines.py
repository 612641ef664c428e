import pytest

from hierarchynet.javadoc.tags import SUMMARY
from hierarchynet.writing.choice import TraitReader, by_the_fixed_rule
from hierarchynet.writing.composer.candidates import candidates
from hierarchynet.writing.facts import Facts
from hierarchynet.writing.guards import claims_an_identity, is_grounded
from tests.support import first_member
from tools.reading.projects import is_filler


def member(code, owner="final class Shelf"):
    return first_member(f"{owner} {{ {code} }}")


def best(code, label):
    described = member(code)
    lines = {part.label: each for part, each in candidates(described).items() if part != SUMMARY}
    return by_the_fixed_rule(lines[label], TraitReader(described))[0].text


@pytest.mark.parametrize(
    ("code", "name", "line"),
    [
        ("void f(Set bans) { if (full) bans.clear(); bans.add(last); }", "bans", "the bans"),
        ("void f(Request request) { out.send(new Ack(request.id)); }", "request", "the request"),
        ("void close(int timeout);", "timeout", "the timeout"),
        ("void send(String host);", "host", "the host"),
        ("void changeTitle(String title);", "title", "the title"),
        ("Shelf dropOldBooks(boolean v);", "v", "whether to drop the old books"),
        ("void add(Node nodeToWatch);", "nodeToWatch", "the node to watch"),
        ("void bind(Binding binding);", "binding", "the binding"),
        ("void f(int[] totals) { totals[0] = 1; }", "totals", "the totals to write to"),
        ("int f(int n) { return size * n; }", "n", "the value to multiply by"),
        ("int f(DMatrix6 a) { return a.x; }", "a", "the `DMatrix6` to read from"),
        ("static void main(String[] args) { go(args); }", "args", "the command line arguments"),
        ("void f(boolean topicBased);", "topicBased", "whether it is topic-based"),
        ("void f(boolean tranA);", "tranA", "the `tranA` option"),
        ("void f(boolean returnUnknown);", "returnUnknown", "whether to return unknown"),
        ("void f(boolean linksEnabled);", "linksEnabled", "whether the links are enabled"),
        ("void f(boolean saveLogEnabled);", "saveLogEnabled", "whether to save the log"),
        ("void f(boolean t) { sortRows(t); }", "t", "the flag to pass to `sortRows`"),
    ],
)
def test_a_parameters_role_is_not_guessed(code, name, line):
    assert best(code, f"@param {name}") == line


@pytest.mark.parametrize(
    ("code", "line"),
    [
        (
            "int pdhQuery(Source a, Data b) { return (int) H.invokeExact(a, b); }",
            "what `invokeExact` returns",
        ),
        ("Page getPage(Book book, Reader reader);", "the page"),
        (
            "int f(int[] a) { int total = 0; for (int x : a) total ^= x; return total; }",
            "the total",
        ),
        ("boolean isFanSpeedKey(String key);", "whether `key` is a fan speed key"),
        ("char[] readTitle(boolean confirm);", "the title"),
        ("long parseMask(String mask);", "the value parsed from `mask`"),
        ("Bind newSet(Resource resource);", "a bind"),
        ("boolean canOpenDoorsAndLockThem();", "whether it can open doors and lock them"),
        ("Iterable<User> listUsers();", "the users"),
        ("int f(int a, int b) { return a << b; }", "the value of `a << b`"),
    ],
)
def test_a_result_is_named_only_by_a_name_that_asks_for_it(code, line):
    assert best(code, "@return") == line


@pytest.mark.parametrize(
    ("exception", "body", "line"),
    [
        (
            "Bad",
            'while (g()) if (h()) throw new Bad("No such shelf: " + n);',
            'with the message "No such shelf ..."',
        ),
        (
            "IllegalStateException",
            "while (g()) if (h()) throw new IllegalStateException();",
            "if one of its checks fails",
        ),
        ("Throwable", "handle.invokeExact(n);", "if `invokeExact` fails"),
        ("ParseException", "parser.readAll(n);", "if `readAll` throws it"),
        ("ParseException", "parser.readAll(n); parser.end();", "if a parse error occurs"),
        ("CannotOpenShelfException", "", "if it cannot open the shelf"),
        ("QuotaExceededException", "", "if the quota is exceeded"),
        (
            "Bad",
            "try { a(); b(); } catch (Full e) { throw new Bad(); }"
            " try { c(); d(); } catch (Gone e) { throw new Bad(); }",
            "if a `Full` or `Gone` occurs",
        ),
        (
            "Bad",
            "try { a(); b(); } catch (Full e) { retry(); } } void retry() throws Bad { g();",
            "if `retry` throws it",
        ),
        ("InterruptedIOException", "", "if the thread is interrupted"),
        (
            "RuntimeException",
            "for (X x : xs) if (g(x)) try { a(); } catch (F e) { throw new RuntimeException(e); }",
            "if an error occurs",
        ),
        ("CorruptedKeyException", "", "if the key is corrupted"),
        ("Bad", "if (!USE_FAST) throw new Bad();", "if `USE_FAST` is not set"),
    ],
)
def test_an_exceptions_cause_comes_from_the_code_or_its_name(exception, body, line):
    code = f"void f(int n) throws {exception} {{ {body} }} static boolean USE_FAST;"
    assert best(code, f"@throws {exception}") == line


@pytest.mark.parametrize(
    ("code", "summary"),
    [
        ("int v() default 1;", "The `v` element of `@Retry`; `1` by default."),
        ("long timeout();", "The timeout of `@Retry`; it must be given."),
        ("String[] tags() default {};", "The tags of `@Retry`; empty by default."),
        ('String password() default "swordfish";', "The password of `@Retry`; it may be left out."),
        ("boolean logErrors() default true;", "Whether to log the errors; `true` by default."),
    ],
)
def test_an_annotations_element_is_described_with_its_default(summarizer, code, summary):
    assert summarizer.describe(member(code, "@interface Retry")).summary == summary


@pytest.mark.parametrize(
    ("line", "is_supported"),
    [
        ("the pivots of the matrix", True),
        ("number of pivots", False),
        ("the pivots to be deleted", False),
        ("first pivots", False),
        ("the pivot", False),
        ("the pivots for", False),
        ("the pivots to pivot", False),
    ],
)
def test_the_networks_tag_keeps_to_the_codes_words(summarizer, line, is_supported):
    subject = summarizer.read(member("void deleteMatrix(int[] pivots);"))
    facts = Facts(subject.member, subject.hcr, subject.context)
    assert is_grounded(line, facts, subject.member.param_tags[0]) == is_supported


@pytest.mark.parametrize(
    ("code", "label"),
    [
        ("void f(int n);", "@param n"),
        ("void f(boolean b);", "@param b"),
        ("int f();", "@return"),
        ("void f() throws Exception;", "@throws Exception"),
        ("void f() throws ParseException;", "@throws ParseException"),
    ],
)
def test_a_reading_counts_the_last_resorts_as_filler(code, label):
    assert is_filler(label, best(code, label))
    assert not is_filler(label, "the number of books on the shelf")


def offered(code, label):
    parts = candidates(member(code)).items()
    return [
        each.text
        for part, lines in parts
        if part != SUMMARY and part.label == label
        for each in lines
    ]


@pytest.mark.parametrize(
    ("code", "untrue"),
    [
        (
            "int f(int n) { if (n == 1) return 10; if (n == 2) return 20; throw new Bad(); }",
            "otherwise",
        ),
        (
            "String f(String title, String author) { StringBuilder b = new StringBuilder();"
            " b.append(title); if (full) b.append(author); return b.toString(); }",
            "a string with",
        ),
        ("Shelf trim();", "whitespace"),
        ("Builder f(String title) { return new Builder().shelfLabel(title); }", "label"),
        ("Genre f(String a, String b, int c, int d) { return genres.valueOf(a, b, c, d); }", "'s"),
        ("String f(String title) { return quoteTitle(title); }", "quote title"),
        ("String capitaliseWords(String title);", "capitalise words"),
        ("Function<Book, Integer> pageCount();", "the page count"),
    ],
)
def test_a_result_is_not_taken_for_something_else(code, untrue):
    lines = offered(code, "@return")
    assert lines
    assert not [each for each in lines if untrue in each]


@pytest.mark.parametrize(
    ("code", "name", "line"),
    [
        ("void f(int width) { if (width > maxWidth) maxWidth = width; }", "width", "the width"),
        (
            "void f(String note) { if (title == null) title = note; else notes.add(note); }",
            "note",
            "the note",
        ),
        ("void f(String text) { if (text != null) title = text; }", "text", "the new title"),
        ("void traverse(BookVisitor visitor);", "visitor", "the visitor"),
        ("byte[] encode(Charset charset);", "charset", "the charset"),
        ("Price calculatePrice(List<Price> prices);", "prices", "the prices"),
        ("void f(Shelf shelfToTakeFrom);", "shelfToTakeFrom", "the shelf to take from"),
        ("void f(Book book) { book.shelf = null; }", "book", "the book"),
        ("int f(int r) { return r * width + 1; }", "r", "the value `r`"),
        ("void f(Heading dir);", "dir", "the value `dir`"),
        ("void f(Path dir);", "dir", "the directory"),
        ("void f(Spheref s);", "s", "the `Spheref`"),
    ],
)
def test_a_parameter_is_not_given_a_role_that_it_may_not_have(code, name, line):
    assert best(code, f"@param {name}") == line


def test_the_network_does_not_say_whether_a_result_is_new():
    assert all(map(claims_an_identity, ["this shelf", "the new shelf", "a new shelf"]))
    assert not any(map(claims_an_identity, ["the newest shelf", "the shelf of this book"]))
