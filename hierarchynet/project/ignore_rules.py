"""Applies a `.gitignore` in a folder that git cannot be asked about."""

import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from pathspec import GitIgnoreSpec

# pathspec lets a pattern match all below what it names, so `!build/` would bring back what other
# lines ignore in there. Git does not. Ending both patterns and paths with a mark prevents it.
_FILE, _FOLDER, _EITHER = "/\0f", "/\0d", "/\0?"
_CLUE_LENGTH = 4


class IgnoreRules:
    """Files each rule under a clue: its rarest piece of plain text, which a path must contain.

    A path is then tried against a few rules, however many there are.
    """

    def __init__(self, file: Path) -> None:
        text = file.read_text("utf-8-sig", "surrogateescape")
        self._rules = [re.sub(r"(?<![\\ ]) +$", "", line) for line in text.split("\n")]
        self._compiled = cache(_compiled)
        self._by_clue: dict[str, list[int]] = defaultdict(list)
        clues = list(map(_clues_of, self._rules))
        uses = Counter(clue for each in clues for clue in each)
        for number, each in enumerate(clues):
            if self._rules[number] and not self._rules[number].startswith("#"):
                self._by_clue[min(each, key=uses.__getitem__, default="")].append(number)

    def ignores(self, path: str, is_folder: bool) -> bool | None:
        """What the last rule that matches says, if any does. `path` starts at the file's folder."""
        clues = {"", *_pieces(f"/{path}/")} & self._by_clue.keys()
        marked = path + (_FOLDER if is_folder else _FILE)
        for number in sorted((n for clue in clues for n in self._by_clue[clue]), reverse=True):
            verdict = self._compiled(self._rules[number]).check_file(marked).include
            if verdict is not None:
                return verdict
        return None


def _clues_of(rule: str) -> list[str]:
    glob = f"/{rule.removeprefix('!').strip().strip('/')}/"
    plain_runs = re.split(r"[*?]|\\.|\[.*\]", glob)
    return [piece for run in plain_runs for piece in _pieces(run)]


def _pieces(text: str) -> list[str]:
    return [text[start : start + _CLUE_LENGTH] for start in range(len(text) - _CLUE_LENGTH + 1)]


def _compiled(rule: str) -> GitIgnoreSpec:
    """As in git, a rule that is not valid matches nothing."""
    try:
        return GitIgnoreSpec.from_lines([_marked(rule)])
    except ValueError:
        return GitIgnoreSpec([])


def _marked(rule: str) -> str:
    negation, glob = "!" * rule.startswith("!"), rule.removeprefix("!").removesuffix("/")
    if not glob:
        return ""
    glob = glob if "/" in glob else f"**/{glob}"
    glob += "/*" * glob.endswith("/**")
    return negation + glob + (_FOLDER if rule.endswith("/") else _EITHER)
