import pytest

from hierarchynet.analysis.complete_tags import complete_tags
from hnet_train.baselines import name_template, tag_template
from hnet_train.house_style import styled_summary
from tests.support import first_member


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


def test_the_tag_template():
    member = first_member("class A { int getMaxSize(int rowCount) throws java.io.IOException; }")
    lines = [tag_template(member, tag) for tag in complete_tags(member)]
    assert lines == ["the row count", "the max size", "the io exception"]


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
