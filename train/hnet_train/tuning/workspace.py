"""The folder that `tune` fills: work in progress at first, and in the end a bundle alone."""

import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from hierarchynet.errors import HierarchyNetError
from hierarchynet.runtime.bundle import MANIFEST

WORK = "unfinished-tuning"


class Workspace:
    """Claims a folder that is new or empty, or that holds unfinished work on the same `request`."""

    def __init__(self, out: Path, request: Mapping[str, object]) -> None:
        self.out, self.work = out, out / WORK
        self.corpus, self.run, self.bundle = (self.work / n for n in ("corpus", "run", "bundle"))
        self._is_new = not out.exists()
        if (out / MANIFEST).exists():
            raise HierarchyNetError(f"{out} already holds a model: choose another --out")
        if not (self._is_new or self.work.is_dir()) and any(out.iterdir()):
            raise HierarchyNetError(f"{out} is not empty: choose another --out")
        record, asked = self.work / "request.json", json.dumps(request, indent=1)
        if not self.corpus.exists():
            self.work.mkdir(parents=True, exist_ok=True)
            record.write_text(asked, encoding="utf-8")
        elif record.read_text(encoding="utf-8") != asked:
            raise HierarchyNetError(
                f"{out} holds an unfinished tuning of other code or another model ({record}):"
                " repeat that command, or choose another --out"
            )
        # The work holds the team's code, and `out` is often inside their repository.
        (self.work / ".gitignore").write_text("*\n", encoding="utf-8")

    def abandon(self) -> None:
        shutil.rmtree(self.work)
        if self._is_new:
            with suppress(OSError):  # something else has been put there
                self.out.rmdir()

    def publish(self) -> None:
        """The manifest appears last and in one step: until then, the work can be resumed."""
        for file in self.bundle.iterdir():
            if file.name != MANIFEST:
                shutil.copyfile(file, self.out / file.name)
        (self.bundle / MANIFEST).replace(self.out / MANIFEST)
        shutil.rmtree(self.work)
