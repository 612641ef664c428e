"""What a check reports. Users write the codes in settings and in source, so they never change."""

from typing import Literal, NamedTuple

Code = Literal["missing-javadoc", "stale-tags", "stale-prose", "omitted-fact"]
# A warning is for something untrue, information for something lacking. A hint fails no check.
Severity = Literal["warning", "information", "hint"]

MEANINGS: dict[Code, str] = {
    "missing-javadoc": "A declaration has no Javadoc.",
    "stale-tags": "A comment's tags do not match its declaration.",
    "stale-prose": "The code contradicts what its comment says.",
    "omitted-fact": "A comment leaves out something that the code does.",
}


class Related(NamedTuple):
    """Another place in the same file that bears on a problem."""

    start: int
    end: int
    message: str


class Problem(NamedTuple):
    code: Code
    start: int
    end: int
    message: str
    severity: Severity = "information"
    related: tuple[Related, ...] = ()

    @property
    def is_false(self) -> bool:
        """Whether the comment says something untrue, and does not just omit."""
        return self.severity == "warning"
