"""The one place that runs git. It only reads, offline, and trusts no repository's settings."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from hierarchynet.errors import HierarchyNetError, cause_of

# Others, such as `status`, `diff` and `show`, run the filters that a repository names.
_COMMANDS = frozenset("cat-file check-ignore ls-files ls-tree rev-list rev-parse".split())
_OPTIONS = (
    "--no-pager",
    "--no-optional-locks",
    *("-c", "core.fsmonitor="),
    *("-c", f"core.hooksPath={os.devnull}"),
)
# A partial clone fetches what it lacks. A git too old for the first is stopped by the second.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
# Git's other variables, such as those that a hook is given, would overrule the folder.
_USERS_SETTINGS = ("GIT_CONFIG_", "GIT_CEILING_DIRECTORIES", "GIT_DISCOVERY_ACROSS_FILESYSTEM")


class GitError(HierarchyNetError):
    """Git could not be started, or it refused."""


def repository_of(folder: Path) -> Path | None:
    """The top of the work tree around a resolved folder. It needs no git, which may be missing."""
    return next(
        (each for each in (folder, *folder.parents) if os.path.lexists(each / ".git")), None
    )


def run_git(
    folder: Path,
    *arguments: str,
    given: bytes = b"",
    is_bare: bool = False,
    index_file: str | None = None,
) -> bytes:
    """Returns what one of `_COMMANDS` prints in `folder`, with `given` as its whole input."""
    if arguments[0] not in _COMMANDS:
        raise ValueError(f"git {arguments[0]} may write, or run a program of the repository's")
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_USERS_SETTINGS)
    }
    try:
        result = subprocess.run(
            ["git", *_OPTIONS, "-C", folder, *(["--git-dir=."] * is_bare), *arguments],
            input=given,
            capture_output=True,
            env=inherited | _OFFLINE | ({"GIT_INDEX_FILE": index_file} if index_file else {}),
        )
    except OSError as error:
        raise GitError(f"git cannot be started: {cause_of(error)}") from error
    found_nothing = (arguments[0], result.returncode) == ("check-ignore", 1)
    if result.returncode != 0 and not found_nothing:
        said = " ".join(result.stderr.decode(errors="replace").split())
        raise GitError(f"git {arguments[0]} failed: {said or f'status {result.returncode}'}")
    return result.stdout


def read_blobs(folder: Path, names: Sequence[str], is_bare: bool = False) -> Iterator[bytes]:
    """Yields each one's bytes. One that is missing, as in a partial clone, is empty."""
    given = os.fsencode("\n".join(names))
    output = run_git(folder, "cat-file", "--batch", given=given, is_bare=is_bare)
    position = 0
    while position < len(output):
        start = output.index(b"\n", position) + 1
        size = output[position:start].split()[-1]
        position = start + int(size) + 1 if size.isdigit() else start
        yield output[start : max(start, position - 1)]
