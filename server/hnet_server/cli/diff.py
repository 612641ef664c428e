"""Prints the changes to a file as a unified diff."""

import difflib
import io
import os
import sys
from pathlib import Path

from hnet_server.cli.charsets import to_text
from hnet_server.cli.source_file import SourceFile
from hnet_server.cli.terminal import say


def print_diff(path: Path, file: SourceFile, new: bytes) -> None:
    """A pipe gets the file's own bytes, which `git apply -p0` takes. A terminal gets text."""
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    if sys.stdout.isatty():
        _show(str(path), to_text(file.content, file.codec), to_text(new, file.codec))
    else:
        _write(_patch_name(path), file.content, new)


def _show(name: str, old: str, new: str) -> None:
    before, after = (io.StringIO(text, newline=None).read().split("\n") for text in (old, new))
    for line in difflib.unified_diff(before, after, name, name, lineterm=""):
        say(line)


def _write(name: bytes, old: bytes, new: bytes) -> None:
    before, after = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    for line in difflib.diff_bytes(difflib.unified_diff, before, after, name, name):
        ending = b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n"
        sys.stdout.buffer.write(line + ending)
    sys.stdout.buffer.flush()


def _patch_name(path: Path) -> bytes:
    """Quotes a name that could otherwise be read as more lines of the patch."""
    name = os.fsencode(path)
    if special := {byte for byte in name if byte < 32 or byte in b'"\x7f'}:
        special.add(ord("\\"))
        return b'"%s"' % b"".join(b"\\%03o" % b if b in special else bytes([b]) for b in name)
    return name + b"\t" * (b" " in name)
