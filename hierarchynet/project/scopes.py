"""The scopes of declarations, and what a type's name means in each."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from hierarchynet.project.java_types import (
    PRIMITIVES,
    UNKNOWN,
    Declared,
    Type,
    Unknown,
    Variable,
    Wildcard,
    array_of,
    origins_of,
    qualified_name_of,
    seen_from,
)
from hierarchynet.project.symbols import (
    CallableSymbol,
    FieldSymbol,
    TypeKind,
    TypeName,
    TypeParameter,
    TypeSymbol,
)

if TYPE_CHECKING:
    from hierarchynet.project.world import FileScope

Inherited = TypeVar("Inherited", "KnownType", "Field")

_IMPLIED_SUPERCLASSES = {TypeKind.ENUM: "Enum", TypeKind.RECORD: "Record"}
_MOST_PENDING_HEADERS = 24  # a header can need another one first, and that bounds the recursion


class Scope:
    """A region of a file. The outermost has no parent, and sees the file's imports."""

    def __init__(self, file: "FileScope", parent: "Scope | None" = None) -> None:
        self.file, self.parent = file, parent

    def own_type(self, name: str) -> Type | None:
        return None

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope is not None:
            yield scope
            scope = scope.parent

    def enclosing_types(self) -> Iterator["KnownType"]:
        return (each for each in self.outwards() if isinstance(each, KnownType))

    def resolve(self, written: TypeName) -> Type:
        arguments = tuple(self.resolve(each) for each in written.arguments)
        if written.name.startswith("?"):
            bound = arguments[0] if arguments else None
            return Wildcard(None, bound) if written.name == "? super" else Wildcard(bound)
        found = PRIMITIVES.get(written.name) or self.type_named(written.name)
        if arguments and isinstance(found, Declared):
            found = Declared(found.known, arguments)
        return array_of(found, written.dimensions)

    def type_named(self, name: str) -> Type:
        first, *rest = name.split(".")
        if not first:
            return UNKNOWN
        if (found := self.simple_type(first)) is None:
            is_package = bool(rest) and first[0].islower()
            if is_package:
                return self.file.qualified_type(name)
            found = self.file.missing_type(first)
        return member_type(found, rest)

    def simple_type(self, name: str) -> Type | None:
        """Gives None if no source or import has the name.

        An unknown supertype may have a member type of any name. It is taken not to hide a type
        variable, a top-level type of this file, a single import or a type of `java.lang`.
        """
        may_be_hidden = False
        for scope in self.outwards():
            if (found := scope.own_type(name)) is not None:
                return doubted(found) if may_be_hidden else found
            may_be_hidden |= isinstance(scope, KnownType) and not scope.has_known_ancestry
        return self.file.simple_type(name, may_be_hidden)


class GenericScope(Scope):
    """Where a declaration's type variables are seen."""

    def __init__(
        self, parameters: tuple[TypeParameter, ...], file: "FileScope", parent: Scope | None
    ) -> None:
        super().__init__(file, parent)
        self.variables = tuple(Variable(each, self) for each in parameters)

    def own_type(self, name: str) -> Type | None:
        return next((each for each in self.variables if each.name == name), None)


class Method(GenericScope):
    """A method or constructor, with the type that declares it."""

    def __init__(self, symbol: CallableSymbol, owner: "KnownType") -> None:
        super().__init__(symbol.type_parameters, owner.file, owner)
        self.symbol, self.owner = symbol, owner

    def __repr__(self) -> str:
        types = ", ".join(str(each.type) for each in self.symbol.parameters)
        return f"{self.owner}#{self.symbol.name}({types})"

    @cached_property
    def parameter_types(self) -> tuple[Type, ...]:
        return tuple(self.resolve(each.type) for each in self.symbol.parameters)

    @cached_property
    def result_type(self) -> Type:
        return self.resolve(self.symbol.result) if self.symbol.result else UNKNOWN


class Field:
    """A field, enum constant or record component, with the type that declares it."""

    def __init__(self, symbol: FieldSymbol, owner: "KnownType") -> None:
        self.symbol, self.owner = symbol, owner

    def __repr__(self) -> str:
        return f"{self.owner}#{self.symbol.name}"

    @cached_property
    def type(self) -> Type:
        return self.owner.resolve(self.symbol.type)


class KnownType(Scope):
    """A class or interface of the project or the JDK, and the scope of its body.

    Local and anonymous classes, and the types within them, have no qualified name.
    """

    def __init__(
        self,
        symbol: TypeSymbol,
        file: "FileScope",
        around: Scope | None = None,
        extended: Callable[[], Type] | None = None,
    ) -> None:
        """`extended` gives what an anonymous class extends or implements."""
        self.header = GenericScope(symbol.type_parameters, file, around)
        super().__init__(file, self.header)
        self.symbol, self.variables, self._extended = symbol, self.header.variables, extended
        self.owner = around if isinstance(around, KnownType) and symbol.name else None
        self.qualified_name: str | None = None
        if around is None:
            self.qualified_name = f"{file.package}.{symbol.name}".removeprefix(".")
        elif self.owner and self.owner.qualified_name:
            self.qualified_name = f"{self.owner.qualified_name}.{symbol.name}"
        self._parents: tuple[Type, ...] | None = None
        self._ancestry: tuple[list[KnownType], bool] | None = None

    def __repr__(self) -> str:
        return self.qualified_name or self.symbol.name or "<anonymous>"

    @property
    def path(self) -> str | None:
        """None for the JDK's types, which have no comments, lines or names of parameters."""
        return self.file.path

    @property
    def is_interface(self) -> bool:
        return self.symbol.kind in (TypeKind.INTERFACE, TypeKind.ANNOTATION)

    @property
    def is_object(self) -> bool:
        return self.qualified_name == "java.lang.Object"

    @cached_property
    def types(self) -> dict[str, "KnownType"]:
        return {each.name: KnownType(each, self.file, self) for each in self.symbol.types}

    @cached_property
    def fields(self) -> dict[str, Field]:
        return {each.name: Field(each, self) for each in self.symbol.fields}

    @cached_property
    def methods(self) -> dict[str, list[Method]]:
        by_name = defaultdict(list)
        for each in self.symbol.methods:
            by_name[each.name].append(Method(each, self))
        return dict(by_name)

    @cached_property
    def constructors(self) -> list[Method]:
        return [Method(each, self) for each in self.symbol.constructors]

    @cached_property
    def lists_all_members(self) -> bool:
        """Whether its own methods, constructors and fields are all known. Lombok adds some."""
        return not (self.symbol.is_misread or self.file.has_lombok)

    @property
    def lineage(self) -> list["KnownType"]:
        """Itself and its known supertypes: nearest first, none before a subtype, Object last."""
        return self._traced()[0]

    @property
    def has_known_ancestry(self) -> bool:
        return self._traced()[1]

    @cached_property
    def knows_all_members(self) -> bool:
        return self.has_known_ancestry and all(each.lists_all_members for each in self.lineage)

    @property
    def superclass(self) -> "KnownType | None":
        first = self.parents[0] if self.parents else None
        return first.known if isinstance(first, Declared) and not self.is_interface else None

    @cached_property
    def superclasses(self) -> list["KnownType"]:
        """Itself and the classes that it extends, as far as they are known."""
        chain = {self: None}
        last = self
        while (above := last.superclass) and above not in chain:
            chain[last := above] = None
        return list(chain)

    @property
    def parents(self) -> tuple[Type, ...]:
        """Its superclass, or Object for an interface, then its interfaces. All are raw."""
        pending = self.file.world.pending_headers
        if self._parents is None:
            if self in pending:
                return ()  # an import of its own members has led back here
            if len(pending) > _MOST_PENDING_HEADERS:
                return (UNKNOWN,)
            pending.add(self)
            try:
                self._parents = self._read_parents(lambda each: self.header.type_named(each.name))
            finally:
                pending.remove(self)
        return self._parents

    @cached_property
    def supertypes(self) -> dict["KnownType", Declared]:
        """The lineage with its type arguments, in terms of this type's variables."""
        found = {self: self.as_type}
        for each in self.lineage:
            for parent in each._generic_parents if each in found else ():
                if isinstance(seen := seen_from(found[each], parent), Declared):
                    found.setdefault(seen.known, seen)
        return found

    @cached_property
    def as_type(self) -> Declared:
        return Declared(self, self.variables)

    def own_type(self, name: str) -> Type | None:
        if name not in self.types and (variable := self.header.own_type(name)):
            return variable
        found = self.member_type(name)
        return Declared(found) if found else None

    def member_type(self, name: str) -> "KnownType | None":
        return self.types.get(name) or self._inherited(lambda each: each.types.get(name))

    def field(self, name: str) -> Field | None:
        return self.fields.get(name) or self._inherited(lambda each: each.fields.get(name))

    def inherits(self, modifiers: frozenset[str], owner: "KnownType") -> bool:
        """Whether a member of a type in the lineage is accessible all the way down to this one."""
        if owner is self or "public" in modifiers or "protected" in modifiers:
            return True
        between = (each for each in self.lineage if owner in each.lineage)
        return "private" not in modifiers and all(
            each.file.package == owner.file.package for each in between
        )

    def _inherited(self, declared: Callable[["KnownType"], Inherited | None]) -> Inherited | None:
        hidden: set[KnownType] = set()
        for owner in self.lineage:
            if owner not in hidden and (member := declared(owner)) is not None:
                if self.inherits(member.symbol.modifiers, owner):
                    return member
                hidden.update(owner.lineage)
        return None

    @cached_property
    def _generic_parents(self) -> tuple[Type, ...]:
        return self._read_parents(self.header.resolve)

    def _read_parents(self, resolve: Callable[[TypeName], Type]) -> tuple[Type, ...]:
        symbol, world = self.symbol, self.file.world
        if self.is_object:
            return ()
        interfaces = [resolve(each) for each in symbol.interfaces]
        superclass = world.java_lang(_IMPLIED_SUPERCLASSES.get(symbol.kind, "Object"))
        if self._extended:
            extended = self._extended()
            if isinstance(extended, Declared) and extended.known.is_interface:
                return superclass, extended
            return (extended,)
        if symbol.superclass:
            superclass = resolve(symbol.superclass)
        elif symbol.kind is TypeKind.ENUM and isinstance(superclass, Declared):
            superclass = Declared(superclass.known, (self.as_type,))
        elif symbol.kind is TypeKind.ANNOTATION:
            interfaces.append(self.file.qualified_type("java.lang.annotation.Annotation"))
        return superclass, *interfaces

    def _traced(self) -> tuple[list["KnownType"], bool]:
        if self._ancestry is not None:
            return self._ancestry
        parents: dict[KnownType, list[KnownType]] = {}
        pending, is_known = [self], True
        while pending:
            if (each := pending.pop()) not in parents:
                direct = each.parents
                parents[each] = [one.known for one in direct if isinstance(one, Declared)]
                is_known &= len(parents[each]) == len(direct)
                pending += parents[each]
        lineage = _subtypes_first(self, parents)
        traced = lineage, is_known and len(lineage) == len(parents)
        if all(each._parents is not None for each in parents):
            self._ancestry = traced
        return traced


def _subtypes_first(start: KnownType, parents: dict[KnownType, list[KnownType]]) -> list[KnownType]:
    """Leaves out what lies in or above a cycle."""
    children = Counter(parent for each in parents.values() for parent in each)
    ordered, ready = [], deque([start])
    while ready:
        ordered.append(each := ready.popleft())
        for parent in parents[each]:
            children[parent] -= 1
            if not children[parent] and parent is not start:
                ready.append(parent)
    return ordered


def member_type(outer: Type, names: list[str]) -> Type:
    """Follows the rest of a dotted name."""
    for name in names:
        if isinstance(outer, Declared) and (found := outer.known.member_type(name)):
            outer = Declared(found)
        else:
            is_named = isinstance(outer, Unknown) and outer.is_named
            outer = Unknown(frozenset(f"{each}.{name}" for each in origins_of(outer)), is_named)
    return outer


def doubted(found: Type) -> Type:
    """What is left of a class that something unknown may hide."""
    if isinstance(found, Declared) or qualified_name_of(found):
        return Unknown(origins_of(found))
    return found
