"""Finds the scope at any offset of the live file, and the variable that a name means there."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, partial

from tree_sitter import Node

from hierarchynet.project.java_types import UNKNOWN, Declared, Type, Unknown
from hierarchynet.project.local_names import Local, LocalClass, LocalNames
from hierarchynet.project.notes import comments_of
from hierarchynet.project.reading import CONSTRUCTORS, METHODS, TYPE_KINDS, members_of, read_type
from hierarchynet.project.scopes import Field, KnownType, Method, Scope
from hierarchynet.project.symbols import Comments
from hierarchynet.project.type_names import read_type_name
from hierarchynet.project.world import FileScope
from hierarchynet.syntax.parsing import COMMENTS, text_of

_DEEPEST = 32  # classes within code within classes, which bounds the recursion over their scopes


class Code:
    """One member of a type: a callable, a field with its value, a constant or an initializer."""

    def __init__(self, node: Node, scope: KnownType | Method, depth: int) -> None:
        self.node, self.scope, self._depth = node, scope, depth
        self._bodies: dict[int, Body] = {}

    @cached_property
    def names(self) -> LocalNames:
        names = LocalNames(self.node)
        if self.node.type == "compact_constructor_declaration" and isinstance(self.scope, Method):
            for name, written in self.scope.symbol.parameters:
                names.variables[name].insert(0, Local(0, self.node.end_byte, written))
        return names

    @cached_property
    def named_classes(self) -> dict[str, list[LocalClass]]:
        by_name: dict[str, list[LocalClass]] = {}
        for each in self.names.classes:
            by_name.setdefault(text_of(each.node.child_by_field_name("name")), []).append(each)
        return by_name

    def class_around(self, offset: int) -> LocalClass | None:
        classes = self.names.classes
        position = bisect_right(classes, offset, key=lambda each: each.node.start_byte) - 1
        is_inside = position >= 0 and offset < classes[position].node.end_byte
        return classes[position] if is_inside else None

    def body_of(self, local: LocalClass) -> "Body | None":
        node = local.node
        if node.start_byte not in self._bodies and self._depth < _DEEPEST:
            around, siblings = Place(self, node.start_byte), local.holder.children
            is_anonymous = node.type == "class_body"
            comments = Comments() if is_anonymous else comments_of(siblings, siblings.index(node))
            extended: Callable[[], Type] = partial(around.created_type, local.holder)
            symbol = read_type(node, comments)
            known = KnownType(symbol, around.file, around, extended if is_anonymous else None)
            self._bodies[node.start_byte] = Body(members_of(node), known, self._depth + 1, node)
        return self._bodies.get(node.start_byte)


class Place(Scope):
    """An offset within a member's code."""

    def __init__(self, code: Code, offset: int) -> None:
        super().__init__(code.scope.file, code.scope)
        self.code, self.offset = code, offset

    def own_type(self, name: str) -> Type | None:
        for each in reversed(self.code.named_classes.get(name, ())):
            if each.node.start_byte <= self.offset < each.scope_end:
                body = self.code.body_of(each)
                return Declared(body.known) if body and body.known else UNKNOWN
        return None

    def local(self, name: str) -> Local | None:
        declared = self.code.names.variables.get(name, ())
        return next((e for e in reversed(declared) if e.start <= self.offset < e.end), None)

    def created_type(self, creation: Node) -> Type:
        """The class after `new`, or an enum constant's. `outer.new Inner()` is not followed."""
        if creation.type == "enum_constant":
            return next(self.enclosing_types()).as_type
        typed = creation.child_by_field_name("type")
        if typed is None or creation.children[0].type != "new":
            return UNKNOWN
        created = self.resolve(read_type_name(typed))
        if isinstance(created, Declared) and created.is_raw and typed.type == "generic_type":
            return Declared(created.known, (UNKNOWN,) * len(created.known.variables))  # a diamond
        return created


class Body:
    """The members of a type in the live file, or with no type, the file's top level."""

    def __init__(
        self, members: list[Node], known: KnownType | None, depth: int, node: Node
    ) -> None:
        self.known, self._depth, self.node = known, depth, node
        self._members = [each for each in members if each.is_named and each.type not in COMMENTS]
        self._entered: dict[int, Body | Code | None] = {}

    def member_around(self, offset: int, file: FileScope) -> "Body | Code | None":
        if (position := self._position(offset)) is None:
            return None
        if position not in self._entered:
            self._entered[position] = self._enter(self._members[position], file)
        return self._entered[position]

    def is_in_member(self, offset: int) -> bool:
        return self._position(offset) is not None

    def scope_outside_members(self, offset: int) -> Scope | None:
        """A type's header does not see its members, but a record's components do."""
        components = self.node.child_by_field_name("parameters")
        is_component = components and components.start_byte <= offset < components.end_byte
        is_header = _is_in_header(self.node, offset) and not is_component
        return self.known.header if self.known and is_header else self.known

    def _position(self, offset: int) -> int | None:
        position = bisect_right(self._members, offset, key=lambda each: each.start_byte) - 1
        return position if position >= 0 and offset < self._members[position].end_byte else None

    def _enter(self, node: Node, file: FileScope) -> "Body | Code | None":
        if node.type in TYPE_KINDS:
            types = self.known.types if self.known else file.types
            known = types.get(text_of(node.child_by_field_name("name")))
            is_its_own = known and known.symbol.line == _line_of_name(node)
            return Body(members_of(node), known, self._depth + 1, node) if is_its_own else None
        if self.known is None or node.is_error:
            return None
        return Code(node, self._callables.get(node.id, self.known), self._depth)

    @cached_property
    def _callables(self) -> dict[int, Method]:
        """Symbols are in the order of their nodes, with the implicit ones after them."""
        if self.known is None:
            return {}
        by_symbol = {id(m.symbol): m for each in self.known.methods.values() for m in each}
        methods = [by_symbol[id(each)] for each in self.known.symbol.methods]
        found: dict[int, Method] = {}
        for kinds, callables in ((METHODS, methods), (CONSTRUCTORS, self.known.constructors)):
            nodes = [each for each in self._members if each.type in kinds]
            if len(nodes) > len(callables):  # only those of one name were read
                names = self.known.methods
                nodes = [e for e in nodes if text_of(e.child_by_field_name("name")) in names]
            found.update(zip((each.id for each in nodes), callables, strict=False))
        return found


class Places:
    def __init__(self, root: Node, file: FileScope) -> None:
        self._file, self._top = file, Body(root.children, None, 0, root)

    def scope_at(self, offset: int) -> Scope | None:
        """Gives None in code that belongs to no known type, such as a misread one."""
        body = self._top
        while True:
            member = body.member_around(offset, self._file)
            if isinstance(member, Body):
                body = member
            elif member is None:
                return None if body.is_in_member(offset) else body.scope_outside_members(offset)
            elif _is_in_header(member.node, offset) and member.node.type in METHODS + CONSTRUCTORS:
                return member.scope
            elif (local := member.class_around(offset)) is None:
                return Place(member, offset)
            elif inner := member.body_of(local):
                body = inner
            else:
                return None

    def declared_by(self, node: Node) -> KnownType | None:
        """Takes a type's declaration, or an anonymous class's body."""
        body = node if node.type == "class_body" else node.child_by_field_name("body")
        scope = self.scope_at(body.start_byte) if body else None
        return scope if isinstance(scope, KnownType) else None


def variable_named(name: str, scope: Scope) -> tuple[Local, Place] | Field | Unknown | None:
    """Gives None if nothing known has the name, though an unknown supertype or import may."""
    may_be_hidden, pattern = False, None
    found: tuple[Local, Place] | Field | Unknown | None = None
    for each in scope.outwards():
        if isinstance(each, Place) and (local := each.local(name)):
            if local.is_sure:
                found = local, each
                break
            pattern = pattern or (local, each)
        elif isinstance(each, KnownType):
            if found := each.field(name):
                break
            may_be_hidden |= not each.knows_all_members
    found = found or _imported_field(name, scope.file)
    if found is None and pattern is None:
        return None
    return UNKNOWN if may_be_hidden or (found and pattern) else found or pattern


def _imported_field(name: str, file: FileScope) -> Field | Unknown | None:
    """A single import shadows those on demand."""
    single = file.static_owners(name)
    are_known = all(isinstance(e, Declared) and e.known.knows_all_members for e in single)
    for owner in [*single, *file.static_owners(None)] if are_known else single:
        if isinstance(owner, Declared) and (field := owner.known.field(name)):
            modifiers = field.symbol.modifiers
            if "static" in modifiers and file.can_import(modifiers, field.owner):
                return field
    return None if are_known else UNKNOWN


def _is_in_header(declaration: Node, offset: int) -> bool:
    if declaration.type == "class_body":
        return False
    body = declaration.child_by_field_name("body")
    return body is None or offset < body.start_byte


def _line_of_name(node: Node) -> int:
    return (node.child_by_field_name("name") or node).start_point.row + 1
