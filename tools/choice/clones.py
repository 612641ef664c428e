"""Reads methods from a folder that has a clone of each repository, under its own name."""

import subprocess

from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse, text_of
from tools.choice.labels import Place

_SHORTEST_BODY = 55
_SHARE_OF_A_FILE = 0.04


def git(clones, repository, *command):
    return subprocess.check_output(["git", "-C", clones / repository.split("/")[1], *command])


def members_in(clones, repository, commit, path):
    source = git(clones, repository, "show", f"{commit}:{path}")
    return {member.name_node.start_point.row + 1: member for member in members(parse(source))}


def drawn(clones, repositories, rng):
    """Yields methods with a real body that override nothing, from each repository in turn."""
    files = {}
    for repository in repositories:
        commit = git(clones, repository, "rev-parse", "HEAD").decode().strip()
        paths = git(clones, repository, "ls-tree", "-r", "--name-only", commit).decode().split("\n")
        files[repository, commit] = [p for p in paths if p.endswith(".java") and "test" not in p]
    while True:
        for (repository, commit), paths in files.items():
            path = rng.choice(paths)
            found = [
                (Place(repository, commit, path, line), member)
                for line, member in members_in(clones, repository, commit, path).items()
                if sum(len(text_of(part)) for part in member.body) >= _SHORTEST_BODY
                and not member.is_constructor
                and "@Override" not in member.modifiers
            ]
            yield from (each for each in found if rng.random() < _SHARE_OF_A_FILE)
