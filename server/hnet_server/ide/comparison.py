"""Compares a comment's tags with its declaration, and proves what it can about each fault."""

from collections.abc import Iterator
from functools import cached_property

from hierarchynet.analysis.checked_exceptions import cannot_throw
from hierarchynet.javadoc.layout import Block
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.history import History
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import unqualified
from hnet_server.ide.dropping import (
    is_all_gone,
    is_anothers,
    is_javadoc_only_by_its_tags,
    lacks_a_result,
)
from hnet_server.ide.earlier import Earlier
from hnet_server.ide.mends import Fault, Mend
from hnet_server.ide.renames import MOST_CHOICES, Renames
from hnet_server.ide.written import Written


def identity(kind: str, name: str) -> tuple[str, str]:
    """Equal for tags about the same thing: an exception may be written with its package."""
    return kind, unqualified(name) if kind == "throws" else name


class Comparison:
    """A look at the file's past proves more mends, and finds the same faults."""

    def __init__(self, written: Written, member: Declaration, looks_back: bool = False) -> None:
        self.written, self.member = written, member
        self._history = written.document.origin.history if looks_back else History()
        self._parameters = [b for b in written.layout.blocks if b.kind == "param"]

    @cached_property
    def faults(self) -> list[Fault]:
        if not (self._found and self.reason_to_leave):
            return self._found
        return [
            Fault(block, f"{text} {self.reason_to_leave}", None, (proved,) if proved else choices)
            for block, text, proved, choices in self._found
        ]

    @property
    def mends(self) -> tuple[Mend, ...]:
        """Those that are proved."""
        return tuple(fault.proved for fault in self.faults if fault.proved)

    @cached_property
    def reason_to_leave(self) -> str:
        """Why nothing in the comment may change unless a person chooses it, if that is so."""
        if is_anothers(self.written, self.member):
            return "The comment seems to be another member's."
        if is_javadoc_only_by_its_tags(self.written, self.member):
            dropped = {f.block for f in self._found if f.proved and f.proved.fate == "drop"}
            tags = (b for b in self.written.layout.blocks if b.name or b.words)
            if dropped.issuperset(tags):
                return "With no tag, the comment would no longer count as Javadoc."
        return ""

    @cached_property
    def _found(self) -> list[Fault]:
        return list(self._faults())

    def _faults(self) -> Iterator[Fault]:
        layout, member = self.written.layout, self.member
        said: dict[tuple[str, str], set[str]] = {}
        if layout.has_inline_return:
            said["return", ""] = set()
        described = (b for b in layout.blocks if b.words and not b.head.is_malformed)
        well_formed = {identity(block.kind, block.name) for block in described}
        for index, block in enumerate(layout.blocks):
            if block.kind in ("other", "marker"):
                continue
            if (
                block.kind == "return"
                and block.head.is_malformed
                and Tag("return") not in member.declared_tags
            ):
                continue  # perhaps a tag of the project's own
            key = identity(block.kind, block.name)
            is_second = block.head.is_malformed and key in well_formed
            if block.kind == "param" and block.name not in self.written.parameters.names:
                if block.name or block.words:
                    yield self._unknown_parameter(index, block)
            elif message := self._no_longer_applies(block):
                yield self._dropping(index, block, message)
            elif block.words and block.words in said.get(key, ()):
                yield self._dropping(index, block, f"'{block.label}' is repeated.", is_copy=True)
            elif block.words and block.kind != "throws" and (key in said or is_second):
                yield self._described_again(index, block)
            elif block.kind == "throws" and not block.name and block.words:
                yield Fault(block, "'@throws' does not start with an exception's name.")
            elif block.head.is_malformed:
                message = f"'{block.text[: block.head.end]}' should read '{block.label}'."
                yield Fault(block, " ".join(message.split()), Mend(index, "respell", block.name))
            if block.words and not is_second:
                said.setdefault(key, set()).add(block.words)

    def _no_longer_applies(self, block: Block) -> str:
        member = self.member
        if block.kind == "return" and lacks_a_result(member):
            return f"'{member.name}' returns nothing, but has a '@return'."
        is_named = block.kind == "throws" and block.name
        document = self.written.document
        if is_named and isinstance(member, Member) and cannot_throw(document, member, block.name):
            return f"'{member.name}' does not declare the checked exception '{block.name}'."
        return ""

    def _dropping(
        self, index: int, block: Block, message: str, is_copy: bool = False, is_sure: bool = True
    ) -> Fault:
        drop = Mend(index, "drop")
        was_declared = block.kind == "param" and block in self._renames.once_declared
        if is_copy or (is_sure and is_all_gone(self.written, self.member, block, was_declared)):
            return Fault(block, message, drop)
        advice = " Its text may still say something true."
        return Fault(block, message + advice, None, () if block.runs_on else (drop,))

    def _described_again(self, index: int, block: Block) -> Fault:
        names = self._free[:MOST_CHOICES] if block.kind == "param" else []
        choices = [Mend(index, "respell", name) for name in names]
        choices += [] if block.runs_on else [Mend(index, "drop")]
        return Fault(block, f"'{block.label}' is described twice.", None, tuple(choices))

    def _unknown_parameter(self, index: int, block: Block) -> Fault:
        renames = self._renames
        message = f"'{block.label}' matches no parameter of '{self.member.name}'."
        if name := renames.proved.get(block):
            return Fault(block, message, Mend(index, "rename", name))
        if lacks_a_name := bool(block.words) and renames.lacks_a_name(block):
            message = "'@param' does not start with a parameter's name."
        if not (block.words and (names := renames.candidates(block))):
            is_sure = not (lacks_a_name or block in renames.now_another)
            return self._dropping(index, block, message, is_sure=is_sure)
        choices = [] if lacks_a_name else [Mend(index, "rename", name) for name in names]
        if renames.may_lack_a_name(block):
            choices += (Mend(index, "name", name) for name in names)
        choices += [] if block.runs_on else [Mend(index, "drop")]
        listed = " or ".join(f"'{name}'" for name in names)
        advice = f" It may describe {listed}."
        return Fault(block, message + advice, None, tuple(choices))

    @cached_property
    def _free(self) -> list[str]:
        described = {block.name for block in self._parameters if block.words}
        return [tag.name for tag in self.member.param_tags if tag.name not in described]

    @cached_property
    def _renames(self) -> Renames:
        stale = [b for b in self._parameters if b.name not in self.written.parameters.names]
        declared = [tag.name for tag in self.member.param_tags]
        earlier = Earlier(self.written.document, self.member, self._history)
        return Renames(self._parameters, stale, declared, self._free, earlier)
