import pytest

from hnet_train.baselines import name_template
from hnet_train.house_style import styled_summary
from hnet_train.metrics import bleu_cn
from tests.support import SHARED, first_member, needs_shared


@needs_shared
def test_bleu_cn_reproduces_the_published_value():
    files = (SHARED / "data/metrics" / name for name in ("predictions.txt", "references.txt"))
    score = bleu_cn(*(file.read_text().splitlines() for file in files))
    assert score == pytest.approx(27.989, abs=0.001)


def test_bleu_cn_by_hand():
    assert bleu_cn(["Adds it.", "", "no"], ["adds it .", "a", "yes"]) == pytest.approx(100 / 3)
    assert bleu_cn(["a b c"], ["a b d"]) == pytest.approx(100 * (2 / 3 * 2 / 3 * 1 / 2) ** 0.25)


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("int getMaxSize();", "returns the max size."),
        ("boolean isOpen();", "returns the open."),
        ("BigBox() {}", "creates a new big box."),
        ("void addItem();", "adds the item."),
    ],
)
def test_the_name_template(code, sentence):
    assert name_template(first_member(f"class BigBox {{ {code} }}")) == sentence


@pytest.mark.parametrize(
    ("written", "styled"),
    [
        ("Copy the list and return it.", "Copies the list and returns it"),
        ("This method will flush the queue:", "flushes the queue"),
        ("Get the size.", "Returns the size"),
        ("Getter for the size.", "Returns the size"),
        ("Get or create a lock.", "Gets or creates a lock"),
        ("Set of open files.", "Set of open files"),
    ],
)
def test_house_style(written, styled):
    assert styled_summary(written, has_result=True) == styled


def test_a_method_with_no_result_is_never_said_to_return():
    assert styled_summary("Get the page again.", has_result=False) == "Gets the page again"
