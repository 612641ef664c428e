import numpy as np
import pytest

from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from hierarchynet.writing.summarizer import Summarizer
from hierarchynet.writing.wording import distinct
from tests.support import first_member
from tools.paths import EXAMPLE

SOURCE = EXAMPLE.read_bytes()
MEMBERS = members(parse(SOURCE))


@pytest.mark.parametrize("member", MEMBERS, ids=lambda member: member.name)
def test_the_words_spell_the_summary_and_each_shares_out_all_its_attention(summarizer, member):
    explanation = summarizer.explain(member)
    assert explanation.summary == summarizer.describe(member).summary
    spelled = "".join(word.text for word in explanation.words) + "."
    assert spelled == explanation.summary.replace(" ", "")
    for word in explanation.words:
        assert sum(t.share for t in word.tokens) + word.context_share == pytest.approx(1, abs=1e-3)
    assert any(subtree.tokens for subtree in explanation.subtrees)
    for subtree in explanation.subtrees:
        assert all(subtree.start <= t.start < t.end <= subtree.end for t in subtree.tokens)


def test_tokens_are_single_words_of_the_source(daring):
    source = 'class A { int größe(int maxSize) { if (maxSize >= 0x1F) return "é b".length(); } }'
    tokens = daring.explain(first_member(source)).words[0].tokens
    assert {source.encode()[t.start : t.end].decode() for t in tokens} == set(
        "int größe max Size if >= 0x1F return é b length".split()
    )


def test_a_rare_word_is_traced_to_where_the_code_has_it(summarizer):
    source = "class Zoo { int getWombatCount() { return wombatCount; } }"
    words = summarizer.explain(first_member(source)).words
    top = next(word for word in words if word.text.startswith("wombat")).tokens[0]
    assert source[top.start : top.end].lower() == "wombat"


def test_both_back_ends_attend_alike(daring):
    loaded = Summarizer.load(backend="torch", device="cpu")
    in_torch = Summarizer(loaded.bundle, loaded.backend, least_confidence=0)
    traces = [[each.trace(each.read(m)) for each in (daring, in_torch)] for m in MEMBERS]
    comparable = [(ours, theirs) for ours, theirs in traces if ours.pieces == theirs.pieces]
    assert len(comparable) > len(MEMBERS) / 2
    for ours, theirs in comparable:
        for found, wanted in zip(ours.attention, theirs.attention, strict=True):
            np.testing.assert_allclose(found, wanted, atol=0.12)
            # Most weights are far below that tolerance, so the whole is held too.
            assert np.abs(found - wanted).sum() < 0.2 * wanted.sum()


@pytest.mark.parametrize("member", MEMBERS[-3:], ids=lambda member: member.name)
def test_alternatives_start_with_the_usual_summary(summarizer, member):
    sentences = summarizer.alternatives(member)
    assert sentences[0] == summarizer.describe(member).summary
    assert 1 < len(set(sentences)) == len(sentences) <= 3


def test_lines_that_differ_in_small_words_count_once():
    lines = ["adds the given item", "adds an item", "adds the item to the stock"]
    assert list(distinct(lines)) == [lines[0], lines[2]]
