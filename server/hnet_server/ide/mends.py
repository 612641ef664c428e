"""The changes that an update can make to a written tag."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from hierarchynet.javadoc.layout import Block


@dataclass(frozen=True)
class Mend:
    """`respell` changes only the label, and `rename` also the name's mentions.

    `name` puts a name before a description that has none.
    """

    block: int  # its place among the comment's blocks
    fate: Literal["drop", "respell", "rename", "name"]
    name: str = ""


class Fault(NamedTuple):
    """A tag that is wrong. Only a person may pick among `choices`, of which the first is best."""

    block: Block
    message: str
    proved: Mend | None = None
    choices: tuple[Mend, ...] = ()
