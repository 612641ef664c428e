"""How an index reads the files on disk, also while a command is rewriting them."""

import codecs
import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from hierarchynet.syntax.bare_code import bare_code
from hierarchynet.syntax.limits import check_size
from hierarchynet.text.charsets import to_text, with_byte_order

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Disk(NamedTuple):
    """`originals` is a folder, which processes share, for what rewritten files held before."""

    encoding: str | None = None
    originals: Path | None = None

    def keep_original(self, path: Path, content: bytes) -> None:
        """Call it before the file is replaced."""
        if self.originals:
            staged = self.originals / "staged"
            staged.write_bytes(content)
            staged.replace(self.originals / _key(path))

    def read(self, path: str) -> bytes:
        """The file is read first: if it had been replaced by then, its original was in place."""
        file = Path(path)
        check_size(file.stat().st_size)
        content = file.read_bytes() if file.is_file() else b""  # a pipe would never end
        if self.originals:
            with suppress(FileNotFoundError):
                content = (self.originals / _key(file)).read_bytes()
        return as_utf8(content, self.encoding)


def as_utf8(content: bytes, encoding: str | None = None) -> bytes:
    """In an unknown encoding, names stay names, and the characters of comments are marked lost."""
    is_marked = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    codec = with_byte_order(encoding or ("utf-16" if is_marked else "utf-8"), content)
    with suppress(UnicodeError):
        return to_text(content, codec).encode()
    content = content.removeprefix(codecs.BOM_UTF8)
    code = bare_code(content)
    return _NOT_ASCII.sub(
        lambda found: "\ufffd" if code[found.start()] < 128 else found[0], to_text(content, None)
    ).encode()


def stamp_of(path: str) -> int:
    try:
        status = os.stat(path)  # noqa: PTH116 (twice as quick, and a project has thousands)
    except OSError:
        return 0
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def _key(path: Path) -> str:
    return sha256(os.fsencode(os.path.realpath(path))).hexdigest()
