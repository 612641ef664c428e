"""Finds the Java files in folders, leaving out what is hidden or what git would ignore."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

_Rules = list[tuple[Path, GitIgnoreSpec]]  # each pattern with its folder; the last match decides
# pathspec lets a pattern match all below what it names, so `!build/` would bring back what other
# lines ignore in there. Git does not. Ending both patterns and paths with a mark prevents it.
_FILE, _FOLDER, _EITHER = "/\0f", "/\0d", "/\0?"


def java_files(paths: Iterable[Path], on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Yields each file once. A path that is named is taken even if it is hidden or ignored."""
    seen: set[str] = set()
    for path in paths:
        for file in _search(path, on_error) if os.path.isdir(path) else [path]:
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def _search(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    top = root.resolve()
    inherited = {top: _rules_above(top)}
    for name, subfolders, files in os.walk(root, onerror=on_error):
        folder = top / Path(name).relative_to(root)
        rules = _rules_in(folder, inherited.pop(folder, []))
        subfolders[:] = sorted(
            each for each in subfolders if _is_taken(folder, each + _FOLDER, rules)
        )
        inherited |= {folder / each: rules for each in subfolders}
        for file in sorted(files):
            if file.endswith(".java") and _is_taken(folder, file + _FILE, rules):
                yield Path(name, file)


def _is_taken(folder: Path, name: str, rules: _Rules) -> bool:
    if name.startswith("."):
        return False
    for base, spec in reversed(rules):
        relative = "/".join((*folder.parts[len(base.parts) :], name))
        if (is_ignored := spec.check_file(relative).include) is not None:
            return not is_ignored
    return True


def _rules_above(top: Path) -> _Rules:
    """Those of the parents within the repository. They lapse in a folder that they ignore."""
    repository = next((each for each in top.parents if os.path.lexists(each / ".git")), None)
    if repository is None:
        return []
    rules: _Rules = []
    folder = repository
    for name in top.relative_to(repository).parts:
        rules = _rules_in(folder, rules)
        rules = rules if _is_taken(folder, name + _FOLDER, rules) else []
        folder /= name
    return rules


def _rules_in(folder: Path, inherited: _Rules) -> _Rules:
    if os.path.lexists(folder / ".git"):
        inherited = _read(folder, ".git/info/exclude")
    return inherited + _read(folder, ".gitignore")


def _read(folder: Path, name: str) -> _Rules:
    """Like git, passes over a file that cannot be read and a pattern that is not valid."""
    rules = []
    with suppress(OSError):
        for line in (folder / name).read_text("utf-8-sig", "surrogateescape").split("\n"):
            if pattern := _marked(line):
                with suppress(ValueError):
                    rules.append((folder, GitIgnoreSpec.from_lines([pattern])))
    return rules


def _marked(line: str) -> str:
    line = re.sub(r"(?<![\\ ]) +$", "", line)
    negation, glob = "!" * line.startswith("!"), line.removeprefix("!").removesuffix("/")
    if not glob or line.startswith("#"):
        return ""
    glob = glob if "/" in glob else f"**/{glob}"
    glob += "/*" * glob.endswith("/**")
    return negation + glob + (_FOLDER if line.endswith("/") else _EITHER)
