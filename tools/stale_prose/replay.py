"""Puts each case's old comment over its new code, and also checks the new comment.

    python -m tools.stale_prose.replay [--show] CASES.jsonl...

The file sees the classes that it names, as they were in that commit.
"""

import json
import sys
from collections import Counter
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.index import ProjectIndex
from hierarchynet.syntax.members import member_at
from hnet_server.ide.problems import problems_of
from hnet_server.settings import Settings
from tools.stale_prose.mine import git

Report = tuple[str, str]  # its code and its message


def reports(case: dict[str, Any]) -> tuple[set[Report], set[Report]]:
    """The warnings for the old comment and for the new one."""
    source = _read(case["repository"], case["commit"], case["path"])
    member = member_at(ProjectDocument(source).tree, case["start"])
    assert member is not None
    start, end = member.comment_nodes[0].start_byte, member.comment_nodes[-1].end_byte
    stale = source[:start] + case["old_comment"].encode() + source[end:]
    index = _index(case["repository"], case["commit"])
    moved = case["start"] + len(stale) - len(source)
    return _messages(stale, moved, index), _messages(source, case["start"], index)


def _messages(source: bytes, start: int, index: ProjectIndex) -> set[Report]:
    document = ProjectDocument(source)
    document.index = index
    member = member_at(document.tree, start)
    found = problems_of(document, member, Settings()) if member else ()
    return {(each.code, each.message) for each in found if each.is_false}


@lru_cache(maxsize=1)
def _index(repository: str, commit: str) -> ProjectIndex:
    paths = git(repository, "ls-tree", "-r", "--name-only", commit).decode().splitlines()
    listed = [path for path in paths if path.endswith(".java")]
    return ProjectIndex(listed.copy, partial(_read, repository, commit))


@lru_cache(maxsize=256)
def _read(repository: str, commit: str, path: str) -> bytes:
    return git(repository, "show", f"{commit}:{path}").decode(errors="replace").encode()


def main(arguments: list[str]) -> None:
    total = Counter[str]()
    for path in (each for each in arguments if each != "--show"):
        counts = Counter[str]()
        with Path(path).open(encoding="utf-8") as lines:
            for case in map(json.loads, lines):
                old, new = reports(case)
                ours = [
                    {each for each in found if each[0] == "stale-prose"} for found in (old, new)
                ]
                counts.update(
                    cases=1,
                    old_reported=int(bool(ours[0])),
                    caught=int(bool(ours[0] - ours[1])),  # by a report that the new comment clears
                    caught_with_stale_tags=int(bool(old - new)),
                    new_reported=int(bool(ours[1])),
                )
                if "--show" in arguments:
                    print(case["commit"][:8], case["path"], case["sentences"], old, new, sep="\n  ")
        print(path, dict(counts))
        total.update(counts)
    print("total", dict(total))


if __name__ == "__main__":
    main(sys.argv[1:])
