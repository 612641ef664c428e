"""Updates comments of every shape, against signatures that they may or may not describe."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from hierarchynet.project.document import ProjectDocument
from hnet_server.ide.actions import offers
from hnet_server.ide.batch import plan
from hnet_server.ide.edits import applied
from hnet_server.ide.problems import problems
from hnet_server.settings import Settings
from tools.java_tokens import tokens
from tools.rewriting import describe, document_after, rewritten

NAMES = ["a", "b", "buf", "buffer", "größe", "<T>", "<U>"]
LABELS = [
    *(f"@param {name}" for name in NAMES),
    *"@return|@throws E|@exception F|@throws IOException|@see|@custom.tag|@param".split("|"),
    *"@param never|@param int a|@param {@code b}|@returns|@throws java.io.EOFException".split("|"),
]
# Each `#` becomes a number of its own, by which the text is found again.
TEXTS = [
    " w#",
    "   w# 😀 {@link A#b}",
    " w#|      w#",
    "|  w#",
    " w#||w#",
    " w# <pre>|@param a w#|</pre>",
    " w# {@code {|@return w# }}",
    " w#|```|@throws E w#|```",
    " w#|<p>w#",
    " w# <p> w#",
    " w#.|Note w#",
    " w#|<!-- w# -->",
    " w#:||    w#",
    " w#|    @w#",
    " w# @see w#",
]
FORMS = [
    ("/**\n * ", "\n * ", "\n */"),
    ("/** ", "\n * ", " */"),
    ("/**", "\n\t", "**/"),
    ("/**\n *\n   *  ", "  \n   *  ", "\n *\n */"),
    ("/// ", "\n/// ", ""),
]


@st.composite
def documented(draw):
    description = draw(st.sampled_from(["", "w#.", "w#.|", "{@inheritDoc}", "{@return w#}"]))
    tags = draw(
        st.lists(st.tuples(st.sampled_from(LABELS), st.sampled_from(["", *TEXTS])), max_size=6)
    )
    tags = [(label, "" if label == "@param" else text) for label, text in tags]
    opening, line_break, closing = draw(st.sampled_from(FORMS))
    numbers = iter(range(100))
    parts = [
        (label, re.sub("w#", lambda _: f"w{next(numbers)}w", text))
        for label, text in [("", description), *tags]
    ]
    text = "|".join(label + text for label, text in parts if label or text)
    names = draw(st.lists(st.sampled_from(NAMES), unique=True, max_size=4))
    generics = ", ".join(name[1] for name in names if name[0] == "<")
    header = draw(
        st.sampled_from(
            ["{} int f({})", "{} void f({}) throws E", "@Override {} int f({})", "record R{}({})"]
        )
    )
    header = header.format(
        generics and f"<{generics}>", ", ".join(f"int {n}" for n in names if n[0] != "<")
    )
    body = draw(st.sampled_from(["{}", "{ throw new F(); }"])) if "R" not in header else "{}"
    source = f"class Z {{\n{opening}{text.replace('|', line_break)}{closing}\n{header} {body}\n}}"
    line_end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    written = [
        (label, text.replace("|", line_break).replace("\n", line_end)) for label, text in parts
    ]
    return source.replace("\n", line_end), written, names


@settings(max_examples=300)
@given(documented())
def test_an_update_keeps_the_code_and_a_second_changes_nothing(case):
    source, _, _ = case
    updated = rewritten(source)
    assert tokens(updated) == tokens(source)
    assert set(re.findall(r"\r\n|\r|\n", updated)) == set(re.findall(r"\r\n|\r|\n", source))
    assert rewritten(updated) == updated
    left = [each.message for each in problems(ProjectDocument(updated.encode()), Settings())]
    assert len(left) == len(
        plan(ProjectDocument(updated.encode()), Settings(), update=True).undecided
    )


@settings(max_examples=300)
@given(documented())
def test_text_that_still_applies_stays_with_its_tag(case):
    source, written, names = case
    updated = rewritten(source)
    applies = {
        "",
        "@throws E",
        "@exception F",
        "@see",
        "@custom.tag",
        *(f"@param {n}" for n in names),
    }
    for label, text in written:
        if label in applies and "w" in text:
            kept = label + text.partition("<!--")[0].rstrip("/* \t\r\n")
            assert re.sub(" +", " ", kept) in re.sub(" +", " ", updated)
    words = re.findall(r"w\d+w", updated)
    assert len(words) == len(set(words))


def written_words(text):
    return set(re.findall(r"w\d+w|never", text))


@settings(max_examples=500)
@given(documented(), st.permutations(["a", "b", "buf", "buffer", "größe"]))
def test_each_written_word_stays_or_is_in_a_description_named_as_dropped(case, old_names):
    source, written, names = case
    renamed = dict(zip(names, old_names, strict=False))
    earlier = re.sub(r"(?<=[(,] int |.\(int )\w+", lambda n: renamed.get(n[0], n[0]), source)
    document, settings = document_after(earlier, source), Settings()
    todo = plan(document, settings, update=True, everything=True)
    named = " ".join(each.message for each in todo.dropped)
    assert written_words(source) - written_words(rewritten(source, earlier)) <= written_words(named)
    member = document.declarations[1]
    for offer in offers(document, member, settings):
        description = describe(member, tags=offer.action.wanted(document, member))
        edit = offer.action.edit(document, member, description, settings)
        after = applied(document.source, [edit]).decode()
        lost = written_words(source) - written_words(after) - written_words(offer.title)
        for label, text in written:
            if lost & written_words(text):
                assert "remove" in offer.title
                assert label.split()[0].replace("@exception", "@throws") in offer.title
                assert re.findall(r"w\d+w", text)[0] not in after  # no word from its middle
                assert not re.search(r"<p>|Note|<!--", text) or len(lost & written_words(text)) == 1
