import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.java.members import Tag
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.comments import comment_lines, insertion_for
from hnet_server.ide.document import Document
from hnet_server.ide.targets import undocumented_members


def described(summary, tags=()):
    return Description(summary, list(tags))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("class A {\n\t@B\n\tA() {}}", "class A {\n\t/**\n\t * S.\n\t */\n\t@B\n\tA() {}}"),
        ("class A {\r\n  A() {}}", "class A {\r\n  /**\r\n   * S.\r\n   */\r\n  A() {}}"),
        ("class A {\r\f A() {}}", "class A {\r\f /**\r  * S.\r  */\r A() {}}"),
        (" class A {A() {}}", " class A {\n /**\n  * S.\n  */\n A() {}}"),
        ("\ufeffvoid f() {}", "\ufeff/**\n * S.\n */\nvoid f() {}"),
    ],
)
def test_a_comment_takes_the_files_indentation_and_line_ends(before, after):
    document = Document(before.encode())
    offset, text = insertion_for(document, undocumented_members(document)[0], described("S."))
    assert (document.source[:offset] + text.encode() + document.source[offset:]).decode() == after


def test_long_lines_wrap_but_never_inside_code():
    tags = [(Tag("param", "size"), "the number of entries that `maxSize` lets the table hold")]
    assert comment_lines(described("Grows the table when it is full to `maxSize`.", tags), 44) == [
        "/**",
        " * Grows the table when it is full to",
        " * {@code maxSize}.",
        " *",
        " * @param size the number of entries that",
        " *     {@code maxSize} lets the table hold",
        " */",
    ]


@given(st.lists(st.sampled_from([*"*/\\u@{}<>&;# \n\r", "*/", "\\u002a", "{@code", "word" * 9])))
def test_any_text_stays_text(parts):
    text = "".join(parts)
    inside = " ".join(line[3:] for line in comment_lines(described(text), 50)[1:-1])
    assert not re.search(r"[*\\@{}<>\r\n]", inside)
    assert html.unescape(inside).split() == text.split()
