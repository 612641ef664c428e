"""The user's home folder, which many containers lack."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


def home_folder() -> Path | None:
    home = Path(os.path.expanduser("~"))
    return home if home.is_absolute() else None


@contextmanager
def home_for_libraries() -> Iterator[None]:
    """Lends a temporary one to a user who has none, as NLTK does not import without it."""
    if home_folder():
        yield
        return
    variable = "USERPROFILE" if os.name == "nt" else "HOME"
    with TemporaryDirectory(prefix="hnet-") as folder:
        os.environ[variable] = folder
        try:
            yield
        finally:
            del os.environ[variable]
