"""Prints the reports on some folders, each with its comment and code, to be read blind.

    python -m tools.stale_prose.sheet FOLDER... > sheet.txt

It leaves out tests, and takes a seeded 200 if there are more.
"""

import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from hierarchynet.project.document import Origin, ProjectDocument
from hierarchynet.project.projects import Projects
from hierarchynet.syntax.document import decode
from hnet_server.ide.prose import stale_prose
from hnet_server.ide.written import Written

_MOST = 200


def entries(folder: Path) -> Iterator[str]:
    projects, spent = Projects(), 0.0
    for path in sorted(folder.rglob("*.java")):
        if "test" in path.relative_to(folder).parts:
            continue
        document = ProjectDocument(path.read_bytes(), origin=Origin(path, projects))
        for member in () if document.refusal else document.declarations:
            if (written := Written.above(document, member)) is None:
                continue
            start = time.process_time()
            found = list(stale_prose(written, member))
            spent += time.process_time() - start
            for problem, _ in found:
                proof = problem.related[0]
                lines = [document.point(each.start)[0] + 1 for each in (problem, proof)]
                shown = decode(document.source[written.start : member.end])
                if not written.start <= proof.start < member.end:
                    first, last = document.line_range(lines[1] - 1)
                    shown += f"\n...\n{decode(document.source[first:last])}"
                yield (
                    f"{folder.name} {path.relative_to(folder)}:{lines[0]}\n"
                    f"MESSAGE: {problem.message}\nLINE {lines[1]}: {proof.message}\n    {shown}\n"
                )
    print(f"{folder.name}: {spent:.1f} s of CPU in the check", file=sys.stderr)


if __name__ == "__main__":
    every = [entry for folder in sys.argv[1:] for entry in entries(Path(folder).resolve())]
    picked = sorted(random.Random(0).sample(range(len(every)), min(len(every), _MOST)))
    print(f"{len(picked)} of {len(every)} reports\n")
    for number, index in enumerate(picked, 1):
        print(f"=== {number}. {every[index]}")
