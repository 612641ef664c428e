"""Writes so that a kill, a full disk or a second command leaves nothing half made."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from hierarchynet.atomic_files import move_into_place, replacing
from hierarchynet.errors import HierarchyNetError, cause_of

UNFINISHED = "hnet-train-unfinished"
_LOCK = "hnet-train.lock"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other commands out of `folder`. The system frees the lock of one that is killed."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout as error:
        raise HierarchyNetError(f"another hnet-train is writing to {folder}") from error
    with lock:
        yield


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """Replaces `path` in one step, and names it if the disk is full."""
    try:
        with replacing(path) as file:
            yield file
    except OSError as error:
        raise HierarchyNetError(f"cannot write {path}: {cause_of(error)}") from error


@contextmanager
def working_in(work: Path, is_kept: Callable[[], bool] = lambda: False) -> Iterator[None]:
    """Claims `work` for the block and then removes it, with its parent if that is new and empty."""
    is_new, is_ours = not work.parent.exists(), False
    try:
        with claimed(work):
            is_ours = True
            yield
    finally:
        if is_ours and not is_kept():
            shutil.rmtree(work)
            if is_new and not any(work.parent.iterdir()):
                work.parent.rmdir()


@contextmanager
def new_folder(folder: Path, last: str) -> Iterator[Path]:
    """Gives a place for files, which move to `folder` if the block ends well.

    The one named `last` moves last, and marks the folder as whole. The folder is filled rather
    than replaced, as it can be a mount or a link. What a killed command left there counts as empty.
    """
    work = folder / UNFINISHED
    staged, moving = work / "files", work / "moving"

    def moved_in_vain() -> list[Path]:
        if (folder / last).exists() or not moving.exists():
            return []
        listed = moving.read_text(encoding="utf-8").split("\n")
        names = {name for name in listed if not (staged / name).exists()}
        return [path for path in folder.iterdir() if path.name in names]

    if folder.exists() and {*folder.iterdir()} - {work, *moved_in_vain()}:
        raise HierarchyNetError(f"{folder} is not empty: name a new folder")
    with working_in(work, is_kept=lambda: bool(moved_in_vain())):
        for path in moved_in_vain():
            path.unlink()
        moving.unlink(missing_ok=True)
        shutil.rmtree(staged, ignore_errors=True)
        staged.mkdir()
        yield staged
        names = [path.name for path in staged.iterdir() if path.name != last]
        if taken := [name for name in (*names, last) if (folder / name).exists()]:
            raise HierarchyNetError(f"{folder / taken[0]} has appeared: name a new folder")
        moving.write_text("\n".join(names), encoding="utf-8")
        move_files(staged, folder, last)


def move_files(staged: Path, folder: Path, last: str) -> None:
    """Each is on the disk before it moves, so that `last` never marks a cut-short file as whole."""
    for path in sorted(staged.iterdir(), key=lambda path: path.name == last):
        move_into_place(path, folder / path.name)
