"""Describes an enum's constant by its arguments."""

from tree_sitter import Node

from hierarchynet.project.symbols import FieldSymbol
from hierarchynet.writing.declarations.owners import Owner, access_of
from hierarchynet.writing.declarations.phrases import MOST_LISTED, code, is_plural, joined
from hierarchynet.writing.declarations.uses import arguments_of
from hierarchynet.writing.declarations.values import shown
from hierarchynet.writing.declarations.word_lists import NOUNS
from hierarchynet.writing.declarations.written import (
    note_on_field,
    noted_phrase,
    stands_alone,
    with_remark,
)
from hierarchynet.writing.notes import Form


def describe_constant(node: Node, constant: FieldSymbol, enum: Owner) -> str:
    if noun := noun_of_constants(enum):
        subject = f"the {code(constant.name)} {noun}"
    else:
        subject = f"the {code(constant.name)} constant of {code(enum.symbol.name)}"
    note = note_on_field(constant, enum)
    if note and note.form is Form.QUALIFIER:
        return f"{subject}, {note.phrase}"
    if note and stands_alone(note, constant.name, has_value=bool(arguments_of(node))):
        return noted_phrase(note)
    if constant.name == "INSTANCE" and enum.constants == [constant.name]:
        return f"the only instance of {code(enum.symbol.name)}"
    settings = _settings(arguments_of(node), constant, enum)
    subject = with_remark(subject, note)
    return f"{subject}, with {joined(settings[:MOST_LISTED])}" if settings else subject


def noun_of_constants(enum: Owner) -> str | None:
    """What each constant is, if the enum's name says so."""
    noun = enum.names.type_noun(enum.symbol.name.removesuffix("Enum")) or ""
    is_kind = noun.rpartition(" ")[2] in NOUNS or (" " in noun and not is_plural(noun))
    return noun if is_kind else None


def _settings(arguments: list[Node], constant: FieldSymbol, enum: Owner) -> list[str]:
    """The arguments that can be shown, each after the name of its parameter."""
    fitting = [
        each
        for each in enum.symbol.constructors
        if len(each.parameters) == len(arguments) or each.is_varargs
    ]
    if len(fitting) != 1:
        return []
    parameters = fitting[0].parameters[: -1 if fitting[0].is_varargs else None]
    settings, access = [], access_of(constant.modifiers)
    for (name, _), argument in zip(parameters, arguments, strict=False):
        value = shown(argument, name, constant.name, enum.symbol.name)
        if not value or value == "`null`" or not enum.shows_all_names(argument, access):
            continue
        noun = enum.names.noun(name) if value[0] == "`" else None
        is_plain = noun and value not in ("`true`", "`false`")
        settings.append(f"the {noun} {value}" if is_plain else f"{code(name)} set to {value}")
    return settings
