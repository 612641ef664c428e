import pytest

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.javadoc.tags import SUMMARY
from hierarchynet.project.commented import Note
from hierarchynet.project.context import Context
from hierarchynet.text.sentences import Lexicon, identifiers_in, to_words
from hierarchynet.writing.facts import Facts
from hierarchynet.writing.judges import Guarded
from tests.support import first_member

ENCODE = "String encode(byte[] rawBytes) { return pad(rawBytes, 32); }"


@pytest.fixture(scope="module")
def passes(summarizer):
    def check(sentence, code=ENCODE, notes=(), tag=None):
        member, vocabulary = first_member(f"class Codec {{ {code} }}"), summarizer.bundle.vocabulary
        facts = Facts(member, build_hcr(member), Context("Codec", notes))
        part = {t.label: t for t in complete_tags(member)}[tag] if tag else SUMMARY
        judge = Guarded(facts, summarizer.bundle, part, 0)
        words = to_words(sentence, Lexicon(identifiers_in(sentence), []))
        pieces = tuple(vocabulary.target.encode(words))
        allowed = all(judge.allows(pieces[:index], piece) for index, piece in enumerate(pieces))
        return allowed and judge.finish(pieces, [0.0] * (len(pieces) + 1)) is not None

    return check


def test_a_supported_sentence_passes(passes):
    assert passes("encodes the bytes in `rawBytes` (padded) with this `Codec`")


@pytest.mark.parametrize(
    "sentence",
    [
        "encodes `otherBytes`",
        "encodes the bytes, padded to 32",
        "encodes the bytes, padded to 64",
        "encodes the bytes, padded with 0",
        "encodes the bytes within seconds",
        "encodes the bytes within a few ms",
        "encodes the bytatrix",
        "encodes the the bytes",
        "encodes a list of list of bytes",
        "encodes the bytes as the given bytes",
        "encodes the bytes of the",
        "encodes the bytes (padded",
        "returns true if it is encoded",
    ],
)
def test_what_is_turned_down(passes, sentence):
    assert not passes(sentence)


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        ("void size() {}", "measures the size", "returns the size"),
        ("int minAge();", "returns the lowest age", "returns the largest age"),
        ("void unlock();", "unlocks the gate", "locks the gate"),
        ("void disable();", "turns it off", "enables it"),
        ("int f() { return Math.max(a, b); }", "returns the largest", "returns the smallest"),
        ("void f() { n--; }", "decrements it", "increments it"),
        ("long age() { return ms; }", "the age in milliseconds", "the age in seconds"),
        ("Foo fromJson(String s);", "reads it from JSON", "converts it to JSON"),
        ("int feetToMeters(int n);", "converts feet to meters", "converts meters to feet"),
        ("boolean isNotEmpty();", "checks if it is not empty", "checks if it is empty"),
        ("boolean isEmpty();", "checks if it is empty or not", "checks if it is not empty"),
        ("boolean isEmpty();", "true if it is empty", "false if it is empty"),
        (
            "boolean differs() { return !a.equals(b); }",
            "true if different",
            "true if they are equal",
        ),
    ],
)
def test_the_opposite_of_the_code_is_turned_down(passes, code, right, wrong):
    assert passes(right, code)
    assert not passes(wrong, code)


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("boolean f() { return total > limit; }", "true if the total is greater than the limit"),
        ("boolean f() { return total <= limit; }", "true if the total is at most the limit"),
        ("boolean f() { return x > 0; }", "true if x is above zero"),
        ("boolean f() { return a != null; }", "true if it is non-null"),
        ("boolean f() { return !a.equals(b); }", "true if not equal"),
        ("final int weight() { return 1; }", "returns 1"),
        ("final Object fallback() { return null; }", "returns null"),
    ],
)
def test_a_detail_is_left_to_the_composer_even_if_it_is_right(passes, code, line):
    assert not passes(line, code)


def test_a_condition_needs_a_source_besides_the_model(passes):
    code, line = "Book getBook() { return book; }", "returns the book, or null if there is none"
    assert not passes(line, code)
    assert passes(line, code, (Note("book", "The book; null if there is none.", is_field=True),))
    assert not passes("throws an exception when the list is empty", "void check(List list);")
    assert passes("adds the book if it is absent", "void addIfAbsent(Book book);")


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("void close() {}", "does nothing"),
        ("boolean isOpen() { return true; }", "always returns true"),
    ],
)
def test_a_fixed_result_is_not_promised_for_overrides(passes, code, line):
    assert passes(line, f"final {code}")
    assert not passes(line, code)


def test_a_parameter_is_judged_by_its_own_name(passes):
    code = "void setMax(int minSize) {}"
    assert passes("the smallest size", code, tag="@param minSize")
    assert not passes("the largest size", code, tag="@param minSize")
