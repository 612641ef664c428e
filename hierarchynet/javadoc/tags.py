"""The parts of a doc comment that have a line of their own: the summary, and each block tag."""

from dataclasses import dataclass
from typing import Final, Literal

TagKind = Literal["param", "return", "throws"]


@dataclass(frozen=True)
class Tag:
    """A block tag, with the byte range of the name that it describes."""

    kind: TagKind
    name: str = ""
    start: int = 0
    end: int = 0

    @property
    def label(self) -> str:
        return tag_label(self.kind, self.name)


@dataclass(frozen=True)
class Summary:
    """The first sentence. It describes no one name, so its range is empty."""

    kind: Literal["summary"] = "summary"
    name: str = ""
    start: int = 0
    end: int = 0


Part = Summary | Tag
SUMMARY: Final = Summary()


def tag_label(kind: str, name: str = "") -> str:
    return f"@{kind} {name}".rstrip()
