"""Runs the comment-writing features with descriptions that are known beforehand."""

import re

from hierarchynet.java.document import Document
from hierarchynet.project.history import History
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.batch import edits_for, plan
from hnet_server.ide.edits import applied
from hnet_server.ide.targets import is_documented
from hnet_server.settings import Settings

_ESCAPE = re.compile(r"\\u+(.{0,4})", re.DOTALL)
_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|("(?:\\.|[^"\\\r\n])*"|[\w$]+|[^ \t\f\r\n])""", re.DOTALL
)


def describe(member, notes=(), *, tags=None):
    return Description(
        "Summary.", [(tag, "NEW") for tag in (member.tags if tags is None else tags)]
    )


def rewritten(source, earlier=None, **settings):
    """Adds and updates every comment. The editor had the `earlier` text before."""
    settings = Settings(**settings)
    document = Document(source.encode(), settings.java_of_comments)
    todo = plan(document, settings, update=True, everything=True, history=history_of(earlier))
    return applied(document.source, edits_for(document, todo, settings, describe)).decode()


def history_of(earlier):
    history = History()
    if earlier:
        history.note_edit(earlier.encode(), None)
    return history


def undocumented_members(document):
    return [each for each in document.declarations if not (each.is_type or is_documented(each))]


def comment(lines):
    """`a|b` gives a `/** */` of two lines."""
    return "".join(["/**\n", *(f" * {line}".rstrip() + "\n" for line in lines.split("|")), " */\n"])


def tokens(source):
    """Lexes as the language specification says, with none of the product's code.

    A malformed Unicode escape raises ValueError: it stops javac even in a comment.
    """
    text, position = "", 0
    while escape := _ESCAPE.search(source, position):
        text += source[position : escape.start()]
        follows_an_escape = 0 < position == escape.start() and source[position - 1] != "\\"
        if follows_an_escape or (len(text) - len(text.rstrip("\\"))) % 2 == 0:
            text, position = text + chr(int(escape[1], 16)), escape.end()
        else:
            text, position = text + "\\", escape.start() + 1
    text += source[position:]
    return [token for token in _TOKEN.findall(text) if token]
