import re

import pytest
from hierarchynet.writing.plain import certain_line, plain_line
from hypothesis import given, settings
from hypothesis import strategies as st

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.javadoc.tags import SUMMARY
from hierarchynet.text.code_spans import CODE_SPAN
from tests.support import first_member

OBSCURE = "static long g(int n) { long r = 1; for (; n > 1; n--) r ^= r * n >> 3; return r; }"


def member(code):
    return first_member(f"final class Shelf {{ {code} }}")


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("Shelf(int size) {}", "creates a new `Shelf`"),
        ("void parseHTTPHeader(String line);", "parses the HTTP header using the given `line`"),
        ("void bindTo(Port port);", "binds to the given `port`"),
        ("void lockAndLoad();", "locks and loads"),
        ("Book getTopBook();", "returns the top book"),
        ("int getBook(Book[] book);", "gets the book"),
        ("static Shelf fromList(List list);", "returns the `Shelf` for the list"),
        (
            "boolean hasRoom() { return size < limit; }",
            "returns whether `size` is less than `limit`",
        ),
        (
            "boolean f(Book b) { return !all.contains(b); }",
            "returns whether `all.contains(b)` is `false`",
        ),
        ("int f() { return this.width; }", "returns the width"),
        ("long startTime() { return startTime; }", "returns the start time"),
        ("int lockCount();", "lock count"),
        ("Shelf connectTimeout(int millis);", "connect timeout"),
        ("void deleteAll() {}", "does nothing"),
        (
            "boolean f(double x) { return !(x > 0); }",
            "returns whether `x` is zero or negative or NaN",
        ),
        ("boolean f()[] { return flags; }", "returns the flags"),
        ("void onCommit(Event event);", "handles the commit using the given `event`"),
        ("int f() { return a * b; }", "returns `a * b`"),
        ("void f() { --count; }", "decrements `count`"),
        ("void f(int n) { count -= n; }", "subtracts `n` from `count`"),
        ("void go() { open(); close(); }", "performs the `go` operation using `open` and `close`"),
    ],
)
def test_plain_summaries(code, line):
    assert plain_line(member(code), SUMMARY) == line


def test_plain_tags():
    described = member("Book f(boolean deep, int n, Book b, Book c[], int maxSize) throws Bad;")
    assert [plain_line(described, tag) for tag in complete_tags(described)] == [
        "the `deep` flag",
        "the `n` argument",
        "the `Book`",
        "the `c` argument",
        "the max size",
        "the resulting `Book`",
        "if the call fails",
    ]


def test_what_the_code_proves_takes_the_models_place(summarizer):
    refusing = member("void add(Book book) { throw new Frozen(); }")
    description = summarizer.describe(refusing)
    assert description.summary == "Always throws `Frozen`."
    assert description.tags[-1][1] == "always"
    assert description.confidences[0] is description.confidences[-1] is None
    assert certain_line(member("void add() { if (a) throw new Frozen(); }"), SUMMARY) is None


@pytest.mark.parametrize(
    ("owner", "modifier", "is_open"),
    [
        ("class A", "", True),
        ("interface A", "default", True),
        ("class A", "static", False),
        ("class A", "private", False),
        ("class A", "final", False),
        ("final class A", "", False),
        ("record A()", "", False),
    ],
)
def test_an_overridable_body_is_described_as_one_implementation(
    summarizer, owner, modifier, is_open
):
    def declared(code):
        return first_member(f"{owner} {{ {modifier} {code} }}")

    refusal = summarizer.describe(declared("void add() { throw new Frozen(); }"))
    constant, empty = declared("int f() { return 1; }"), declared("void f() {}")
    lines = [refusal.summary, refusal.tags[0][1], plain_line(empty, SUMMARY)]
    lines += [plain_line(constant, part) for part in (SUMMARY, *complete_tags(constant))]
    assert ["his implementation" in line for line in lines] == [is_open] * 5


@pytest.mark.parametrize(
    ("code", "summary"),
    [
        ("void onCommit(Runnable hook) { this.hook = hook; }", "Stores the given `hook`."),
        ("void onClose(Cleanup step) { steps.add(step); }", "Calls `steps.add(step)`."),
        ("void afterCommit(Consumer<Tx> hook);", "After commit."),
        ("Shelf onError(Policy policy);", "On error."),
    ],
)
def test_a_method_that_takes_a_callback_is_not_said_to_handle_the_event(daring, code, summary):
    assert daring.describe(member(code)).summary == summary


def test_the_model_never_says_when_a_member_throws(daring):
    code = "void f(List<T> items) throws IOException { items.clear(); if (open) throw new Bad(); }"
    lines = [text for tag, text in daring.describe(member(code)).tags if tag.kind == "throws"]
    assert lines == ["if an I/O error occurs", "if the call fails"]


def test_an_unsure_guess_gives_way_in_every_result(summarizer, daring):
    obscure = member(OBSCURE)
    guess = daring.describe(obscure)
    assert 0 < guess.confidences[0] < summarizer.least_confidence
    plain, explained = summarizer.describe(obscure), summarizer.explain(obscure)
    assert plain.summary == explained.summary == "Returns the result using the given `n`."
    assert plain.confidences[0] is explained.confidence is None
    assert guess.summary not in summarizer.alternatives(obscure)
    assert sum(subtree.share for subtree in explained.subtrees) == pytest.approx(1)


def test_an_everyday_method_gets_the_models_own_sentence(summarizer):
    description = summarizer.describe(member("void setTitle(String title) { this.title = title; }"))
    assert all(summarizer.least_confidence < each < 1 for each in description.confidences)


_NAMES = st.lists(st.sampled_from("get is to and from add x URL __ $ é 2".split()), min_size=1)
_BODIES = ["", "return a < b;", 'return "`*/";', "a++;", "a(b);", "return;", "a = ;", "a(); b();"]


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["void", "boolean", "Book", "T[]"]), _NAMES, st.sampled_from(_BODIES))
def test_any_member_gets_lines_that_quote_only_its_own_code(kind, words, body):
    name = "".join(word.title() if index else word for index, word in enumerate(words))
    code = f"{kind} {'n' * name[0].isdigit()}{name}(int a, Book... b) {{ {body} }}"
    described = member(code)
    for tag in (SUMMARY, *complete_tags(described)):
        line = plain_line(described, tag)
        assert re.fullmatch(r"\S+( \S+)*", line)
        assert all(quoted in code for quoted in CODE_SPAN.findall(line))
        assert "`" not in CODE_SPAN.sub("", line)
