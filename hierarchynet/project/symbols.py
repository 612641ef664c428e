"""What a file declares, as plain data: names are as they are written, and no tree is kept."""

from enum import StrEnum
from typing import NamedTuple


class TypeName(NamedTuple):
    """A type as it is written, without annotations. Its name is empty if it cannot be read.

    A wildcard is named `?`, `? extends` or `? super`, and its bound is its one argument.
    """

    name: str
    arguments: tuple["TypeName", ...] = ()
    dimensions: int = 0

    def __str__(self) -> str:
        arguments = ", ".join(map(str, self.arguments))
        if self.name.startswith("?"):
            return f"{self.name} {arguments}".rstrip()
        return self.name + (f"<{arguments}>" if arguments else "") + "[]" * self.dimensions

    def as_array(self, dimensions: int = 1) -> "TypeName":
        return self._replace(dimensions=self.dimensions + dimensions) if dimensions else self


class TypeParameter(NamedTuple):
    name: str
    bounds: tuple[TypeName, ...] = ()


class Parameter(NamedTuple):
    """The type of a variable-arity parameter is its array type."""

    name: str
    type: TypeName


class Comments(NamedTuple):
    """A doc comment with its delimiters, and plain `//` notes without their slashes."""

    doc: str | None = None
    note_above: str | None = None
    note_beside: str | None = None


class TypeKind(StrEnum):
    CLASS = "class"
    INTERFACE = "interface"
    ENUM = "enum"
    RECORD = "record"
    ANNOTATION = "annotation"


class FieldKind(StrEnum):
    FIELD = "field"
    ENUM_CONSTANT = "enum constant"
    RECORD_COMPONENT = "record component"


class FieldSymbol(NamedTuple):
    """As in every symbol, `line` is that of the name and counts from 1.

    `modifiers` include those that Java implies, and annotations by simple name, as `@Override`.
    """

    name: str
    line: int
    modifiers: frozenset[str]
    comments: Comments
    kind: FieldKind
    type: TypeName


class CallableSymbol(NamedTuple):
    """A method, an annotation's element, or a constructor, which has no result."""

    name: str
    line: int
    modifiers: frozenset[str]
    comments: Comments = Comments()
    result: TypeName | None = None
    parameters: tuple[Parameter, ...] = ()
    is_varargs: bool = False
    type_parameters: tuple[TypeParameter, ...] = ()
    throws: tuple[TypeName, ...] = ()
    is_implicit: bool = False  # Java declares it, and `line` is that of its type or component
    is_misread: bool = False  # its parameters have a syntax error, so some may be missing


class TypeSymbol(NamedTuple):
    """An anonymous class has an empty name. What an interface extends is in `interfaces`."""

    name: str
    line: int
    modifiers: frozenset[str]
    comments: Comments
    kind: TypeKind
    type_parameters: tuple[TypeParameter, ...]
    superclass: TypeName | None
    interfaces: tuple[TypeName, ...]
    types: tuple["TypeSymbol", ...]
    fields: tuple[FieldSymbol, ...]
    methods: tuple[CallableSymbol, ...]
    constructors: tuple[CallableSymbol, ...]
    is_misread: bool  # a syntax error may have swallowed members


class Import(NamedTuple):
    """The name of an on-demand import lacks its `.*`."""

    name: str
    is_static: bool
    is_on_demand: bool


class FileSymbols(NamedTuple):
    package: str = ""
    imports: tuple[Import, ...] = ()
    types: tuple[TypeSymbol, ...] = ()

    def declares(self, package: str, name: str) -> bool:
        return self.package == package and any(each.name == name for each in self.types)
