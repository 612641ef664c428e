"""`hnet doc`: documents files and trees."""

import difflib
import io
import os
import sys
from argparse import Namespace
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.runtime.summarizer import Summarizer
from hnet_server.cli.files import java_files, replace_content
from hnet_server.ide.comments import Insertion, insertion_for
from hnet_server.ide.document import Document, decode, encode
from hnet_server.ide.targets import is_own_api, undocumented_members
from hnet_server.model_options import load_summarizer


def run(arguments: Namespace) -> int:
    summarizer = load_summarizer(arguments)
    comments = changed = failed = 0
    for path in java_files(arguments.paths):
        try:
            count = _document_file(path, summarizer, arguments)
        except BrokenPipeError:
            raise
        except (HierarchyNetError, OSError, UnicodeError) as error:
            print(f"hnet: {path}: {getattr(error, 'strerror', None) or error}", file=sys.stderr)
            failed += 1
        else:
            comments, changed = comments + count, changed + bool(count)
    outcome = "written" if arguments.write else "proposed"
    hint = "; --write applies them" if comments and not arguments.write else ""
    print(f"{comments} comment(s) {outcome} in {changed} file(s){hint}", file=sys.stderr)
    return 1 if failed else 0


def _document_file(path: Path, summarizer: Summarizer, arguments: Namespace) -> int:
    old = path.read_bytes()
    document = Document(encode(_text_of(old, arguments.encoding)))
    insertions = [
        insertion_for(document, member, summarizer.describe(member, document.notes_beside(member)))
        for member in undocumented_members(document)
        if arguments.all or is_own_api(member)
    ]
    if insertions:
        new = _inserted(document, insertions).encode(arguments.encoding)
        if arguments.write:
            replace_content(path, old, new)
        else:
            _print_diff(path, old, new)
    return len(insertions)


def _text_of(content: bytes, encoding: str) -> str:
    advice = "name its encoding with --encoding"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise HierarchyNetError(f"line {line} is not valid {encoding}: {advice}") from error
    if text.count("\0") * 10 > len(text):
        raise HierarchyNetError(f"it is binary, or UTF-16: {advice}")
    if text.encode(encoding) != content:
        raise HierarchyNetError(f"saving it as {encoding} would change its bytes: {advice}")
    return text


def _inserted(document: Document, insertions: list[Insertion]) -> str:
    parts, position = [], 0
    for offset, text in insertions:
        parts += [decode(document.source[position:offset]), text]
        position = offset
    return "".join(parts) + decode(document.source[position:])


def _print_diff(path: Path, old: bytes, new: bytes) -> None:
    """Prints the file's own bytes, in the form that `patch -p0` takes."""
    name = os.fsencode(path) + b"\t" * (" " in str(path))
    before, after = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    for line in difflib.diff_bytes(difflib.unified_diff, before, after, name, name):
        ending = b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n"
        sys.stdout.buffer.write(line + ending)
    sys.stdout.buffer.flush()
