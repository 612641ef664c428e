"""The bundles that a user has added by name, and which of them is selected."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import platformdirs

from hierarchynet.atomic_files import move_into_place, replacing
from hierarchynet.errors import HierarchyNetError

SHIPPED = "shipped"
_NAME = re.compile(r"[A-Za-z0-9]([\w.-]{0,62}[A-Za-z0-9])?", re.ASCII)
_SELECTION = ".selected"  # no model can have this name
_STAGING = ".staging-"


def store() -> Path:
    if (folder := _store_if_any()) is None:
        raise HierarchyNetError("there is no home folder to keep models in: set HOME")
    return folder


def names() -> list[str]:
    added = (path.name for path in folder.glob("*")) if (folder := _store_if_any()) else ()
    return [SHIPPED, *sorted(name for name in added if name != SHIPPED and _is_added(name))]


def selected() -> str:
    try:
        return (store() / _SELECTION).read_text("utf-8", "replace").strip() or SHIPPED
    except (HierarchyNetError, OSError):
        return SHIPPED


def anchored(model: str, base: Path) -> str:
    """Returns a model's name as it is, and a folder as an absolute path. A name comes first."""
    folder = base / os.path.expanduser(model)
    is_folder = not _NAME.fullmatch(model) or os.path.isdir(folder)
    is_name = model in ("", SHIPPED) or _is_added(model)
    return str(folder.absolute()) if is_folder and not is_name else model


def folder_of(name: str) -> Path | None:
    """None for the shipped model, as in `Bundle.open`."""
    if name == SHIPPED:
        return None
    if not _is_added(name):
        raise HierarchyNetError(f"there is no model named {name!r}: `hnet models` lists them")
    return store() / name


def add(name: str, files: Iterable[Path], check: Callable[[Path], object]) -> None:
    """The model appears in one step, once `check` has passed the folder of the copies."""
    if not _NAME.fullmatch(name):
        raise HierarchyNetError(
            f"{name!r} cannot name a model: use up to 64 letters and digits, with . _ or - between"
        )
    if name == SHIPPED or os.path.lexists(store() / name):
        raise HierarchyNetError(f"there is already a model named {name!r}: choose another --name")
    store().mkdir(parents=True, exist_ok=True)
    with _staging() as staging:
        (copy := Path(staging, name)).mkdir()
        try:
            for file in files:
                shutil.copyfile(file, copy / file.name)
        except OSError as error:  # it names the source, though the fault is the store's
            raise HierarchyNetError(f"cannot copy to {store()}: {error.strerror}") from error
        check(copy)
        move_into_place(copy, store() / name)


def select(name: str) -> None:
    folder_of(name)
    if name == SHIPPED:
        if folder := _store_if_any():
            (folder / _SELECTION).unlink(missing_ok=True)
        return
    with replacing(store() / _SELECTION) as file:
        file.write(name.encode())


def remove(name: str) -> None:
    """The model goes in one step. If it is a symbolic link, only the link goes."""
    if (folder := folder_of(name)) is None:
        raise HierarchyNetError("the shipped model is part of the package and cannot be removed")
    if selected() == name:
        select(SHIPPED)
    with _staging() as staging:
        folder.rename(Path(staging, name))


def _store_if_any() -> Path | None:
    """None for a user with no home folder, as in many containers."""
    try:
        folder = platformdirs.user_data_path("hierarchynet", appauthor=False) / "models"
    except RuntimeError:
        return None
    return folder if folder.is_absolute() else None  # older releases leave the `~` in


def _is_added(name: str) -> bool:
    return bool(_NAME.fullmatch(name) and _store_if_any()) and os.path.isdir(store() / name)


def _staging() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=_STAGING, dir=store())
