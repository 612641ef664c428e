"""Follows a parameter's new name through the code that a comment quotes."""

import re
from collections.abc import Mapping

# An example has variables of its own.
_QUOTED = re.compile(
    r"<pre\b.*?(?:</pre\s*>|\Z)|```.*?(?:```|\Z)|\{@snippet\b.*"
    r"|(?P<opening>\{@code\s|<(?:code|tt|var)>|`)(?P<code>[^{}`]{1,200}?)(?=\}|</|`)`?",
    re.S | re.I,
)
# Not in a string, a path, a file's name, an XML element or an attribute.
_NAME = re.compile(
    r""""[^"]*"|'[^']*'|<\w+>|(?<![\w$.#@&/\\-])[\w$]++(?![(:/]|-\w|=["']|\.(?!length\b|\w++\())"""
)
_NAMES_A_THING = re.compile(
    r"(?:\}|</\w+>)?[\s*/]++(?:column|attribute|element|tag|key|property|field|header|method|table"
    r"|option|keyword|entry|directive|command|variable)s?\b"
)


def with_mentions_renamed(comment: str, renamed: Mapping[str, str]) -> str:
    names = {old.strip("<> "): new.strip("<>") for old, new in renamed.items()}
    # After `@param Writer`, a quoted `Writer` is still the class.
    names = {old: new for old, new in names.items() if not old[0].isupper() or new[0].isupper()}

    def in_code(quoted: re.Match[str]) -> str:
        if quoted["code"] is None or _NAMES_A_THING.match(comment, quoted.end()):
            return quoted[0]
        code = _NAME.sub(lambda name: names.get(name[0], name[0]), quoted["code"])
        return quoted["opening"] + code + comment[quoted.end("code") : quoted.end()]

    return _QUOTED.sub(in_code, comment) if names else comment
