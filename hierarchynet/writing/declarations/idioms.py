"""Describes the fields that Java programs declare in well-known ways."""

import re

from hierarchynet.syntax.parsing import text_of
from hierarchynet.text.words import split_identifier
from hierarchynet.writing.declarations.phrases import code, indefinite, some_of
from hierarchynet.writing.declarations.uses import How, arguments_of
from hierarchynet.writing.declarations.values import shown
from hierarchynet.writing.declarations.variables import Variable

_LOGGED_CLASS = re.compile(r"(\w+)\.class(?:\.get\w*Name\(\))?")
_SHARED = (("instance",), ("singleton",), ("the", "instance"))


def idiom(field: Variable) -> str | None:
    found = (each(field) for each in (_serial_version, _logger, _instance, _lock, _pattern))
    return next(filter(None, found), None) or _property(field)


def _serial_version(field: Variable) -> str | None:
    is_version = field.name == "serialVersionUID" and field.is_static
    return "the version of this class's serialized form" if is_version else None


def _logger(field: Variable) -> str | None:
    is_logger = field.type.name in ("Logger", "Log", "System.Logger")
    if not is_logger or field.name.lower().strip("_") not in ("log", "logger") or not field.value:
        return None
    arguments = arguments_of(field.value)
    if arguments and (logged := _LOGGED_CLASS.fullmatch(text_of(arguments[0]))):
        return f"the logger for {code(logged[1])}"
    if arguments and arguments[0].type == "string_literal" and (name := shown(arguments[0])):
        return f"the logger named {name}"
    return "the logger of this class"


def _instance(field: Variable) -> str | None:
    is_shared = field.is_static and split_identifier(field.name) in _SHARED
    if is_shared and field.type.name == field.owner.symbol.name and not field.type.dimensions:
        return f"the shared instance of {code(field.type.name)}"
    return None


def _lock(field: Variable) -> str | None:
    is_lock = field.type.name.endswith("Lock") or str(field.type) == "Object"
    if not is_lock or not field.is_final or not (takers := field.methods(How.LOCKS)):
        return None
    return f"{indefinite('lock')} that {some_of(takers)} {'take' if takers[1:] else 'takes'}"


def _pattern(field: Variable) -> str | None:
    arguments = arguments_of(field.value)
    is_compiled = field.is_final and text_of(field.value).startswith("Pattern.compile(")
    if not is_compiled or len(arguments) != 1 or arguments[0].type != "string_literal":
        return None
    expression = shown(arguments[0], *field.names) or ""
    return f"the regular expression `{expression[2:-2]}`" if expression.startswith('`"') else None


def _property(field: Variable) -> str | None:
    if not field.is_final or How.NAMES_PROPERTY not in field.uses:
        return None
    is_literal = field.value is not None and field.value.type == "string_literal"
    name = field.shown_value if is_literal else None
    return f"the name of the system property {name}" if name else "the name of a system property"
