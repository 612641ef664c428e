"""Puts a file or a folder in place in one step, so that no kill or full disk leaves half of it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

PRIVATE, USUAL = 0o600, 0o666  # modes of a new file, before the umask
_PREFIX, _SUFFIX = ".hnet-", ".hnet-partial"


@contextmanager
def replacing(
    path: Path, mode: int = USUAL, before_moving: Callable[[Path], None] = lambda _: None
) -> Iterator[BinaryIO]:
    """What the block writes becomes `path`. Several processes may do this at once.

    `before_moving` gets the new file once that is on the disk, and can raise to keep the old one.
    """
    staged = path.with_name(f"{_PREFIX}{os.urandom(8).hex()}{_SUFFIX}")
    try:
        with open(staged, "xb", opener=partial(os.open, mode=mode)) as file:
            yield file
            _sync(file)
        before_moving(staged)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)


def move_into_place(staged: Path, path: Path) -> None:
    """Moves a finished file, or a folder of files, once all of it is on the disk."""
    for each in staged.iterdir() if staged.is_dir() else [staged]:
        with each.open("rb+") as file:
            _sync(file)
    staged.replace(path)


def remove_partials(folder: Path) -> None:
    """Frees the room of the files that a killed command was `replacing`."""
    for staged in folder.glob(f"*{_SUFFIX}"):
        staged.unlink()


def _sync(file: BinaryIO) -> None:
    file.flush()
    os.fsync(file.fileno())
