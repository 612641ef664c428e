"""Types as the source spells them, such as `int` or `List<String>`. Empty means not known."""

import re
from functools import lru_cache

_NUMBERS = ("byte", "short", "char", "int", "long", "float", "double")
PRIMITIVES = frozenset({*_NUMBERS, "boolean"})
UNBOXED = {name.title(): name for name in PRIMITIVES - {"int", "char"}}
UNBOXED |= {"Integer": "int", "Character": "char"}
_INTEGERS = frozenset(_NUMBERS[:5])
INTEGERS = _INTEGERS | {boxed for boxed, name in UNBOXED.items() if name in _INTEGERS}
FLOATS = frozenset({"float", "double", "Float", "Double"})
IMMUTABLE = frozenset({"String", *UNBOXED})
_NOISE = re.compile(r"@[\w.]+(?:\([^)]*\))?|/\*.*?\*/|\bjava\.(?:lang|util)\.(?=[A-Z])", re.DOTALL)
# Without type arguments, a `Map` or a `Set` may well be the project's own.
_COLLECTION = re.compile(
    r"(?:Array|Linked|Hash|LinkedHash|Tree|Sorted|Navigable|Enum|Priority|Identity(?:Hash)|WeakHash"
    r"|Concurrent(?:Hash|Linked|SkipList)?|CopyOnWriteArray|(?:Linked|Array)?Blocking)?"
    r"(Collection|List|Set|Map|Queue|Deque|Vector)<.*>"
)
TEXTS = frozenset({"CharSequence", "StringBuilder", "StringBuffer"})


@lru_cache(maxsize=1024)
def spelled(code: str) -> str:
    """Without annotations, needless spaces and the commonest packages."""
    return re.sub(r" (?=\W)|(?<=[^\w?]) ", "", " ".join(_NOISE.sub("", code).split()))


def erased(name: str) -> str:
    return re.sub(r"<.*>", "", name) if "<" in name else name


@lru_cache(maxsize=1024)
def collection_kind(name: str) -> str:
    """Such as "List" or "Map", for one of the JDK's collections; otherwise empty."""
    return found[1] if (found := _COLLECTION.fullmatch(name)) else ""


def type_arguments(name: str) -> list[str]:
    arguments, depth = [""], 0
    for character in name.partition("<")[2][:-1]:
        depth += (character == "<") - (character == ">")
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    return ["" if each.startswith("?") else each for each in arguments]


def element_of(name: str) -> str:
    if name.endswith("[]"):
        return name[:-2]
    is_iterable = collection_kind(name) not in ("", "Map") or name.startswith("Iterable<")
    return type_arguments(name)[0] if is_iterable else ""


def promoted(*operands: str) -> str:
    """The type of arithmetic on these."""
    names = {UNBOXED.get(name, name) for name in operands}
    if "double" in names or names == {"boolean"}:
        return max(names & {"double", "boolean"})
    return max("int", *names, key=_NUMBERS.index) if names <= {*_NUMBERS} else ""


def may_accept(parameter: str, argument: str) -> bool:
    """False only where such an argument certainly cannot be passed for such a parameter."""
    parameter, argument = erased(parameter), erased(argument)
    if not argument or parameter == argument:
        return True
    if parameter in PRIMITIVES:
        argument = UNBOXED.get(argument, argument)
        if argument in _NUMBERS and parameter in _NUMBERS[3:]:
            return _NUMBERS.index(argument) <= _NUMBERS.index(parameter)
        return argument == parameter or (argument, parameter) == ("byte", "short")
    if argument == "null" or len(argument) <= 2:  # perhaps a type variable
        return True
    if parameter in IMMUTABLE:
        return UNBOXED.get(parameter) == argument
    if parameter.endswith("[]"):
        elements = {parameter[:-2], argument[:-2]}
        return argument.endswith("[]") and elements.isdisjoint(PRIMITIVES)
    if argument.endswith("[]") or argument in PRIMITIVES or argument in IMMUTABLE:
        supertypes = "Object Serializable Comparable Number CharSequence Cloneable".split()
        return parameter in supertypes or parameter.isupper()
    return True
