import pytest

from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.syntax.comments import doc_comment_before
from tests.support import first_member


@pytest.mark.parametrize(
    ("above", "found"),
    [
        ("/** One. */ /** Two. */ // plain\n", "/** Two. */"),
        ("/// One\n/// two.\n", "/// One\n/// two."),
        ("////\n/// One\n////\n/// two.\n////\n", "/// One\n////\n/// two."),
        ("/* plain */", None),
        ("/**/", None),
        ("//////// Section\n", None),
        ("/** Of the field. */ int a;", None),
        ("@Deprecated /** Too late. */", None),
    ],
)
def test_the_comment_that_documents_a_member(above, found):
    member = first_member(f"class A {{ {above} void f() {{}} }}")
    assert doc_comment_before(member.first_node) == found


@pytest.mark.parametrize(
    ("comment", "summary"),
    [
        ("/** Adds 1.5, e.g. here. More. */", "Adds 1.5, e.g. here."),
        ("/**\r\n * Wraps\r\n * <b>over</b>\r\n *\r\n * More\r\n */", "Wraps over"),
        ("/** <p>Is {@code a} &lt; <tt>b</tt><p>More */", "Is `a` < `b`"),
        ("/** Uses {@link p.B#c(int, int)} and {@link D the d}. */", "Uses `c` and the d."),
        ("/** {@return the {@code size}} */", "Returns the `size`."),
        ("/// Gives `a`.\n/// More.", "Gives `a`."),
        ("/** @deprecated */", ""),
        ("/**\r * Wraps\r\f * over\r * @return it\r */", "Wraps over"),
        ("/** Is {@code a ? <p> : <b>}. More. */", "Is `a ? <p> : <b>`."),
        ("/** Marks {@code\n * @Test} methods. */", "Marks `@Test` methods."),
        (
            "/** By Dr.&nbsp;No, {@literal Mr.} Go, Ms.<!-- --> Do. More */",
            "By Dr. No, Mr. Go, Ms. Do.",
        ),
        ("/** <!-- Hidden. --> Caf\\u00e9 \\ud83d\\ude00 \\\\u0041. */", "Café 😀 \\\\u0041."),
        ("/** Ends at *@/, {@@b} or\n * @@a. */", "Ends at */, {@b} or @a."),
        ("/** {@summary One. Two.} Three. */", "One. Two."),
        ("/** {@return the size.} */", "Returns the size."),
        ("/// Is `a. <b>` or *a* __b__ \\*c\\*. More.", "Is `a. <b>` or a b *c*."),
        (
            "/// Of [p.B#c(int)], [a d][D], [e](e.html), a[i], [0, n).",
            "Of `c`, a d, e, a[i], [0, n).",
        ),
        ("/// One of\n/// - this\n/// - that.", "One of"),
        ("With no\n * delimiters. More", "With no delimiters."),
    ],
)
def test_the_first_sentence(comment, summary):
    assert read_doc_comment(comment).summary == summary


def test_tag_descriptions():
    comment = "/** S.\n * @param a the\n *   first. More\n * @return it\n * @exception E if so */"
    assert read_doc_comment(comment).tags == {
        "@param a": "the first.",
        "@return": "it",
        "@throws E": "if so",
    }


@pytest.mark.parametrize("lines", [1, 40, 3000])
@pytest.mark.parametrize("above", ["\n", "int a;\n", "/** Apart. */\n\n", "/// Apart.\n\n"])
def test_a_markdown_comment_of_any_length_is_found_whole(above, lines):
    comment = "\n".join(f"/// Line {number}." for number in range(lines))
    member = first_member(f"class A {{{above}{comment}\n// Plain.\nvoid f() {{}} }}")
    assert doc_comment_before(member.first_node) == comment
