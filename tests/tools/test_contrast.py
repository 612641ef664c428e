import pytest

from hierarchynet import Model
from hierarchynet.syntax.comments import doc_comment_before
from hierarchynet.syntax.parsing import parse
from tools.contrast.cases import HALVES, read_cases

CASES = [case for half in HALVES for case in read_cases(half)]
# Of 24 each. Rounding on another CPU can turn a near tie, so each is two below the model card's.
LEAST_RIGHT = {
    "opposites": 17,
    "negations": 15,
    "conversions": 22,
    "empty-names": 14,
    "neighbours": 21,
}


def test_the_shipped_model_keeps_its_score_on_the_development_half():
    model, right = Model(), dict.fromkeys(LEAST_RIGHT, 0)
    for case in read_cases("development"):
        right[case.kind] += case.rules.accept(model.summarize(case.java, case.line).text)
    assert {kind: count for kind, count in right.items() if count < LEAST_RIGHT[kind]} == {}
    assert sum(right.values()) >= 96


def test_each_half_is_whole_and_no_case_repeats():
    assert [len(read_cases(half)) for half in HALVES] == [120, 120]
    assert len({case.name for case in CASES}) == len({case.java for case in CASES}) == len(CASES)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case_ends_in_an_uncommented_member_and_its_examples_are_judged_as_labelled(case):
    source, member = case.java.encode(), case.member
    assert not parse(source).root_node.has_error
    assert source[member.end :].strip() == b"}"
    assert doc_comment_before(member.first_node) is None
    assert case.right and case.wrong
    assert list(filter(case.rules.accept, case.right + case.wrong)) == case.right
