"""Describes an annotation type by its targets, its retention and its elements."""

from tree_sitter import Node

from hierarchynet.project.type_names import child_of
from hierarchynet.syntax.parsing import leaves, text_of, unqualified
from hierarchynet.writing.declarations.phrases import introduced, joined
from hierarchynet.writing.declarations.surfaces import Surface

_TARGETS = {
    "TYPE": "types", "FIELD": "fields", "METHOD": "methods", "PARAMETER": "parameters",
    "CONSTRUCTOR": "constructors", "LOCAL_VARIABLE": "local variables", "PACKAGE": "packages",
    "ANNOTATION_TYPE": "annotation types", "TYPE_PARAMETER": "type parameters",
    "TYPE_USE": "uses of types", "MODULE": "modules", "RECORD_COMPONENT": "record components",
}  # fmt: skip
_RETENTIONS = {"RUNTIME": "at run time", "CLASS": "in class files", "SOURCE": "only in source"}


def describe_annotation(surface: Surface) -> str:
    node, elements = surface.owner.node, surface.method_names
    targets = _chosen(node, "Target", _TARGETS)
    line = "an annotation" if elements or surface.symbol.methods else "a marker annotation"
    line += f" for {joined(targets)}" if targets else ""
    line += f", with {introduced('element', elements)}" if elements else ""
    return line + "".join(f", kept {each}" for each in _chosen(node, "Retention", _RETENTIONS))


def _chosen(declaration: Node, annotation: str, meanings: dict[str, str]) -> list[str]:
    modifiers = child_of(declaration, "modifiers")
    for each in modifiers.named_children if modifiers else ():
        if unqualified(text_of(each.child_by_field_name("name"))) == annotation:
            return [meanings[word] for word in map(text_of, leaves(each)) if word in meanings]
    return []
