"""Prints names and code so that a terminal shows them and does not obey them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from hierarchynet.text.printable import printable


def say(*lines: str) -> None:
    """Prints a result, above the progress bar if there is one."""
    _write("\n".join(map(printable, lines)), sys.stdout)


def complain(problem: str) -> None:
    _write(f"hnet: {printable(problem)}", sys.stderr)


@contextmanager
def progress(files: int) -> Iterator[Callable[[], object]]:
    """Yields a function to call after each file. Only a terminal shows a bar, or imports one."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    with tqdm(total=files, unit="file", leave=False, dynamic_ncols=True) as bar:
        yield bar.update


def _write(text: str, stream: TextIO) -> None:
    if sys.stderr.isatty():
        from tqdm import tqdm

        tqdm.write(text, stream)
    else:
        print(text, file=stream)
