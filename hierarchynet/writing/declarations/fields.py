"""Describes a field: what it is, and then the one most telling thing that the code does with it."""

import re
from collections.abc import Sequence

from hierarchynet.project.symbols import FieldKind
from hierarchynet.syntax.parsing import text_of
from hierarchynet.text.words import split_identifier
from hierarchynet.writing.declarations import word_lists as english
from hierarchynet.writing.declarations.containers import a_container, container_of
from hierarchynet.writing.declarations.flags import is_flag, whether
from hierarchynet.writing.declarations.idioms import idiom
from hierarchynet.writing.declarations.phrases import (
    MOST_LISTED,
    code,
    is_noun_phrase,
    is_plural,
    joined,
    kind_of,
    some_of,
)
from hierarchynet.writing.declarations.uses import How
from hierarchynet.writing.declarations.variables import Variable
from hierarchynet.writing.declarations.written import (
    accessors_words,
    note_on_field,
    noted_phrase,
    stands_alone,
    with_remark,
)
from hierarchynet.writing.notes import Form

_MOST_NAMED = 6  # of the fields that one declaration has
_LINK = re.compile(" (?:of|for|by|per) ")
_CONTAINER_WORDS = english.words("list set map queue array collection deque stack")
_LABELS = {
    "attribute": "the attribute name", "element": "the element name", "header": "the header name",
    "parameter": "the parameter name", "property": "the property name", "key": "the key",
}  # fmt: skip
_SETTING = re.compile(r'"[a-z]\w*(?:[._][a-zA-Z][\w-]*)+"')
_NAMINGS = english.words("attribute file host key name namespace parameter path prefix property")
_NUMBER = re.compile("int|long|short|float|double|(?:Atomic)?(?:Integer|Long)|Short|Float|Double")
_NUMBERS = english.words("code id mask flag number value")
_PLAIN_TYPES = english.words("String Object Integer Long Double Float Short Byte Character Boolean")


def describe_field(field: Variable) -> str:
    note = note_on_field(field.symbol, field.owner)
    if note and note.form is Form.QUALIFIER:
        return f"{(is_flag(field) and whether(field)) or _subject(field)}, {note.phrase}"
    if note and stands_alone(note, field.name, has_value=field.value is not None):
        return noted_phrase(note)
    return with_remark(_without_note(field), note)


def _without_note(field: Variable) -> str:
    known = f"{field.name} {' '.join(field.words)} {field.type} {field.owner.symbol.name}"
    uses = field.uses if field.owner.quotes_people else {}
    if written := accessors_words(uses, known, not field.is_changed):
        return written
    if found := idiom(field):
        return found
    if field.is_static and field.is_final:
        return _constant(field)
    if is_flag(field) and (question := whether(field)):
        return question + _flag_ending(field)
    return _variable(field)


def describe_fields(fields: Sequence[Variable]) -> str:
    """For those that are declared together, as in `int x, y;`."""
    first = fields[0]
    nouns = [None if is_flag(each) else _noun(each) for each in fields[:_MOST_NAMED]]
    notes = [note_on_field(each.symbol, each.owner) for each in fields[:_MOST_NAMED]]
    more = [f"{len(fields) - _MOST_NAMED} more"] if len(fields) > _MOST_NAMED else []
    if all(nouns) and len(set(nouns)) == len(nouns) and not _LINK.search(" ".join(map(str, nouns))):
        listed = joined([*map(with_remark, map(str, nouns), notes), *more])
    else:
        kind = "flag" if is_flag(first) else kind_of(first.type) or "value"
        kind = kind if all(each.type == first.type for each in fields) else "field"
        names = joined([*map(with_remark, (code(each.name) for each in fields), notes), *more])
        listed = f"{'matrices' if kind == 'matrix' else kind + 's'} {names}"
    return f"the {listed}{_belonging(first)}"


def _noun(field: Variable) -> str | None:
    """Its name in words, or its type's if the name only abbreviates that."""
    names = field.owner.names
    if field.type.name in ("Random", "SecureRandom") and field.words[-1:] in (["random"], ["rand"]):
        return "random number generator"
    of_type = None if field.type.dimensions else names.type_noun(field.type.name)
    if of_type and field.type.name[0].isupper() and _abbreviates(field.name, field.type.name):
        return of_type
    return names.noun(field.name)


def _abbreviates(name: str, type_name: str) -> bool:
    words = split_identifier(type_name)
    is_word = name in english.NOUNS | english.SHORT_WORDS or name == words[-1]
    is_start = len(name) < 5 and words[-1].startswith(name) and not is_word
    is_initials = name == "".join(word[0] for word in words)
    return (is_start or is_initials) and type_name not in _PLAIN_TYPES


def _unit(field: Variable) -> tuple[str, str] | None:
    """The quantity and the unit that a name such as `timeoutMillis` gives."""
    *quantity, last = field.words or [""]
    quantity = quantity[:-1] if quantity[-1:] == ["in"] else quantity
    unit = english.UNITS.get(last) or (last if field.words[-2:] == ["in", "bytes"] else None)
    is_measure = is_noun_phrase(quantity) and quantity[-1] in english.MEASURES
    return (
        (" ".join(quantity), unit)
        if unit and is_measure and _NUMBER.fullmatch(str(field.type))
        else None
    )


def _subject(field: Variable) -> str:
    if is_flag(field):
        return f"the {code(field.name)} flag"
    if noun := _noun(field):
        return f"the {noun}"
    if kind := kind_of(field.type):
        return f"the {code(field.name)} {kind}"
    is_class = field.type.name[:1].isupper() and field.type.name not in _PLAIN_TYPES
    of_type = field.owner.names.type_noun(field.type.name) if is_class else None
    head = of_type.rpartition(" ")[2] if of_type else ""
    is_wrapper = field.type.name.startswith("Atomic")
    return f"the {code(field.name)} {head if head in english.NOUNS and not is_wrapper else 'value'}"


def _belonging(field: Variable) -> str:
    if field.is_static:
        return ""
    return f" {'held by' if field.owner.is_agent else 'of'} {field.owner.this}"


def _variable(field: Variable) -> str:
    subject, contents = _subject(field), container_of(field.type)
    if unit := _unit(field):
        return f"the {unit[0]}{_belonging(field)}, in {unit[1]}"
    if contents and (not _noun(field) or {*field.words} <= _CONTAINER_WORDS):
        return f"the {code(field.name)} {contents}{_ending(field)}"
    # "The parser of this parser" and "the number of rows of this table" read badly.
    is_echo = subject.rpartition(" ")[2] == field.owner.this.rpartition(" ")[2]
    if is_echo and not field.is_static:
        subject += f" held by {field.owner.this}"
    elif not _LINK.search(subject):
        subject += _belonging(field)
    if contents and not _names_its_elements(field):
        return f"{subject}, as {a_container(contents)}"
    return subject + _ending(field)


def _names_its_elements(field: Variable) -> bool:
    """As in `List<Chat> openChats`."""
    parts = field.type.arguments or (field.type,)
    element = split_identifier(str(parts[0]))[-1:]
    return len(parts) == 1 and bool(element) and element[0][:-1] in field.words[-1].lower()


def _ending(field: Variable) -> str:
    if field.symbol.kind is FieldKind.RECORD_COMPONENT:
        return ""
    value = field.shown_value
    if value and field.is_final:
        return f", which is always {value}"
    if value and value not in ("`null`", "`0`", "`false`") and field.keeps_first_value:
        return f", initially {value}"
    if methods := field.methods(How.INCREMENTS):
        return _done("incremented", methods)
    if container_of(field.type) and (methods := field.methods(How.ADDS)):
        return _done("filled", methods)
    stores, assignments = field.uses.get(How.STORES, []), field.uses.get(How.ASSIGNS, [])
    if stores and len(stores) == len(assignments) and not field.is_changed:
        return ", as given to the constructor" if field.is_final else ", set by the constructor"
    if methods := field.methods(How.ASSIGNS):
        return _done("set", methods, any(use.member.is_constructor for use in assignments))
    if getters := field.methods(How.GETS):
        return f", as returned by {code(getters[0])}"
    return _done("used", field.methods(How.READS))


def _done(verb: str, methods: list[str], by_constructor: bool = False) -> str:
    if len(methods) > MOST_LISTED:
        return f", {verb} by methods such as {some_of(methods[:2])}"
    doers = ["the constructor"] * by_constructor + [code(each) for each in methods]
    return f", {verb} by {joined(doers)}" if methods else ""


def _flag_ending(field: Variable) -> str:
    if field.shown_value == "`true`" and not field.is_final and field.keeps_first_value:
        return ", initially `true`"
    return _done("set", field.methods(How.ASSIGNS, "true"))


def _constant(field: Variable) -> str:
    value, used = field.shown_value, _constant_ending(field)
    if contents := container_of(field.type):
        if (noun := _noun(field)) and is_plural(noun) and not _LINK.search(noun):
            return f"the {noun}, as {a_container(contents)}"
        return f"the {code(field.name)} {contents}{used}"
    if unit := _unit(field):
        return f"the {unit[0]}, {value} {unit[1]}" if value else f"the {unit[0]}, in {unit[1]}"
    if value and (label := _label(field)):
        return f"{label} {value}{used}"
    if not value and (expression := field.shown_expression):
        used = f", set to {expression}"
    if noun := _constant_noun(field):
        return f"the {noun}, {value}" if value else f"the {noun}{used}"
    if value:
        return f"the {code(field.name)} constant, {value}{used}"
    is_object = field.type.name[:1].isupper() and field.type.name not in _PLAIN_TYPES
    kind = f"instance of {code(field.type.name)}" if is_object else "constant"
    return f"the {code(field.name)} {kind}{used}"


def _constant_noun(field: Variable) -> str | None:
    """A constant is often named for what it stands for, so only some names say what it is."""
    if is_flag(field) or not (noun := _noun(field)):
        return None
    first, last = field.words[0], field.words[-1].lower()
    is_number = field.type.name.islower() and field.type.name != "char"
    is_told = last in (english.MEASURES | _NUMBERS if is_number else english.NOUNS)
    is_told |= field.name[0].islower() and "_" not in field.name and not field.shown_value
    if first not in ("default", "maximum", "minimum") and not is_told:
        return None
    if _is_named_for_its_subject(field, last):
        return None
    if field.owner.is_in_family(field.name) or (len(field.words) == 1 and _is_among_many(field)):
        return None
    return "element name" if noun == "element" and field.type.name == "String" else noun


def _is_named_for_its_subject(field: Variable, last: str) -> bool:
    """As the string `MAX_DELAY` names a setting, and the pattern `USER_INFO` only matches one."""
    if field.type.name == "String":
        is_setting = _SETTING.fullmatch(text_of(field.value)) is not None
        is_measure = last in english.MEASURES - {"version"} or last in english.UNITS
        return is_measure or (is_setting and last not in _NAMINGS)
    is_object = field.type.name[:1].isupper() and field.type.name not in _PLAIN_TYPES
    is_told = field.words[0] == "default" or last in split_identifier(str(field.type))
    return is_object and not is_told


def _is_among_many(field: Variable) -> bool:
    """As `SIZE = 3` is among the numbers of a table's columns."""
    return field.type.name == "int" and len(field.owner.fields) > _MOST_NAMED


def _label(field: Variable) -> str | None:
    """What a string is, if its name only repeats it, as in `ATTR_SIZE = "size"`."""
    if field.value is None or field.value.type != "string_literal":
        return None
    said = field.owner.names.words(text_of(field.value).strip('"'))
    rest = [word for word in field.words if word.lower() not in {each.lower() for each in said}]
    if not said or len(rest) + len(said) != len(field.words):
        return None
    return _LABELS.get(" ".join(rest).removesuffix(" name")) if rest else "the string"


def _constant_ending(field: Variable) -> str:
    for name in field.owner.initialized_with.get(field.name, [])[:1]:
        if noun := field.owner.names.noun(name):
            return f", which is the initial {noun}"
    return _done("used", field.methods(How.READS))
