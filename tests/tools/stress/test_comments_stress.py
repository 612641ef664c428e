import random
from types import SimpleNamespace

import pytest

from hnet_server.ide import markup
from tools.java_tokens import tokens
from tools.stress import comment_growth
from tools.stress.fuzz_comments import check, fuzz


def test_a_short_fuzz_run_passes():
    counts = fuzz(200)
    assert counts["edits"] > counts["files"] > 100


def test_the_fuzzer_sees_text_that_ends_its_comment(monkeypatch):
    monkeypatch.setattr(markup, "_escaped", lambda text, _: "*/ int x;\n/*")
    with pytest.raises(AssertionError, match="tokens changed"):
        for seed in range(10):
            check("class Z {\nvoid f() {}}", "", random.Random(seed))


@pytest.mark.parametrize("source", [r"/* \u002a/ a /* */", r"// \uu000d a", "// \u2028 b\r a"])
def test_the_judge_reads_escapes_and_line_ends_as_javac_does(source):
    assert tokens(source) == ["a"]


def test_the_survey_tells_quadratic_cost_from_linear(monkeypatch):
    costs = []

    def charged(work, power):
        return lambda text: (costs.append(len(text) ** power), work(text))

    monkeypatch.setattr(comment_growth, "time", SimpleNamespace(process_time=lambda: sum(costs)))
    monkeypatch.setattr(comment_growth, "on_code", charged(comment_growth.on_code, 2))
    monkeypatch.setattr(comment_growth, "on_text", charged(comment_growth.on_text, 1))
    found = comment_growth.survey(2, size=200)
    assert [ratio > comment_growth.MOST_GROWTH for ratio, *_ in found] == [True] * 3 + [False] * 2
