import pytest

from hierarchynet.project.symbols import Comments
from hierarchynet.writing.notes import Form, Prose, note_about, read_note


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("in bytes", Prose(Form.QUALIFIER, "in bytes")),
        ("milliseconds", Prose(Form.QUALIFIER, "in milliseconds")),
        ("null until it is opened.", Prose(Form.QUALIFIER, "null until it is opened")),
        ("number of rows", Prose(Form.NOUN_PHRASE, "number of rows")),
        ("exclusive lock on the file", Prose(Form.NOUN_PHRASE, "exclusive lock on the file")),
        ("The rows that are\nshown", Prose(Form.NOUN_PHRASE, "The rows that are shown")),
        (
            "Closes it, e.g. now. Never fails.",
            Prose(Form.SENTENCE, "Closes it, e.g. now", ("Never fails",)),
        ),
        ("Closes {@code in}\nTODO: flush", Prose(Form.SENTENCE, "Closes `in`")),
        ("noinspection unchecked\nCloses it", Prose(Form.SENTENCE, "Closes it")),
        ("Closes it\nThe caller waits", Prose(Form.SENTENCE, "Closes it", ("The caller waits",))),
    ],
)
def test_prose_is_cleaned_and_its_form_named(note, expected):
    assert read_note(note) == expected


@pytest.mark.parametrize(
    "note",
    [
        "TODO make it quicker",
        "Getters and setters",
        "Methods from Runnable",
        "---- Parsing ----",
        "PUBLIC API",
        "NOSONAR it is fine",
        "CHECKSTYLE.OFF: ConstantName",
        "int old = 3;",
        "old.run(a, b);",
        "Copyright 2020 the authors",
        "https://example.org/a",
        "see the manual",
        "visible for testing",
        "since 1.2",
        "is this right?",
        "These two go together",
        "It does the following:",
        "region Parsing",
        "",
    ],
)
def test_other_notes_are_not_prose(note):
    assert read_note(note) is None


def test_names_keep_their_case():
    assert read_note("maxRows is the limit").sentence == "maxRows is the limit."
    assert read_note("closes the file").sentence == "Closes the file."
    assert read_note("URL of the page").phrase == "URL of the page"
    assert read_note("The page's URL").phrase == "the page's URL"


def test_the_note_beside_counts_if_the_one_above_is_no_prose():
    assert note_about(Comments(None, "TODO drop", "in bytes")).text == "in bytes"
