"""Says what a collection, a map or an array holds."""

import re

from hierarchynet.project.symbols import TypeName
from hierarchynet.writing.declarations.phrases import code, indefinite, simple

_SEQUENCE = re.compile(
    r"(?:Array|Linked|Hash|Tree|Sorted|Navigable|Enum|Concurrent|CopyOnWrite|Blocking|Priority"
    r"|SkipList|Immutable)*(List|Set|Queue|Deque|Collection|Stack)"
)
_MAP = re.compile(
    r"(?:Linked|Hash|Tree|Sorted|Navigable|Enum|Concurrent|SkipList|Weak|Identity|Immutable)*Map"
    r"|Hashtable"
)
_PLURALS = {
    "String": "strings", "Integer": "integers", "Object": "objects", "byte": "bytes",
    "char": "characters", "Character": "characters", "Class": "classes", "URL": "URLs",
}  # fmt: skip


def container_of(written: TypeName) -> str | None:
    """Such as "list of strings". None for any other type, and one that names no elements."""
    kind, parts = _parts(simple(written))
    if not kind or any(part.name.startswith("?") or not part.name for part in parts):
        return None
    if kind == "map":
        return f"map from {_several(parts[0])} to {_several(parts[1])}"
    return f"{kind} of {_several(parts[0])}"


def a_container(phrase: str) -> str:
    kind, _, rest = phrase.partition(" ")
    return f"{indefinite(kind)} {rest}"


def _parts(written: TypeName) -> tuple[str | None, list[TypeName]]:
    if written.dimensions:
        return "array", [written.as_array(-1)]
    parts = [simple(each) for each in written.arguments]
    if len(parts) == 1 and (found := _SEQUENCE.fullmatch(written.name)):
        return found[1].lower(), parts
    return "map" if len(parts) == 2 and _MAP.fullmatch(written.name) else None, parts


def _several(written: TypeName) -> str:
    if inner := container_of(written):
        kind, _, rest = inner.partition(" ")
        return f"{kind}s" if kind == "map" else f"{kind}s {rest}"
    if written.name in _PLURALS and not written.dimensions:
        return _PLURALS[written.name]
    is_value = written.name.islower() or written.name in ("Long", "Double", "Float", "Boolean")
    return f"{code(written._replace(arguments=()))} {'values' if is_value else 'objects'}"
