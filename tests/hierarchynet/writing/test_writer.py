import numpy as np
import pytest

from hierarchynet import Model
from hierarchynet.writing.proposals import Reading
from hierarchynet.writing.summarizer import Summarizer
from tests.support import STORED, first_member
from tools.paths import EXAMPLE

OBSCURE = "static long g(int n) { long r = 1; for (; n > 1; n--) r ^= r * n >> 3; return r; }"


def member(code):
    return first_member(f"final class Shelf {{ {code} }}")


def test_what_the_code_proves_takes_the_models_place(summarizer):
    refusing = member("void add(Book book) { throw new Frozen(); }")
    description = summarizer.describe(refusing)
    assert description.summary == "Always throws `Frozen`."
    assert description.tags[-1][1] == "always"
    assert description.confidences[0] is description.confidences[-1] is None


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
    constant, empty = declared("Book f() { return null; }"), declared("void f() {}")
    fixed = summarizer.describe(constant)
    lines = [refusal.summary, refusal.tags[0][1], summarizer.describe(empty).summary]
    lines += [fixed.summary, fixed.tags[0][1]]
    assert ["his implementation" in line for line in lines] == [is_open] * 5


@pytest.mark.parametrize(
    ("code", "summary"),
    [
        ("void onCommit(Runnable hook) { this.hook = hook; }", "Sets the hook."),
        ("void onClose(Cleanup step) { steps.add(step); }", "Adds the given step to the steps."),
        ("void afterCommit(Consumer<Tx> hook);", "Runs `afterCommit` on the given hook."),
        ("Shelf onError(Policy policy);", "Returns a shelf for the given policy."),
    ],
)
def test_a_method_that_takes_a_callback_is_not_said_to_handle_the_event(daring, code, summary):
    assert daring.describe(member(code)).summary == summary


def test_the_model_never_says_when_a_member_throws(daring):
    code = "void f(List<T> items) throws IOException { if (open) throw new Bad(); items.clear(); }"
    lines = [text for tag, text in daring.describe(member(code)).tags if tag.kind == "throws"]
    assert lines == ["if an I/O error occurs", "if this shelf is open"]


def test_an_unsure_guess_gives_way_in_every_result(summarizer, daring):
    obscure = member(OBSCURE)
    guess = daring.describe(obscure)
    assert 0 < guess.confidences[0] < summarizer.least_confidence
    plain, explained = summarizer.describe(obscure), summarizer.explain(obscure)
    assert plain.summary == explained.summary == "Returns the result of `g` for `n`."
    assert plain.confidences[0] is explained.confidence is None
    assert guess.summary not in summarizer.alternatives(obscure)
    assert sum(subtree.share for subtree in explained.subtrees) == pytest.approx(1)


def test_an_everyday_method_gets_the_models_own_sentence(summarizer):
    description = summarizer.describe(member("void setTitle(String title) { this.title = title; }"))
    assert all(summarizer.least_confidence < each < 1 for each in description.confidences)


def test_a_proved_ending_goes_on_the_networks_own_sentence(summarizer):
    code = "String trim(String path) { if (path == null) return null; return cut(path, 1); }"
    plain, ended = summarizer.read(member(code)).composer.continued("returns the short path")[:2]
    assert (plain.text, plain.is_proved) == ("returns the short path", False)
    assert ended.text == "returns the short path, or `null` if the given path is `null`"
    assert [bool(clause.spans) for clause in ended.clauses] == [False, True]


def test_lines_that_are_scored_together_score_as_they_do_alone(summarizer):
    subject = summarizer.read(member("int getCount() { return books.size(); }"))
    reading = Reading(summarizer.profile, summarizer.backend, subject, (), False)
    texts = ["returns the number of books", "returns the number", "books of number the returns"]
    together = reading.scores(texts)
    for text, scores in zip(texts, together, strict=True):
        np.testing.assert_allclose(scores, reading.scores([text])[0], atol=0.05)
    assert together[0].sum() > together[2].sum() + 10


def test_the_fixed_rule_chooses_without_the_networks_scores(summarizer):
    subject = summarizer.read(member("void close() { if (socket != null) socket.close(); }"))
    fixed = Summarizer(summarizer.bundle, summarizer.backend, asks_the_network=False)
    ruled, scored = (each._writer.write(subject, (), None).weighed for each in (fixed, summarizer))
    assert {each.text for each, _ in ruled} == {each.text for each, _ in scored}
    assert all(traits.mean_surprise == 0 for _, traits in ruled)
    assert all(traits.mean_surprise > 0 for _, traits in scored)


def test_the_api_gives_each_clauses_lines():
    model, source = Model(), EXAMPLE.read_text()
    summary = model.summarize(source, 20)
    assert summary.text == "Reduces the stock for the given item by the given quantity."
    assert [(each.text, each.lines) for each in summary.clauses] == [(summary.text, (25,))]
    assert model.explain(source, 20).clauses == summary.clauses
    throws = summary.tags[-1]
    assert throws.text == "if the stock for `item` is less than `quantity`"
    assert {22, 23} <= set(throws.clauses[0].lines)
    moved = model.summarize("\n" * 3 + source, 23)
    assert moved.clauses[0].lines == (28,)


def test_a_bundle_whose_decoder_cannot_score_chooses_by_the_fixed_rule():
    old = Summarizer.load(STORED / "bundle-3")
    closing = member("void f() { if (socket != null) socket.close(); }")
    assert Reading(old.profile, old.backend, old.read(closing), (), False).scores(["a"]) is None
    assert old.describe(closing).summary == "Closes the socket, if there is one."
