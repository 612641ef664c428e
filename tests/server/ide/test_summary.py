import pytest
from hypothesis import given
from hypothesis import strategies as st

from hierarchynet.project.document import ProjectDocument
from hnet_server.ide.actions import can_replace_summary, summary_offers
from hnet_server.ide.edits import applied
from hnet_server.settings import Settings
from tools.java_tokens import tokens


def replaced(comment, sentence="New.", **settings):
    """None if it is not offered."""
    document, settings = ProjectDocument(f"{comment}\nint f() {{}}".encode()), Settings(**settings)
    (member,) = document.declarations
    if can_replace_summary(document, member):
        for offer in summary_offers(document, member, [sentence], settings):
            edit = offer.action.edit(document, member, None, settings)
            return applied(document.source, [edit]).decode().removesuffix("\nint f() {}")
    return None


@pytest.mark.parametrize(
    "marked",
    [
        "/** [Old.] */",
        "/** [Old, e.g. 1.5.] More. */",
        "/** [Sets the price in U.S. dollars.] Must be positive. */",
        "/** [Takes approx. five, etc. at once.] More. */",
        "/** [Sets the price]\n * Must be positive\n * Is in cents */",
        "/** [Sets the price]\n * Must be positive. */",
        "/** [Creates a new\n * Shelf object.] More. */",
        "/**\r\n * [Old and\r\n * long.]  More\r\n * @return it. */",
        "/** [No full stop]\n * @return it. */",
        "/** [No full stop]\n *\n * More. */",
        "/** <p>[Old]<p>More. */",
        "/** [Old:]\n * <pre>a. b</pre> */",
        "/** [Is {@code a. b} <b>old.</b>] More. */",
        "/** [{@summary Old. Older.}] More. */",
        "/// [Is `a. b` *old.*] More.",
        "/// [Old:]\n/// - one.",
        "/// [Old:]\n/// 1. one\n/// 2. two",
        "/// [Old]\n/// > a quote",
        "/// [Old]\n/// | a | b |",
        "/** [Old] @return it */",
        "/** [古い。]\n * 次の文。 */",
        "/** [पुराना।] दूसरा। */",
    ],
)
def test_only_the_first_sentence_goes(marked):
    before, rest = marked.split("[")
    old, after = rest.split("]")
    assert replaced(before + old + after) == f"{before}New.{after}"


@pytest.mark.parametrize(
    "comment",
    [
        "/** New. More. */",
        "/** @return it */",
        "/** {@return it} */",
        "/** {@inheritDoc} More. */",
        "/** <b>Old. Older.</b> */",
        "/** <pre>a.</pre> */",
        "/// # Heading",
        "/** Sets the price.&nbsp;Keep this. */",
        "/** Sets the price.Must be positive. */",
        "/** Setzt den Preis, z. B. Euro. Bleibt. */",
        "/// Sets [it. Or](x.html). Keep.",
        "/** TODO: round it\n * Sets the price. */",
        "/** 1. Sets the price. 2. Keep. */",
        "/** Sold in the U.S. Must be positive. */",
        "/** Waits 5 msec. at most. */",
        "/** Old (or older. Who knows) thing. */",
        "/** sets the price\n * must be positive\n * in cents */",
        "/// [name]: other.html",
    ],
)
def test_where_there_is_nothing_safe_to_replace(comment):
    assert replaced(comment) is None


def test_a_sentence_that_followed_with_no_space_gets_one():
    assert replaced("/** 古い。次の文。 */") == "/** New. 次の文。 */"


def test_a_longer_summary_wraps_and_pushes_the_rest_down():
    sentence = "Counts all of the rows that the table holds in its first two columns."
    assert replaced("/** Old. More text. */", sentence, line_width=40).split("\n") == [
        "/**",
        " * Counts all of the rows that the table",
        " * holds in its first two columns.",
        " * More text.",
        " */",
    ]


@given(
    st.lists(st.sampled_from(["a", ". ", "\n * ", "<b>", "</b>", "{@code ", "}", "<p>", "/ "])),
    st.text("*/\\u@ a.", min_size=1).filter(str.strip),
)
def test_replacing_keeps_the_code_and_the_tags(parts, sentence):
    comment = f"/** {''.join(parts)}\n * @return it */"
    if new := replaced(comment, sentence):
        assert tokens(new + "int f() {}") == tokens("int f() {}")
        assert new.endswith("\n * @return it */")
