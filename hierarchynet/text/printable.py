"""Makes text safe to print: a terminal shows it and does not obey it."""

import re

# Controls but the tab, line separators, direction overrides, and bytes that are not text.
_ACTIVE = re.compile(r"[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _ACTIVE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
