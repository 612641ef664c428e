"""Reads the cases in HALF/KIND.toml. Fields other than those of `Case` are the judge's `Rules`."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from hierarchynet.syntax.members import Member, members
from hierarchynet.syntax.parsing import parse
from tools.contrast.judge import Rules

HALVES = ("development", "held-out")


@dataclass(frozen=True)
class Case:
    """A class whose last member is to be summarized, with examples of right and wrong summaries."""

    kind: str
    name: str
    java: str
    right: list[str]
    wrong: list[str]
    rules: Rules

    @property
    def member(self) -> Member:
        return members(parse(self.java.encode()))[-1]

    @property
    def line(self) -> int:
        return self.member.name_node.start_point.row + 1


def read_cases(half: str) -> list[Case]:
    return [
        _case(path.stem, **fields)
        for path in sorted(Path(__file__).with_name(half).glob("*.toml"))
        for fields in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
    ]


def _case(kind, name, java, right, wrong, **rules):
    return Case(kind, name, java, right, wrong, Rules(**rules))
