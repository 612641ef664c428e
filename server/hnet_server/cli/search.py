"""Finds the Java files in folders, leaving out what is hidden or what git would ignore."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from pathspec import GitIgnoreSpec

# A folder, and one pattern of its ignore file. The last pattern that matches decides.
_Rules = list[tuple[Path, GitIgnoreSpec]]


def java_files(paths: Iterable[Path], on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """Yields each file once. A path that is named is taken even if it is hidden or ignored."""
    seen: set[str] = set()
    for path in paths:
        for file in _search(path, on_error) if os.path.isdir(path) else [path]:  # noqa: PTH112
            if (real := os.path.realpath(file)) not in seen:
                seen.add(real)
                yield file


def _search(root: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    top = root.resolve()
    inherited = {top: _rules_above(top)}
    for name, subfolders, files in os.walk(root, onerror=on_error):
        folder = top / Path(name).relative_to(root)
        rules = _rules_in(folder, inherited.pop(folder, []))
        subfolders[:] = sorted(each for each in subfolders if _is_taken(folder, f"{each}/", rules))
        inherited |= {folder / each: rules for each in subfolders}
        wanted = (each for each in files if each.endswith(".java"))
        yield from (Path(name, each) for each in sorted(wanted) if _is_taken(folder, each, rules))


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
        rules = rules if _is_taken(folder, f"{name}/", rules) else []
        folder /= name
    return rules


def _rules_in(folder: Path, inherited: _Rules) -> _Rules:
    if os.path.lexists(folder / ".git"):
        inherited = _read(folder, ".git/info/exclude")
    return inherited + _read(folder, ".gitignore")


def _read(folder: Path, name: str) -> _Rules:
    """Like git, passes over a file that cannot be read and a pattern that is not valid."""
    patterns = []
    with suppress(OSError):
        for line in (folder / name).read_text("utf-8-sig", "surrogateescape").split("\n"):
            with suppress(ValueError):
                patterns += GitIgnoreSpec.from_lines([line]).patterns
    return [(folder, GitIgnoreSpec(patterns))] if patterns else []
