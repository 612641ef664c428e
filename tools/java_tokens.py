"""Shows that an edit changed no code."""

import re

_ESCAPE = re.compile(r"\\u+(.{0,4})", re.DOTALL)
_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?\*/|("(?:\\.|[^"\\\r\n])*"|[\w$]+|[^ \t\f\r\n])""", re.DOTALL
)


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
