"""The local variables that a name can stand for at one place in a method."""

from collections.abc import Hashable
from typing import Self

Bindings = dict[str, Hashable]


class Scopes:
    """`with scopes.inner() as declared:` runs a block in a scope of its own."""

    def __init__(self) -> None:
        self.innermost: Bindings = {}
        self._outer: list[Bindings] = []
        self._filled: list[Bindings] = []  # those of them that declare something

    def find(self, name: str) -> Hashable:
        if name in self.innermost:
            return self.innermost[name]
        for scope in reversed(self._filled):
            if name in scope:
                return scope[name]
        return None

    def inner(self, bindings: Bindings | None = None) -> Self:
        self._outer.append(self.innermost)
        if self.innermost:
            self._filled.append(self.innermost)
        self.innermost = dict(bindings) if bindings else {}
        return self

    def __enter__(self) -> Bindings:
        return self.innermost

    def __exit__(self, *_: object) -> None:
        self.leave()

    def leave(self) -> None:
        self.innermost = self._outer.pop()
        if self.innermost:
            self._filled.pop()
