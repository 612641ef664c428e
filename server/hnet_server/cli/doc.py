"""`hnet doc`: documents files and trees."""

import difflib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hnet_server.cli.files import java_files, replace_content
from hnet_server.ide.comments import Insertion, insertion_for
from hnet_server.ide.document import Document, decode, encode
from hnet_server.ide.misreads import is_misread
from hnet_server.ide.targets import is_own_api, undocumented_members
from hnet_server.model_options import load_summarizer


def run(arguments: Namespace) -> int:
    command = _Command(arguments)
    for path in java_files(arguments.paths, lambda error: command.report(error.filename, error)):
        try:
            command.document(path)
        except BrokenPipeError:
            raise
        except (HierarchyNetError, OSError, UnicodeError) as error:
            command.report(path, error)
    outcome = "written" if arguments.write else "proposed"
    hint = "; --write applies them" if command.comments and not arguments.write else ""
    total = f"{command.comments} comment(s) {outcome} in {command.files} file(s)"
    print(total + hint, file=sys.stderr)
    return 1 if command.problems else 0


class _Command:
    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._summarizer = load_summarizer(arguments)
        self.comments = self.files = self.problems = 0

    def report(self, path: Path, problem: Exception | str) -> None:
        print(f"hnet: {path}: {getattr(problem, 'strerror', None) or problem}", file=sys.stderr)
        self.problems += 1

    def document(self, path: Path) -> None:
        old, encoding = path.read_bytes(), self._arguments.encoding
        if path.suffix != ".java":
            raise HierarchyNetError("it is not a .java file")
        document = Document(encode(_text_of(old, encoding)))
        if insertions := list(self._insertions(path, document)):
            new = _inserted(document, insertions).encode(encoding)
            if self._arguments.write:
                replace_content(path, old, new)
            else:
                _print_diff(path, old, new)
            self.comments += len(insertions)
            self.files += 1

    def _insertions(self, path: Path, document: Document) -> Iterator[Insertion]:
        for member in undocumented_members(document):
            if not (self._arguments.all or is_own_api(member)):
                continue
            if is_misread(document, member):
                line = document.point(member.start)[0] + 1
                self.report(
                    path, f"line {line} is skipped: the code there or before does not parse"
                )
            else:
                description = self._summarizer.describe(member, document.notes_beside(member))
                yield insertion_for(document, member, description)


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
    """Prints the file's own bytes, in the form that `git apply -p0` takes."""
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    name = os.fsencode(path) + b"\t" * (" " in str(path))
    before, after = io.BytesIO(old).readlines(), io.BytesIO(new).readlines()
    for line in difflib.diff_bytes(difflib.unified_diff, before, after, name, name):
        ending = b"" if line.endswith(b"\n") else b"\n\\ No newline at end of file\n"
        sys.stdout.buffer.write(line + ending)
    sys.stdout.buffer.flush()
