import re
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hierarchynet.javadoc.tags import SUMMARY
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from hierarchynet.text.code_spans import CODE_SPAN
from hierarchynet.writing.choice import TraitReader, by_the_fixed_rule
from hierarchynet.writing.composer.candidates import candidates
from hierarchynet.writing.composer.clauses import MAX_WORDS
from tests.support import first_member

FIELDS = "List<Book> books; Map<String, Book> cache; Map<String, Integer> stock; int limit;"
FILLER = re.compile(r"call fails|the result$|the resulting|operation|` (?:flag|argument)$")


def member(code):
    return first_member(f"final class Shelf {{ {code} {FIELDS} }}")


def best(code, label=None):
    """The line that the fixed rule picks."""
    described = member(code)
    lines = {getattr(part, "label", None): each for part, each in candidates(described).items()}
    return by_the_fixed_rule(lines[label], TraitReader(described))[0].text


def summaries(code):
    return [each.text for each in candidates(member(code), ())[SUMMARY]]


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("Shelf(int size) {}", "creates a new `Shelf`"),
        ("Book getTopBook();", "returns the top book"),
        ("void bindTo(Port port);", "binds to the given port"),
        ("long startTime() { return startTime; }", "returns the start time"),
        ("void setTitle(String title) { this.title = title; }", "sets the title"),
        ("void setOpen(boolean open) { this.open = open; }", "sets whether this shelf is open"),
        ("void deleteAll() {}", "does nothing"),
        ("void f() { --count; }", "decrements the count"),
        ("void onCommit(Event event);", "handles the commit event"),
        (
            "double milesToKm(double miles) { return miles * 1.6; }",
            "converts miles to km, returning the given miles times 1.6",
        ),
        (
            "boolean hasRoom() { return size < limit; }",
            "returns whether the size is less than the limit",
        ),
        ("boolean f(double x) { return !(x > 0); }", "returns whether `x` is not positive"),
        (
            "boolean ready() { return session != null && !queue.isEmpty(); }",
            "returns whether there is a session and the queue is not empty",
        ),
        (
            "void f() { if (closed) return; cache.clear(); notifyListeners(); }",
            "clears the cache and notifies the listeners, unless this shelf is closed",
        ),
        (
            "void close() { if (socket != null) { socket.close(); } }",
            "closes the socket, if there is one",
        ),
        (
            "void take(String item, int n) { stock.put(item, stock.get(item) - n); }",
            "reduces the stock for the given item by `n`",
        ),
        (
            "String getTitle() { return title == null ? DEFAULT : title; }",
            "returns the title, or `DEFAULT` if there is none",
        ),
        (
            "Index getIndex() { if (index == null) index = new Index(); return index; }",
            "returns the index, creating it on first use",
        ),
        (
            "Book get(String key) { Book b = cache.get(key);"
            " if (b == null) { b = new Book(); cache.put(key, b); } return b; }",
            "returns a book for the given key, creating it on first use",
        ),
        (
            "List<Book> getBooks() { return Collections.unmodifiableList(books); }",
            "returns an unmodifiable view of the books",
        ),
        (
            "Book find(String title) { for (Book b : books)"
            " if (b.getTitle().equals(title)) return b; return null; }",
            "returns the first book whose title equals the given title, or `null` if there is none",
        ),
        (
            "int first() { for (int i = 0; i < books.size(); i++)"
            " if (books.get(i).isOpen()) return i; return -1; }",
            "returns the index of the first book that is open, or -1 if there is none",
        ),
        (
            "boolean f() { for (Book b : books) if (b.isOpen()) return true; return false; }",
            "returns whether any book is open",
        ),
        (
            "boolean f() { for (Book b : books) if (!b.isOpen()) return false; return true; }",
            "returns whether every book is open",
        ),
        (
            "boolean f() { return books.stream().noneMatch(Book::isOpen); }",
            "returns whether no book is open",
        ),
        (
            "int f() { int n = 0; for (Book b : books) if (b.isOpen()) n++; return n; }",
            "returns the number of books that are open",
        ),
        (
            "long f() { long t = 0; for (Book b : books) t += b.getPrice(); return t; }",
            "returns the total price of the books",
        ),
        (
            "List<Book> f() { List<Book> r = new ArrayList<>();"
            " for (Book b : books) if (!b.isOpen()) r.add(b); return r; }",
            "returns a list of the books that are not open",
        ),
        (
            "List<String> f() { return books.stream().filter(Book::isOpen)"
            ".map(Book::getTitle).toList(); }",
            "returns a list with the title of each book that is open",
        ),
        ("void f() { for (Book b : books) b.close(); }", "closes each book"),
        ("void f() { books.forEach(Book::close); }", "closes each book"),
        ("void f() { books.forEach(b -> b.setOwner(owner)); }", "sets each book's owner"),
        (
            "void f(Book book) { if (book.isOpen()) book.close(); else book.open(); }",
            "closes the given book if the book is open, or otherwise opens the book",
        ),
        (
            'void f(Book book) { lock.lock(); try { LOG.info("x"); books.add(book); }'
            " finally { lock.unlock(); } }",
            "adds the given book to the books",
        ),
    ],
)
def test_the_best_summary(code, line):
    assert best(code) == line


@pytest.mark.parametrize(
    ("code", "label", "line"),
    [
        ("void f(int n) { if (n < 0) throw new Bad(); }", "@throws Bad", "if `n` is negative"),
        (
            "void f(String s) { if (s == null || s.isEmpty()) throw new Bad(); }",
            "@throws Bad",
            "if `s` is `null` or empty",
        ),
        (
            "void f(int n) { if ((n & 1) != 0) throw new Bad(); }",
            "@throws Bad",
            "if `n & 1` is not 0",
        ),
        (
            'void f() { while (g()) if (h()) throw new Bad("The shelf is full"); }',
            "@throws Bad",
            'with the message "The shelf is full"',
        ),
        (
            "void f() throws BookNotFoundException;",
            "@throws BookNotFoundException",
            "if the book is not found",
        ),
        ("void addBook(Book book);", "@param book", "the book to add"),
        ("void f(Book b) { b.close(); }", "@param b", "the book to close"),
        (
            "void f(boolean deep) { if (deep) cache.clear(); }",
            "@param deep",
            "whether to clear the cache",
        ),
        ("void f(boolean closeStream);", "@param closeStream", "whether to close the stream"),
        ("void f(@Nullable String title);", "@param title", "the title, or `null`"),
        ("<T> void f(T item);", "@param <T>", "the type of the item"),
        ("Shelf limit(int n) { limit = n; return this; }", "@return", "this shelf"),
    ],
)
def test_the_best_tag(code, label, line):
    assert best(code, label) == line


def test_an_overload_gives_its_defaults_and_a_link():
    code = "void load(Path file) { load(file, 3); } void load(Path file, int retries) {}"
    assert "loads the given file, calling `#load(Path, int)` with 3 as the retries" in summaries(
        code
    )


@pytest.mark.parametrize(
    ("code", "claim"),
    [
        (
            "void f(Object o) { if (o == null) show(1); else if (g(o)) show(2); else show(3); }",
            " if ",
        ),
        ("M f() { M m = M.identity(n); rotate(m, angle); return m; }", "returns the identity"),
        ("byte f(ByteBuffer data) { return data.get(); }", "returns the given data$"),
        ("long f(String s) { return new BigInteger(s).longValue(); }", "returns a new"),
        (
            "List<Book> f() { List<Book> r = new ArrayList<>();"
            " for (Book b : books) if (b.isOpen()) r.add(b); else addParts(r, b); return r; }",
            "that are open",
        ),
        ("boolean showBody() { return user != null; }", "shows"),
        ("void f() { for (Book b : books) { if (b.isOpen()) break; b.close(); } }", "each book$"),
        ("void f() { for (Book b : books) { b.close(); if (g()) return; } }", "each book$"),
        (
            "Book f() { for (int i = books.size() - 1; i >= 0; i--)"
            " if (books.get(i).isOpen()) return books.get(i); return null; }",
            "first",
        ),
        (
            "Book f() { Book r = null; for (Book b : books) if (b.isOpen()) r = b; return r; }",
            "first",
        ),
        (
            "int f() { int n = 0; for (Book b : books) { if (b.isOpen()) break; n++; } return n; }",
            "number of books",
        ),
        (
            "Book g() { return a ? null : new Book(); }"
            " Book f() { Book b = g(); if (b == null) throw new Bad(); return b; }",
            "null",
        ),
    ],
)
def test_what_would_mislead_is_no_candidate(code, claim):
    described = members(parse(f"final class Shelf {{ {FIELDS} {code} }}".encode()))[-1]
    texts = [each.text for each in candidates(described, ())[SUMMARY]]
    assert [text for text in texts if re.search(claim, text)] == []


def test_each_clause_has_the_code_that_proves_it():
    code = "String getTitle() { if (closed) return null; return book.getTitle(); }"
    described = member(code)
    source = described.first_node.parent.parent.text
    chosen = by_the_fixed_rule(candidates(described)[SUMMARY], TraitReader(described))[0]
    proofs = {text: [source[start:end] for start, end in spans] for text, spans in chosen.clauses}
    assert proofs == {
        "returns the book's title": [b"return book.getTitle();"],
        ", or `null` if this shelf is closed": [b"closed", b"return null;"],
    }


_QUALITIES = {"open": "a.isOpen()", "empty": "b.isEmpty()", "valid": "c.isValid()"}
_CONDITIONS = st.recursive(
    st.sampled_from(sorted(_QUALITIES)),
    lambda inner: (
        inner.map("not ({})".format)
        | st.builds("({}) {} ({})".format, inner, st.sampled_from(["and", "or"]), inner)
    ),
    max_leaves=3,
)


@settings(derandomize=True, deadline=None)
@given(_CONDITIONS)
def test_a_worded_condition_holds_exactly_when_the_code_does(condition):
    java = condition.replace("not ", "!").replace(" and ", " && ").replace(" or ", " || ")
    java = re.sub("|".join(_QUALITIES), lambda name: _QUALITIES[name[0]], java)
    for text in summaries(f"boolean f(A a, B b, C c) {{ return {java}; }}"):
        if text.startswith("returns whether"):
            said = re.sub(r"`\w` is ", "", text[16:].replace(", or whether", " or"))
            said = said.replace(", ", " or ")
            for row in product([True, False], repeat=3):
                values = dict(zip(_QUALITIES, row, strict=True))
                assert eval(said, values) == eval(condition, values), text


_NAMES = st.lists(st.sampled_from("get is to and from add x URL __ $ é 2".split()), min_size=1)
_BODIES = ["", "return a < b;", 'return "`*/";', "a++;", "a(b);", "return;", "a = ;", "a(); b();"]


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["void", "boolean", "Book", "T[]"]), _NAMES, st.sampled_from(_BODIES))
def test_any_member_gets_short_lines_without_filler_that_quote_only_its_own_code(kind, words, body):
    name = "".join(word.title() if index else word for index, word in enumerate(words))
    code = f"{kind} {'n' * name[0].isdigit()}{name}(int a, Book... b) throws Bad {{ {body} }}"
    for lines in candidates(member(code)).values():
        assert lines
        for text in (each.text for each in lines):
            assert re.fullmatch(r"\S+( \S+)*", text)
            assert len(text.split()) <= MAX_WORDS and not FILLER.search(text)
            assert all(quoted in code for quoted in CODE_SPAN.findall(text))
            assert "`" not in CODE_SPAN.sub("", text)


def test_deep_and_long_bodies_are_composed():
    chain = "return a" + ".next()" * 300 + ";"
    assert summaries(f"Book f(Book a) {{ {chain} }}")
    assert summaries("void f() { " + "count += step; books.clear(); " * 500 + "}")


@pytest.mark.parametrize(
    "body",
    [
        "items.clear(); if (items.isEmpty()) throw new Bad();",
        "row[0] = 1; if (row[n] < 0) throw new Bad();",
    ],
)
def test_a_throws_line_is_not_about_what_the_body_has_changed(body):
    line = best(f"void f(List<T> items, int[] row, int n) {{ {body} }}", "@throws Bad")
    assert "`" not in line
