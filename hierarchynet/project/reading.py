"""Reads the symbols of a file, or of one type, from its syntax tree."""

from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from hierarchynet.javadoc.triple_slashes import MarkdownRule
from hierarchynet.project.implicit_members import with_implicit_members
from hierarchynet.project.notes import comments_of, notes_beside_declarators
from hierarchynet.project.symbols import (
    CallableSymbol,
    Comments,
    FieldKind,
    FieldSymbol,
    FileSymbols,
    Import,
    Parameter,
    TypeKind,
    TypeName,
    TypeSymbol,
)
from hierarchynet.project.type_names import (
    TYPE_NODES,
    child_of,
    dimensions_of,
    dotted_name,
    read_type_name,
    read_type_parameters,
    type_names_in,
)
from hierarchynet.syntax.parsing import text_of, unqualified

TYPE_KINDS = {
    "class_declaration": TypeKind.CLASS,
    "interface_declaration": TypeKind.INTERFACE,
    "enum_declaration": TypeKind.ENUM,
    "record_declaration": TypeKind.RECORD,
    "annotation_type_declaration": TypeKind.ANNOTATION,
}
METHODS = ("method_declaration", "annotation_type_element_declaration")
CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
FIELDS = ("field_declaration", "constant_declaration")
_DEEPEST = 32  # types nested deeper are left out, which bounds the recursion
_CONSTANT = ("public", "static", "final")


def read_file(
    root: Node, rule: MarkdownRule = MarkdownRule.SENTENCES, only: str = ""
) -> FileSymbols:
    """With `only`, classes and interfaces lack their methods of any other name."""
    imports, types = [], []
    children = root.children
    for position, node in enumerate(children):
        if node.type in TYPE_KINDS:
            types.append(
                read_type(node, comments_of(children, position, rule), rule=rule, only=only)
            )
        elif node.type == "import_declaration" and not _is_left_out(node):
            parts = [each.type for each in node.children]
            imports.append(Import(_name_in(node), "static" in parts, "asterisk" in parts))
    return FileSymbols(read_package(root), tuple(imports), tuple(types))


def read_package(root: Node) -> str:
    declaration = child_of(root, "package_declaration")
    return _name_in(declaration) if declaration else ""


def read_type(
    node: Node,
    comments: Comments,
    implied: tuple[str, ...] = (),
    depth: int = 0,
    rule: MarkdownRule = MarkdownRule.SENTENCES,
    only: str = "",
) -> TypeSymbol:
    """Takes a type's declaration, or the body of an anonymous class."""
    kind, name = TYPE_KINDS.get(node.type, TypeKind.CLASS), node.child_by_field_name("name")
    in_interface = kind in (TypeKind.INTERFACE, TypeKind.ANNOTATION)
    header = node.children if name else []
    is_misread = any(each.has_error for each in header[:-1]) or depth == _DEEPEST
    types, fields, methods, constructors = [], list(_components(node, rule)), [], []
    members = members_of(node)
    takes_all = not only or kind not in (TypeKind.CLASS, TypeKind.INTERFACE)
    for position, member in enumerate(members):
        syntax = member.type
        if syntax in METHODS:
            if takes_all or text_of(member.child_by_field_name("name")) == only:
                methods.append(_callable(member, comments_of(members, position, rule), kind))
        elif syntax in FIELDS:
            fields += _fields(member, comments_of(members, position, rule), in_interface)
        elif syntax in CONSTRUCTORS:
            constructors.append(_callable(member, comments_of(members, position, rule), kind, node))
        elif syntax == "enum_constant":
            fields.append(
                _enum_constant(member, comments_of(members, position, rule), text_of(name))
            )
        elif syntax in TYPE_KINDS and depth < _DEEPEST:
            inner: tuple[str, ...] = ("public", "static") if in_interface else ()
            inner += () if syntax == "class_declaration" else ("static",)
            types.append(
                read_type(
                    member, comments_of(members, position, rule), inner, depth + 1, rule, only
                )
            )
        elif syntax == "ERROR":
            is_misread = True
    superclass = type_names_in(node.child_by_field_name("superclass"))
    interfaces = [
        child_of(each, "type_list")
        for each in header
        if each.type in ("super_interfaces", "extends_interfaces")
    ]
    symbol = TypeSymbol(
        text_of(name),
        _line(name or node),
        _modifiers(node, implied),
        comments,
        kind,
        read_type_parameters(node),
        superclass[0] if superclass else None,
        type_names_in(interfaces[0]) if interfaces else (),
        tuple(types),
        tuple(fields),
        tuple(methods),
        tuple(constructors),
        is_misread,
    )
    return with_implicit_members(symbol, _is_varargs(parameter_nodes(node)))


def members_of(node: Node) -> list[Node]:
    """Returns all in a type's body in source order, with comments and punctuation."""
    body = node if node.type == "class_body" else node.child_by_field_name("body")
    children = body.children if body else []
    if node.type != "enum_declaration":
        return children
    return [
        each
        for child in children
        for each in (child.children if child.type == "enum_body_declarations" else [child])
    ]


def parameter_nodes(declaration: Node) -> list[Node]:
    listed = declaration.child_by_field_name("parameters")
    children = listed.named_children if listed else ()
    return [each for each in children if each.type in ("formal_parameter", "spread_parameter")]


def read_parameter(node: Node) -> Parameter:
    """Also takes any other node that has a type and a name."""
    if node.type == "spread_parameter":
        element = next((each for each in node.children if each.type in TYPE_NODES), None)
        declarator = child_of(node, "variable_declarator") or node
        name, written = declarator.child_by_field_name("name"), read_type_name(element).as_array()
    else:
        name, written = node.child_by_field_name("name"), _declared_type(node)
    return Parameter(text_of(name), written)


def _callable(
    node: Node, comments: Comments, owner_kind: TypeKind, constructed: Node | None = None
) -> CallableSymbol:
    is_compact = node.type == "compact_constructor_declaration"
    header = constructed if constructed and is_compact else node
    parameters, listed = parameter_nodes(header), header.child_by_field_name("parameters")
    modifiers, name = _modifiers(node), node.child_by_field_name("name")
    if owner_kind in (TypeKind.INTERFACE, TypeKind.ANNOTATION) and "private" not in modifiers:
        is_abstract = modifiers.isdisjoint(("default", "static"))
        modifiers = _modifiers(node, ("public", "abstract") if is_abstract else ("public",))
    elif owner_kind is TypeKind.ENUM and constructed:
        modifiers = _modifiers(node, ("private",))
    return CallableSymbol(
        text_of(name),
        _line(name or node),
        modifiers,
        comments,
        None if constructed else _declared_type(node),
        tuple([read_parameter(each) for each in parameters]),
        _is_varargs(parameters),
        read_type_parameters(node),
        type_names_in(child_of(node, "throws")),
        is_misread=listed is not None and listed.has_error,
    )


def _fields(node: Node, comments: Comments, in_interface: bool) -> Iterator[FieldSymbol]:
    modifiers = _modifiers(node, _CONSTANT if in_interface else ())
    written = read_type_name(node.child_by_field_name("type"))
    declarators = node.children_by_field_name("declarator")
    owned = [comments]
    if len(declarators) != 1:  # the note above may be about any one of them
        notes = notes_beside_declarators(node, comments.note_beside)
        owned = [Comments(comments.doc, None, note) for note in notes]
    for each, own in zip(declarators, owned, strict=False):
        name, full = (
            text_of(each.child_by_field_name("name")),
            written.as_array(dimensions_of(each)),
        )
        yield FieldSymbol(name, _line(each), modifiers, own, FieldKind.FIELD, full)


def _enum_constant(node: Node, comments: Comments, enum: str) -> FieldSymbol:
    name, modifiers = node.child_by_field_name("name"), _modifiers(node, _CONSTANT)
    kind = FieldKind.ENUM_CONSTANT
    return FieldSymbol(
        text_of(name), _line(name or node), modifiers, comments, kind, TypeName(enum)
    )


def _components(record: Node, rule: MarkdownRule) -> Iterator[FieldSymbol]:
    listed = record.child_by_field_name("parameters")
    children = listed.children if listed else []
    for position, node in enumerate(children):
        if node.type in ("formal_parameter", "spread_parameter"):
            (name, written), comments = read_parameter(node), comments_of(children, position, rule)
            modifiers, line = _modifiers(node, ("private", "final")), node.end_point.row + 1
            yield FieldSymbol(name, line, modifiers, comments, FieldKind.RECORD_COMPONENT, written)


def _declared_type(node: Node) -> TypeName:
    written = read_type_name(node.child_by_field_name("type"))
    has_brackets = node.child_by_field_name("dimensions") is not None
    return written.as_array(dimensions_of(node)) if has_brackets else written


def _is_varargs(parameters: list[Node]) -> bool:
    return bool(parameters) and parameters[-1].type == "spread_parameter"


def _modifiers(node: Node, implied: tuple[str, ...] = ()) -> frozenset[str]:
    first = node.child(0) if node.child_count else None
    if first is not None and first.type == "modifiers":
        for each in first.children:
            if not each.is_named:
                implied += (each.type,)
            elif name := each.child_by_field_name("name"):
                implied += ("@" + unqualified(text_of(name)),)
    return _shared_set(implied)


@lru_cache(maxsize=1024)
def _shared_set(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(words)


def _is_left_out(declaration: Node) -> bool:
    """An import that is half typed, or a module's, which every other import shadows."""
    return declaration.has_error or text_of(declaration).split()[1:2] == ["module"]


def _name_in(node: Node) -> str:
    return "".join([dotted_name(each) for each in node.named_children])


def _line(node: Node) -> int:
    return node.start_point.row + 1
