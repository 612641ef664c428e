"""Runs the comment-writing features with descriptions that are known beforehand."""

import re

from hierarchynet.java.document import Document
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.batch import edit_for, plan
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


def rewritten(source, **settings):
    """Adds and updates every comment."""
    settings = Settings(**settings)
    document = Document(source.encode(), settings.java_of_comments)
    members = plan(document, settings, update=True, everything=True).members
    edits = [edit_for(document, member, settings, describe) for member in members]
    return applied(document.source, edits).decode()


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
