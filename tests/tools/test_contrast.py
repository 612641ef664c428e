import pytest

from hierarchynet.java.javadoc import doc_comment_before
from hierarchynet.java.parsing import parse
from tools.contrast.cases import HALVES, read_cases

CASES = [case for half in HALVES for case in read_cases(half)]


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
