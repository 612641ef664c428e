"""Writes the summary and the tags of any declaration that is no method or constructor."""

from collections.abc import Sequence

from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import (
    Declaration,
    EnumConstant,
    ModuleDeclaration,
    PackageDeclaration,
    TypeDeclaration,
)
from hierarchynet.syntax.parsing import text_of
from hierarchynet.writing.declarations.enum_constants import describe_constant
from hierarchynet.writing.declarations.fields import describe_field, describe_fields
from hierarchynet.writing.declarations.owners import Owner, owner_at
from hierarchynet.writing.declarations.packages import describe_module, describe_package
from hierarchynet.writing.declarations.phrases import code
from hierarchynet.writing.declarations.surfaces import Surface
from hierarchynet.writing.declarations.type_parameters import describe_type_parameter
from hierarchynet.writing.declarations.types import describe_type
from hierarchynet.writing.declarations.variables import Variable
from hierarchynet.writing.notes import capitalized
from hierarchynet.writing.summarizer import Description


def describe_declaration(
    document: ProjectDocument,
    declaration: Declaration,
    tags: Sequence[Tag],
    quotes_people: bool = True,
) -> Description:
    owner = owner_at(document, declaration.first_node)
    owner = owner.by_code_alone if owner and not quotes_people else owner
    lines = [(tag, _tag_line(document, owner, tag.name)) for tag in tags]
    return Description(capitalized(_summary(document, declaration, owner)) + ".", lines)


def _summary(document: ProjectDocument, declaration: Declaration, owner: Owner | None) -> str:
    name, node = declaration.name, declaration.first_node
    if isinstance(declaration, PackageDeclaration):
        return describe_package(name, document.view.package_types())
    if isinstance(declaration, ModuleDeclaration):
        return describe_module(name, node)
    if owner and isinstance(declaration, TypeDeclaration):
        return describe_type(Surface(owner, document.view))
    if owner and isinstance(declaration, EnumConstant) and name in owner.fields:
        return describe_constant(node, owner.fields[name], owner)
    fields = _fields(declaration, owner) if owner else []
    if not fields:  # a syntax error has torn it from its type
        return (
            f"the {code(name)} {'constant' if isinstance(declaration, EnumConstant) else 'field'}"
        )
    return describe_fields(fields) if len(fields) > 1 else describe_field(fields[0])


def _fields(declaration: Declaration, owner: Owner) -> list[Variable]:
    return [
        Variable(symbol, owner, each.child_by_field_name("value"))
        for each in declaration.body
        if (symbol := owner.fields.get(text_of(each.child_by_field_name("name"))))
    ]


def _tag_line(document: ProjectDocument, owner: Owner | None, name: str) -> str:
    for parameter in owner.symbol.type_parameters if owner else ():
        if owner and name == f"<{parameter.name}>":
            return describe_type_parameter(parameter, Surface(owner, document.view))
    if owner and name in owner.fields:
        return describe_field(Variable(owner.fields[name], owner))
    return f"the {code(name.strip('<>'))} parameter"
