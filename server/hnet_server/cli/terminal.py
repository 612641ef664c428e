"""Prints names and code so that a terminal shows them and does not obey them."""

import re
import sys

from tqdm import tqdm

# Controls but the tab, line separators, direction overrides, and bytes that are not text.
_ACTIVE = re.compile(r"[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _ACTIVE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def say(line: str) -> None:
    """Prints a result, above the progress bar if there is one."""
    tqdm.write(printable(line), sys.stdout)


def complain(problem: str) -> None:
    tqdm.write(f"hnet: {printable(problem)}", sys.stderr)
