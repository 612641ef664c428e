"""Describes a type's type parameter by its name, its use and its bounds."""

from hierarchynet.project.symbols import FieldKind, TypeName, TypeParameter
from hierarchynet.syntax.parsing import unqualified
from hierarchynet.writing.declarations.containers import container_of
from hierarchynet.writing.declarations.phrases import code, joined, simple
from hierarchynet.writing.declarations.surfaces import Surface

_ELEMENTS = ("the elements",)
_MEANINGS = {
    "java.lang.Iterable": _ELEMENTS,
    "java.util.Iterator": _ELEMENTS,
    "java.util.Map": ("the keys", "the values"),
    "java.util.Map.Entry": ("the key", "the value"),
    "java.util.Comparator": ("the compared objects",),
    "java.util.concurrent.Callable": ("the result",),
    "java.util.concurrent.Future": ("the result",),
    "java.util.function.Supplier": ("the supplied value",),
    "java.util.function.Function": ("the input", "the result"),
}


def describe_type_parameter(parameter: TypeParameter, surface: Surface) -> str:
    bounds = [simple(each) for each in parameter.bounds if each.name not in ("Object", "")]
    name = parameter.name
    if any(each.name == surface.symbol.name and _is_argument(name, each) for each in bounds):
        return f"the concrete subtype of {code(surface.symbol.name)}"
    use = _inherited(name, surface) or _used(name, surface) or _passed_on(name, surface)
    listed = joined(code(each.name) for each in bounds) if bounds else ""
    if use:
        return use.replace("the type", f"the {listed} type", 1) if bounds else use
    if bounds:
        return f"a subtype of {listed}"
    held = (each.name for each in surface.symbol.fields if each.type == TypeName(name))
    if noun := surface.owner.names.noun(next(held, "")):
        return f"the type of the {noun}"
    noun = surface.owner.names.type_noun(name) if not name.isupper() else None
    return f"the {noun.removesuffix(' type')} type" if noun else "any reference type"


def _inherited(name: str, surface: Surface) -> str | None:
    for ancestor, seen in surface.known.supertypes.items() if surface.known else ():
        meanings = _MEANINGS.get(ancestor.qualified_name or "", ())
        for meaning, argument in zip(meanings, seen.arguments, strict=False):
            if getattr(argument, "name", None) == name:
                return f"the type of {meaning}"
    return None


def _used(name: str, surface: Surface) -> str | None:
    own = TypeName(name)
    methods = [
        method
        for method in surface.visible_methods
        if all(each.name != name for each in method.type_parameters)
    ]
    results = [(f"that {code(each.name)} returns", each.result) for each in methods if each.result]
    held = [
        (f"in {code(each.name)}", each.type)
        for each in surface.symbol.fields
        if each.name in surface.properties or each.kind is FieldKind.RECORD_COMPONENT
    ]
    taken = [(f"that {code(m.name)} takes", each.type) for m in methods for each in m.parameters]
    uses = [*results, *held, *taken]
    for where, written in uses:
        if written == own:
            return f"the type {where}".replace("type in ", "type of ")
    if thrower := next((each for each in methods if own in each.throws), None):
        return f"the type of exception that {code(thrower.name)} throws"
    for where, written in uses:
        if container := container_of(written):
            kind, arguments = container.partition(" ")[0], list(map(simple, written.arguments))
            roles = ("keys", "values") if kind == "map" else ("elements",)
            for role, argument in zip(roles, arguments or [written.as_array(-1)], strict=False):
                if argument == own:
                    return f"the type of the {role} of the {kind} {where}"
    for where, written in uses:
        if written.arguments == (own,) and unqualified(written.name) != surface.symbol.name:
            return f"the type argument of the {code(simple(written).name)} {where}"
    return None


def _passed_on(name: str, surface: Surface) -> str | None:
    taking = [each for each in surface.supertypes if _is_argument(name, each)]
    return f"the type that is passed on to {code(taking[0].name)}" if taking else None


def _is_argument(name: str, written: TypeName) -> bool:
    return TypeName(name) in written.arguments
