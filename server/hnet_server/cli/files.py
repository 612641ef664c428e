"""Replaces a file's content without ever leaving it half written."""

import os
import shutil
import stat
from pathlib import Path

from hierarchynet.atomic_files import PRIVATE, replacing
from hierarchynet.errors import HierarchyNetError


def replace_content(path: Path, old: bytes | None, new: bytes) -> None:
    """Keeps the file's owner, mode and extended attributes, and symbolic links to it.

    With no `old` content, the file must not exist.
    """
    if old is None:
        return _create(path, new)
    path = path.resolve()
    status = path.stat()
    if not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise HierarchyNetError("the file is read-only")
    if status.st_nlink > 1:
        raise HierarchyNetError("the file has other hard links, which replacing it would break")
    if not os.access(path.parent, os.W_OK):
        raise HierarchyNetError("its folder is read-only, so it cannot be replaced in one step")

    def match_the_original(staged: Path) -> None:
        _keep_owner(staged, status.st_uid, status.st_gid)
        shutil.copystat(path, staged)
        staged.touch()
        if path.read_bytes() != old:
            raise HierarchyNetError("the file changed while its comments were being written")

    with replacing(path, PRIVATE, match_the_original) as file:
        file.write(new)


def _create(path: Path, content: bytes) -> None:
    def refuse_to_replace(_: Path) -> None:
        if os.path.lexists(path):
            raise HierarchyNetError("the file appeared while its comment was being written")

    with replacing(path, before_moving=refuse_to_replace) as file:
        file.write(content)


def _keep_owner(staged: Path, user: int, group: int) -> None:
    status = staged.stat()
    try:
        if (status.st_uid, status.st_gid) != (user, group):
            os.chown(staged, user, group)
    except PermissionError as error:
        raise HierarchyNetError("replacing the file would change its owner or group") from error
