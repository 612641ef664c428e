"""The folder that `tune` fills: work in progress at first, and in the end a bundle alone."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from hierarchynet.bundle.folder import Bundle
from hierarchynet.bundle.manifest import MANIFEST
from hierarchynet.errors import HierarchyNetError
from hnet_train.run import LATEST, Run
from hnet_train.staging import move_files, working_in

WORK = "unfinished-tuning"


class Workspace:
    def __init__(self, out: Path) -> None:
        self.out, self.work = out, out / WORK
        self.corpus, self.run, self.bundle = (self.work / n for n in ("corpus", "run", "bundle"))

    @classmethod
    @contextmanager
    def claim(cls, out: Path, paths: Sequence[Path]) -> Iterator[Self]:
        """Takes a folder that is new or empty, or holds unfinished work on the same code."""
        self = cls(out)
        if (out / MANIFEST).exists():
            # A kill just after publishing leaves the team's code inside the bundle.
            if self.bundle.is_dir() and not (self.bundle / MANIFEST).exists():
                shutil.rmtree(self.work, ignore_errors=True)
            raise HierarchyNetError(f"{out} already holds a model: choose another --out")
        if out.exists() and not self.work.is_dir() and any(out.iterdir()):
            raise HierarchyNetError(f"{out} is not empty: choose another --out")
        with working_in(self.work, is_kept=self._is_resumable):
            self._record([*map(str, paths)])
            yield self

    def check_start(self, bundle: Bundle) -> None:
        """Goes by the model's history, as exporting it again changes its files."""
        latest = self.run / LATEST
        if latest.exists() and Run.load(latest).provenance["started_from"] != bundle.provenance:
            raise self._other_work("from another model")

    def publish(self) -> None:
        """The manifest appears last and in one step: until then, the work can be resumed."""
        move_files(self.bundle, self.out, MANIFEST)

    def _is_resumable(self) -> bool:
        return self.corpus.exists() and not (self.out / MANIFEST).exists()

    def _record(self, paths: list[str]) -> None:
        record = self.work / "request.json"
        if not self.corpus.exists():
            # The work holds the team's code, and `out` is often inside their repository.
            (self.work / ".gitignore").write_bytes(b"*\n")
            record.write_bytes(json.dumps({"paths": paths}, indent=1).encode())
        elif json.loads(record.read_bytes())["paths"] != paths:
            raise self._other_work(f"of other code ({record})")

    def _other_work(self, what: str) -> HierarchyNetError:
        return HierarchyNetError(
            f"{self.out} holds an unfinished tuning {what}:"
            " repeat that command, or choose another --out"
        )
