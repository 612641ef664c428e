"""What the JDK's common methods do, and what a method's name suggests where nothing is known."""

import re
from functools import lru_cache

from hierarchynet.analysis.java_types import (
    IMMUTABLE,
    TEXTS,
    UNBOXED,
    collection_kind,
    element_of,
    erased,
    type_arguments,
)
from hierarchynet.analysis.state import Effect

_FUNCTION_OWNERS = IMMUTABLE | {"Math", "StrictMath"}
_NOT_FUNCTIONS = frozenset({"random", "getChars", "getBytes", "transform", "toChars"})
_UTILITIES = frozenset("Objects Arrays Collections List Set Map Optional Stream Collectors".split())
_UTILITY_COMMAND = re.compile(r"fill|\w*[sS]ort|shuffle|reverse|swap|addAll|copy|rotate|\w*etAll")
_CONTAINER_QUERY = re.compile(
    r"isEmpty|size|length|charAt|contains\w*|equals|hashCode|toString|get(?:OrDefault|First|Last)?"
    r"|(?:lastI|i)ndexOf|keySet|values|entrySet|iterator|stream|sub(?:List|string|Sequence)|peek\w*"
)
_TAKES_CODE = re.compile(r"forEach|compute\w*|merge|removeIf|replaceAll|sort")
_QUERY = re.compile(
    r"(?:is|has|can|should|get(?!And|Next|Or(?!Default))|to|as|contains|equals|matches|supports"
    r"|compare(?!And)|find|lookup|num|count|index|lastIndex|starts|ends|empty|unmodifiable|copyOf"
    r"|map|flatMap|filter|of|parse|from)(?:[A-Z\d]\w*)?"
    r"|get|size|length|exists|trim|strip|remaining|capacity|hashCode|name|ordinal|value(?:s|Of)?"
    r"|\w+Value|keySet|entrySet|iterator|stream|(?:any|all|none)Match|collect|sorted|distinct|sum"
    r"|min|max|abs|signum|orElse|charAt|substring|split|format|clone|peek|currentTimeMillis|nanoTime"
)
_NO_QUERY = re.compile(r"(?:set|add|put|remove|update|write|read|next|clear)\w*Value|countDown")
_INERT_TYPE = re.compile(r"\w*(?:Exception|Error)|Object|Big(?:Integer|Decimal)|Date|File")
_LOGGER = re.compile(r"(?i)(?:this\.|get|m_?|s_?)?log(?:ger)?(?:\(\))?|System\.err")
_LOGS = re.compile(r"trace|debug|info|warn(?:ing)?|error|fatal|severe|fine(?:r|st)?|log|print\w*")
_LOCKS = frozenset({"lock", "unlock", "readLock", "writeLock"})
_MEASURES = frozenset("size length indexOf lastIndexOf compareTo hashCode codePointAt".split())
_TO_STRING = re.compile(
    r"substring|trim|strip\w*|to(?:Lower|Upper)Case|replace\w*|concat|format|join|valueOf|repeat"
)
_PARSED = {"parseInt": "int", "parseLong": "long", "parseDouble": "double", "parseFloat": "float"}


def is_function(owner: str, name: str) -> bool:
    """Whether its result depends only on its receiver and its arguments."""
    return owner in _FUNCTION_OWNERS and name not in _NOT_FUNCTIONS


@lru_cache(maxsize=4096)
def effect_in_jdk(owner: str, name: str, has_arguments: bool) -> Effect | None:
    """`owner` is the type of the receiver, or the class of a static method."""
    if is_function(owner, name) or (owner.endswith("[]") and name == "clone"):
        return Effect.NONE
    if owner in _UTILITIES and name[:3] != "add":
        is_command = owner in ("Arrays", "Collections") and _UTILITY_COMMAND.fullmatch(name)
        return Effect.CONTENTS if is_command else Effect.NONE
    if collection_kind(owner) or owner in TEXTS:
        if _CONTAINER_QUERY.fullmatch(name) or (name == "toArray" and not has_arguments):
            return Effect.NONE
        return Effect.ANYTHING if _TAKES_CODE.fullmatch(name) else Effect.CONTENTS
    return Effect.CONTENTS if (owner, name) == ("System", "arraycopy") else None


def effect_of_creating(name: str) -> Effect:
    is_known = collection_kind(name) or name in TEXTS or name in IMMUTABLE
    return Effect.NONE if is_known or _INERT_TYPE.fullmatch(erased(name)) else Effect.PRESUMED_NONE


@lru_cache(maxsize=4096)
def is_named_as_query(name: str) -> bool:
    return bool(_QUERY.fullmatch(name)) and not _NO_QUERY.fullmatch(name)


def is_incidental(receiver: str, name: str) -> bool:
    """Logging or locking. Takes the receiver's code."""
    return name in _LOCKS or bool(_LOGS.fullmatch(name) and _LOGGER.fullmatch(receiver))


@lru_cache(maxsize=4096)
def result_in_jdk(owner: str, name: str) -> str:
    """The type of a call's result, or nothing."""
    kind = collection_kind(owner)
    if name in ("toString", "equals", "hashCode"):
        return {"toString": "String", "equals": "boolean"}.get(name, "int")
    if owner.endswith("[]"):
        return owner if name == "clone" else ""
    if not (kind or owner in TEXTS or owner in IMMUTABLE):
        return ""
    if name in _MEASURES or name in _PARSED or name == "charAt":
        return "char" if name == "charAt" else _PARSED.get(name, "int")
    if re.match(r"is[A-Z]|contains|equals|(?:starts|ends)With|matches", name):
        return "boolean"
    if owner in UNBOXED:
        return name.removesuffix("Value") if name.endswith("Value") else ""
    if not kind:
        is_fluent = owner != "String" and name in ("append", "insert")
        return owner if is_fluent else "String" if _TO_STRING.fullmatch(name) else ""
    if kind != "Map":
        return element_of(owner) if name in ("get", "peek", "poll") else ""
    key, value, *_ = *type_arguments(owner), ""
    views = {"keySet": f"Set<{key}>", "values": f"Collection<{value}>", "entrySet": "Set<Entry>"}
    return value if name in ("get", "remove", "put") else views.get(name, "")


def type_of_limit(owner: str, name: str) -> str:
    """That of a constant such as `Integer.MAX_VALUE`, or nothing."""
    if owner == "Math" or (owner in UNBOXED and re.search("_VALUE|INFINITY|NaN", name)):
        return UNBOXED.get(owner, "double")
    return ""
