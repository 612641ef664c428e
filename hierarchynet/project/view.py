"""Answers what the names in one file refer to. None always means that source does not show it."""

from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.javadoc.triple_slashes import MarkdownRule
from hierarchynet.project.expressions import CALLS, Expressions
from hierarchynet.project.index import FilePath, ProjectIndex
from hierarchynet.project.java_types import (
    UNKNOWN,
    Declared,
    Type,
    Unknown,
    erasure,
    qualified_name_of,
)
from hierarchynet.project.overloads import Call
from hierarchynet.project.overrides import Overridden, overridden_by
from hierarchynet.project.places import Places
from hierarchynet.project.reading import CONSTRUCTORS, METHODS, read_file
from hierarchynet.project.scopes import Field, KnownType, Method, Scope
from hierarchynet.project.subtyping import any_of, is_subtype
from hierarchynet.project.symbols import TypeKind, TypeName, TypeSymbol
from hierarchynet.project.world import World
from hierarchynet.syntax.parsing import ancestors, text_of

# A name directly within these is not the use of a variable.
_NOT_VARIABLES = frozenset(
    "inferred_parameters labeled_statement break_statement continue_statement type_pattern "
    "record_pattern record_pattern_component scoped_identifier".split()
)


class ExceptionType(NamedTuple):
    """An imported class has its qualified name even if nothing else is known of it."""

    qualified_name: str | None
    is_checked: bool | None
    type: Type

    def is_subtype_of(self, other: "ExceptionType") -> bool | None:
        """A type is a subtype of itself."""
        return is_subtype(self.type, other.type)


class FileView:
    """One version of a file, for one thread. Its tree wins over what the index has for its path.

    It keeps what it has learnt of other files, so make a new one when that no longer holds.
    """

    def __init__(
        self,
        root: Node,
        index: ProjectIndex | None = None,
        path: FilePath = "",
        rule: MarkdownRule = MarkdownRule.SENTENCES,
        only: str = "",
    ) -> None:
        """With `only`, it just tells what methods of that name override, and reads no others."""
        index = index or ProjectIndex.of()
        self._index, self._sources = index, dict[str, bytes]()
        self.symbols = read_file(root, rule, only)
        self.only = only
        self._world = World(index, index.spell(path), self.symbols)
        self._places = Places(root, self._world.live)
        self._expressions = Expressions(self._places)

    def is_current(self) -> bool:
        """Whether all that it has learnt of other files still holds. Any thread may ask."""
        sources = self._sources.copy().items()
        return self._world.is_current() and all(self._index.source(p) == s for p, s in sources)

    def declared_type(self, declaration: Node) -> KnownType | None:
        """Takes a type's declaration, or the `class_body` of an anonymous class or a constant."""
        return self._places.declared_by(declaration)

    def package_types(self) -> list[TypeSymbol]:
        """The top-level types of this file's package that are in its folder."""
        return self._world.package_types()

    def declared_method(self, declaration: Node) -> Method | None:
        """Takes the declaration of a method, a constructor or an annotation's element."""
        is_callable = declaration.type in METHODS + CONSTRUCTORS
        scope = self._places.scope_at(declaration.start_byte) if is_callable else None
        return scope if isinstance(scope, Method) else None

    def overridden(self, declaration: Node) -> Overridden:
        method = self.declared_method(declaration)
        return overridden_by(method) if method else Overridden((), is_complete=False)

    def type_named(self, name: str, at: Node | Scope) -> KnownType | None:
        """A type variable gives None. `at` may also be a `Method` or `KnownType` of any file."""
        found = self._resolve(name, at)
        return found.known if isinstance(found, Declared) else None

    def qualified_name(self, name: str, at: Node | Scope) -> str | None:
        """Also knows that of a class which is imported from a library."""
        return qualified_name_of(self._resolve(name, at))

    def exception(self, name: str, at: Node | Scope) -> ExceptionType:
        """A type variable is checked if its bound is: that is how its own code must treat it."""
        found, java_lang = self._resolve(name, at), self._world.java_lang
        bound = erasure(found)
        is_unchecked = any_of(
            is_subtype(bound, java_lang(e)) for e in ("RuntimeException", "Error")
        )
        is_throwable = isinstance(bound, Declared) and is_subtype(bound, java_lang("Throwable"))
        is_checked = not is_unchecked if is_throwable else None
        return ExceptionType(qualified_name_of(found), is_checked, found)

    def call(self, node: Node) -> Call | None:
        """Takes a method call, a `new`, a `this(…)` or `super(…)`, or an enum constant.

        The callee is the declaration that the compiler picks, which a subclass may override.
        """
        return self._expressions.meaning_of(node).call if node.type in CALLS else None

    def source_of(self, method: Method) -> bytes:
        """That of the file that declares it. Empty for the JDK, and for this file itself."""
        file = method.owner.file
        if not file.path or file is self._world.live:
            return b""
        if file.path not in self._sources:
            self._sources[file.path] = self._index.source(file.path)
        return self._sources[file.path]

    def field(self, node: Node) -> Field | None:
        """Takes an identifier or a field access. A local or a declared name gives None."""
        parent = node.parent if node.type == "identifier" else None
        if parent is not None and parent.child_by_field_name("field") == node:
            node = parent
        elif parent is not None and parent.type == "switch_label":
            return self._case_constant(node)
        elif parent is not None and not _is_use(node, parent):
            return None
        return self._expressions.meaning_of(node).field

    def class_of(self, expression: Node) -> KnownType | None:
        """The class of an expression's static type."""
        meaning = self._expressions.meaning_of(expression)
        found = UNKNOWN if meaning.is_type else erasure(meaning.type)
        return found.known if isinstance(found, Declared) else None

    def _case_constant(self, label: Node) -> Field | None:
        """An enum's constant needs no import after `case`."""
        switch = next((e for e in ancestors(label) if e.type == "switch_expression"), label)
        selector = self._expressions.meaning_of(switch.child_by_field_name("condition") or label)
        selected = erasure(selector.type)
        if isinstance(selected, Declared) and selected.known.symbol.kind is TypeKind.ENUM:
            return selected.known.field(text_of(label))
        return None if isinstance(selected, Unknown) else self._expressions.meaning_of(label).field

    def _resolve(self, name: str, at: Node | Scope) -> Type:
        scope = self._places.scope_at(at.start_byte) if isinstance(at, Node) else at
        return scope.resolve(TypeName(name)) if scope else UNKNOWN


def _is_use(name: Node, parent: Node) -> bool:
    if parent.type == "method_reference":
        return name == parent.children[0]
    roles = (parent.child_by_field_name(each) for each in ("name", "key", "parameters"))
    return parent.type not in _NOT_VARIABLES and name not in roles
