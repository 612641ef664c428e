import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.javadoc.tags import Tag
from hierarchynet.text.code_spans import CODE_SPAN
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.comments import comment_pieces
from hnet_server.ide.markup import Form
from tests.writing import comment
from tools.rewriting import rewritten

TEXTS = st.lists(
    st.sampled_from([*"*/\\u@{}<>&;#_[]|`-+=~ \n\r", "*/", "\\u002a", "{@code", "1. ", "word" * 7])
).map("".join)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("class Z {\n\t@B\n\tA() {}}", "class Z {\n\t/**\n\t * S.\n\t */\n\t@B\n\tA() {}}"),
        ("class Z {\r\n  A() {}}", "class Z {\r\n  /** S. */\r\n  A() {}}"),
        ("class Z {\r\f A() {}}", "class Z {\r\f /**\r  * S.\r  */\r A() {}}"),
        (" class Z {A() {}}", " class Z {\n     /**\n      * S.\n      */\n     A() {}}"),
        ("class Z { {} \t A() {}}", "class Z { {}\n    /**\n     * S.\n     */\n    A() {}}"),
        ("class Z { {} \f A() {}}", "class Z { {}\n    /**\n     * S.\n     */\n    A() {}}"),
        ("\ufeffvoid f() {}", "\ufeff/**\n * S.\n */\nvoid f() {}"),
    ],
)
def test_a_comment_takes_the_files_indentation_and_line_ends(before, after):
    assert rewritten(before) == after.replace("S.", "Summary.")


@pytest.mark.parametrize(
    ("above", "style", "opening"),
    [
        ("", "auto", "/**"),
        ("/// Mine.\nvoid g() {}", "auto", "///"),
        ("/// Mine.\nvoid g() {}\n/** Mine. */ void h() {}", "auto", "/**"),
        ("/// Getters\n\nvoid g() {}", "auto", "/**"),
        ("/// ---- Getters\nvoid g() {}", "auto", "/**"),
        ("/// Mine.\nvoid g() {}", "javadoc", "/**"),
        ("", "markdown", "///"),
    ],
)
def test_the_style_follows_the_setting_or_else_the_file(above, style, opening):
    source = f"/** Licence. */ package p; class Z {{\n{above}\n"
    written = rewritten(source + "void f() {}}", comment_style=style, java_version=23)
    assert written.splitlines()[-2 if opening == "///" else -4].startswith(opening)


def test_a_markdown_comment_keeps_clear_of_a_banner():
    assert rewritten("class Z {\n  //////\n  int f() {}}", comment_style="markdown") == (
        "class Z {\n  //////\n\n  /// Summary.\n  ///\n  /// @return NEW\n  int f() {}}"
    )


@pytest.mark.parametrize("style", ["javadoc", "markdown"])
@pytest.mark.parametrize(
    "marked",
    [
        "$0// CHECKSTYLE.SUPPRESS: MethodName for +1 lines",
        "$0// SUPPRESS CHECKSTYLE MethodName NEXT 3 LINES\n",
        "$0// NOSONAR",
        "$0/* NOPMD */",
        "$0//noinspection unused\n  // as it is called by name\n  // @formatter:off\n  @B",
        "// Why.\n  $0// spotless:off",
        "$0// codeql[java/path-injection]",
        "$0// lgtm [java/xss]",
        "$0// nosemgrep: rule",
        "$0// cspell:disable-next-line",
        "$0//@ requires a > 0;",
        "// @formatter:off\n  // @formatter:on\n  $0// CHECKSTYLE:OFF",
        "static {} // NOSONAR\n  $0@B",
        "// CHECKSTYLE:ON\n  $0@B",
        "// NOSONAR\n\n  $0@B",
        "// Format the sonar data.\n  $0@B",
        "// NOSONAR\n  /**/\n  $0@B",
    ],
)
def test_a_comment_goes_above_the_members_own_directives(marked, style):
    source = f"class Z {{\n  {marked}\n  void f() {{}}\n}}"
    new = "/// Summary.\n  " if style == "markdown" else "/**\n   * Summary.\n   */\n  "
    written = rewritten(source.replace("$0", ""), comment_style=style)
    assert written == source.replace("$0", new) == rewritten(written, comment_style=style)


def test_a_directive_in_the_margin_stays_there():
    assert rewritten("class Z {\n// NOSONAR\n  A() {}}", comment_style="markdown") == (
        "class Z {\n  /// Summary.\n// NOSONAR\n  A() {}}"
    )


NOTES = [
    "/// TODO retry",
    "/// TODO: Use {@link B}.",
    "/// Fixme: slow.",
    "/// int old = compute(x);",
    "/// String old;",
    "/// @Override\n/// public void old() {\n/// }",
    "/// if (a) return",
    "/// log.debug(a,\n///     b);",
    "/// /** Old. */",
    "/// ---- Getters ----",
    "///CLOVER:OFF",
    "static {} /// The size.",
]


@pytest.mark.parametrize("version", [0, 17, 23])
@pytest.mark.parametrize("note", NOTES)
def test_a_note_gains_no_tags_and_the_comment_goes_below_it(note, version):
    above = f"class Z {{\n{note}\n"
    written = rewritten(above + "void f(int a) {}}", java_version=version)
    assert written == above + comment("Summary.||@param a NEW") + "void f(int a) {}}"


@pytest.mark.parametrize("note", NOTES)
def test_a_markdown_comment_does_not_join_a_note(note):
    written = rewritten(f"class Z {{\n{note}\nvoid f() {{}}}}", comment_style="markdown")
    assert written == f"class Z {{\n{note}\n\n/// Summary.\nvoid f() {{}}}}"
    assert rewritten(written, comment_style="markdown") == written


@pytest.mark.parametrize("version", [0, 17, 23])
@pytest.mark.parametrize("note", ["/// TODO retry", "/// checked by hand", "/// Checked by hand."])
def test_a_block_above_a_note_is_the_comment(note, version):
    def source(lines):
        return f"class Z {{\n{comment(lines)}{note}\nvoid f(int a) {{}}}}"

    assert rewritten(source("Mine."), java_version=version) == source("Mine.||@param a NEW")


@pytest.mark.parametrize(
    ("above", "versions"),
    [
        ("/// the size", [23]),
        ("/// Sets the size.", [0, 23]),
        ("/// Sets the size, as in `a = b;`\n/// and so on.", [0, 23]),
        ("/// Sets the size\n/// @since 2", [0, 17, 23]),
        ("/** Old. */\n/// New.\n/// @since 2", [0, 17, 23]),
        ("/// @return it\nint g() {}\n/// Sets the size.", [0, 17, 23]),
    ],
)
def test_slashes_are_javadoc_from_java_23_or_where_plainly_used_so(above, versions):
    source = f"class Z {{\n{above}\nvoid f(int a) {{}}}}"
    written = {version: rewritten(source, java_version=version) for version in (0, 17, 23)}
    assert [version for version, text in written.items() if "/// @param a" in text] == versions


def test_long_lines_wrap_but_never_inside_code():
    tags = [(Tag("param", "size"), "the number of entries that `maxSize` lets the table hold")]
    description = Description("Grows the table when it is full to `maxSize`.", tags)
    assert "".join(comment_pieces(description, Form(False, "\n", " * ", 44))).split("\n") == [
        "/**",
        " * Grows the table when it is full to",
        " * {@code maxSize}.",
        " *",
        " * @param size the number of entries that",
        " *     {@code maxSize} lets the table hold",
        " */",
    ]


def test_markdown_keeps_code_in_backticks_and_escapes_the_rest():
    wrapped = Form(True, "\n", "/// ", 100).wrapped("Reads `max_size` from a[i] * 2 <b>")
    assert wrapped == "Reads `max_size` from a&#91;i&#93; &#42; 2 &lt;b&gt;"


@given(TEXTS.filter(lambda text: "`" not in text))
def test_any_text_stays_text_in_javadoc(text):
    inside = Form(False, "\n", "", 30).wrapped(text)
    assert not re.search(r"[*\\@{}<>\r]", inside)
    assert html.unescape(inside).split() == text.split()


@pytest.mark.parametrize(
    ("text", "javadoc", "markdown"),
    [
        ("`a.b() > c * 2`", "{@code a.b() > c * 2}", "`a.b() > c * 2`"),
        ("`*/`", "<code>&#42;/</code>", "<code>&#42;/</code>"),
        ("`\\u`", "<code>&#92;u</code>", "<code>&#92;u</code>"),
        ("`}`", "<code>&#125;</code>", "<code>&#125;</code>"),
        ("~~~", "&#126;~~", None),
        ("`a``b`", "{@code a}<code>b</code>", "`a`<code>b</code>"),
        ("/ " + "a" * 24 + " / b", "&#47; " + "a" * 24 + " /\nb", None),
    ],
)
def test_code_and_slashes_cannot_end_a_comment(text, javadoc, markdown):
    for is_markdown, expected in ((False, javadoc), (True, markdown or javadoc)):
        wrapped = Form(is_markdown, "\n", "", 30).wrapped(text)
        assert wrapped.split() == expected.split()
        assert "\n/" not in wrapped


@given(TEXTS.filter(lambda text: not CODE_SPAN.search(" ".join(text.split()))))
def test_any_text_stays_text_in_markdown(text):
    inside = Form(True, "\n", "", 30).wrapped(text)
    assert not re.search(r"[*_\[\]|`\\@<>\r]|^([-+=#~]|\d+[.)](\s|$))", inside, re.MULTILINE)
    assert html.unescape(inside).split() == text.split()
