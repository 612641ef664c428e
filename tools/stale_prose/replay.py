"""Puts each case's old comment over its new code, and also checks the new comment.

    python -m tools.stale_prose.replay [--show] CASES.jsonl...

The file sees the classes that it names, as they were in that commit.
"""

import json
import sys
from collections import Counter
from functools import lru_cache, partial
from typing import Any

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.index import ProjectIndex
from hierarchynet.syntax.members import member_at
from hnet_server.ide.prose import stale_prose
from hnet_server.ide.written import Written
from tools.stale_prose.mine import git


def reports(case: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The messages for the old comment and for the new one."""
    source = _read(case["repository"], case["commit"], case["path"])
    member = member_at(ProjectDocument(source).tree, case["start"])
    assert member is not None
    start, end = member.comment_nodes[0].start_byte, member.comment_nodes[-1].end_byte
    stale = source[:start] + case["old_comment"].encode() + source[end:]
    index = _index(case["repository"], case["commit"])
    moved = case["start"] + len(stale) - len(source)
    return _messages(stale, moved, index), _messages(source, case["start"], index)


def _messages(source: bytes, start: int, index: ProjectIndex) -> list[str]:
    document = ProjectDocument(source)
    document.index = index
    member = member_at(document.tree, start)
    written = member and Written.above(document, member)
    return [each.problem.message for each in stale_prose(written, member)] if member and written else []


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
        with open(path, encoding="utf-8") as lines:
            for case in map(json.loads, lines):
                old, new = reports(case)
                counts.update(cases=1, old=bool(old), new=bool(new), only_old=bool({*old} - {*new}))
                if "--show" in arguments:
                    print(case["commit"][:8], case["path"], case["sentences"], old, new, sep="\n  ")
        print(path, dict(counts))
        total.update(counts)
    print("total", dict(total))


if __name__ == "__main__":
    main(sys.argv[1:])
