"""The globs of `exclude`, which are read like the lines of a `.gitignore`."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path


def is_glob(text: str) -> bool:
    try:
        _matcher((text,))
    except (ValueError, re.error):
        return False
    return bool(text.strip("!/ ")) and text.isprintable()


def anchored_glob(glob: str, base: Path) -> str:
    """Makes it absolute, so that it matches the name of no folder above `base`."""
    negation, rest = "!" * glob.startswith("!"), glob.removeprefix("!")
    folder = _spelled(base).removesuffix("/")
    if rest.startswith(("./", f"{folder}/")):
        rest = rest.removeprefix("." if rest.startswith(".") else folder)
    below = rest.removeprefix("/") if "/" in rest.removesuffix("/") else f"**/{rest}"
    plain = re.sub(r"[*?\[\]\\]", r"\\\g<0>", folder)
    return f"{negation}{plain}/{below}"


def is_excluded(path: Path | None, globs: tuple[str, ...]) -> bool:
    """The globs are anchored."""
    return bool(globs) and path is not None and _matcher(globs)(_spelled(path))


def _spelled(path: Path) -> str:
    return "/" + Path(os.path.normpath(path.absolute())).as_posix().lstrip("/")


@lru_cache(maxsize=64)
def _matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec  # slow to import

    return GitIgnoreSpec.from_lines(globs).match_file
