"""Keeps track, within one line, of what each variable is called."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

from hierarchynet.analysis.findings import Action, Findings, Invoke, Write
from hierarchynet.analysis.values import Value
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.tag_types import declared_type
from hierarchynet.writing.composer.clauses import Unsayable
from hierarchynet.writing.composer.names import kind_of, variable_noun
from hierarchynet.writing.secret_literals import SecretLiterals

_MAX_DEPTH = 8  # of a value that is worded, which bounds the grammar's recursion


@dataclass(frozen=True)
class Method:
    """A member with its findings."""

    member: Member
    findings: Findings

    @cached_property
    def parameter_types(self) -> dict[str, str]:
        tags = (tag for tag in self.member.param_tags if not tag.name.startswith("<"))
        return {tag.name: declared_type(self.member, tag) for tag in tags}

    @cached_property
    def parameter_nouns(self) -> dict[str, str]:
        """By name, or else by type. Two that would share a noun get none."""
        types = self.parameter_types
        nouns = {name: variable_noun(name, types[name]) for name in types}
        taken = list(nouns.values())
        return {
            name: noun
            for name, noun in nouns.items()
            if noun and taken.count(noun) == 1 and types[name] != "boolean"
        }

    @cached_property
    def secrets(self) -> SecretLiterals:
        defaults = self.findings.delegates.defaults if self.findings.delegates else ()
        return SecretLiterals(self.member, (name for name, _ in defaults))

    @cached_property
    def this(self) -> str:
        return f"this {kind_of(self.member.owner)}"

    @cached_property
    def actions(self) -> list[Action]:
        """Without logging and locking."""
        return [
            each
            for each in self.findings.actions
            if isinstance(each, Write) or (isinstance(each, Invoke) and not each.is_incidental)
        ]

    @property
    def returns_boolean(self) -> bool:
        return self.member.return_type in ("boolean", "Boolean")


@dataclass
class Voice:
    """One way to word a line. Where it `is_brief`, a local's name stands for what it holds."""

    method: Method
    is_brief: bool = False
    quotes_parameters: bool = False  # as a tag does
    depth: int = 0
    mentions: dict[Value, int] = field(default_factory=dict)  # of the values that are bound
    _bound: dict[Value, tuple[str, str]] = field(default_factory=dict)
    _owners: dict[str, object] = field(default_factory=dict)

    def afresh(self) -> "Voice":
        """For another line."""
        return replace(self, mentions={}, _bound={}, _owners={})

    def claim(self, noun: str, variable: object) -> str:
        """Refuses a noun that this line has given to another variable."""
        if self._owners.setdefault(noun, variable) != variable:
            raise Unsayable
        return noun

    def bound(self, value: Value) -> str | None:
        if not self._bound or value not in self._bound:
            return None
        self.mentions[value] += 1
        return self._bound[value][self.mentions[value] > 1]

    @contextmanager
    def calling(self, value: Value, first: str, later: str = "it") -> Iterator[None]:
        """Gives a value, such as a loop's element, words for its first and its later mentions."""
        before = self._bound
        self._bound, self.mentions[value] = before | {value: (first, later)}, 0
        try:
            yield
        finally:
            self._bound = before

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self.depth >= _MAX_DEPTH:
            raise Unsayable
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1
