"""Describes a type by its role, its supertypes and its members."""

import re
from collections.abc import Callable

from hierarchynet.project.symbols import CallableSymbol, FieldKind, TypeKind, TypeName
from hierarchynet.writing.declarations.annotations import describe_annotation
from hierarchynet.writing.declarations.enum_constants import noun_of_constants
from hierarchynet.writing.declarations.exceptions import describe_exception
from hierarchynet.writing.declarations.phrases import (
    MOST_LISTED,
    code,
    indefinite,
    introduced,
    is_plural,
    joined,
    simple,
    some_of,
)
from hierarchynet.writing.declarations.surfaces import Surface
from hierarchynet.writing.declarations.word_lists import NOUNS
from hierarchynet.writing.declarations.written import note_on_type, noted_phrase
from hierarchynet.writing.notes import Form

_MOST_CONSTANTS = 5
_UTILITY = re.compile(r"(?:Utils?|Utilities|Helpers?|Tools)$")
_CREATES = re.compile(r"(?:create|new|make|build|get)(?![a-z])")
_BUILDS = ("build", "create")
_TESTS = frozenset({"@Test", "@ParameterizedTest"})


def describe_type(surface: Surface) -> str:
    if (note := note_on_type(surface.owner)) and note.form is not Form.QUALIFIER:
        return noted_phrase(note)
    roles = _ROLES[surface.symbol.kind]
    return next(filter(None, (role(surface) for role in roles)), None) or _general(surface)


def _enum(surface: Surface) -> str | None:
    constants = surface.owner.constants
    if constants == ["INSTANCE"]:
        return f"a singleton{_supertype_clause(surface) or _members(surface)}"
    if not constants:
        return _utility(surface) or "an enum with no constants"
    listed, is_whole = list(map(code, constants)), len(constants) <= _MOST_CONSTANTS
    if noun := noun_of_constants(surface.owner):
        ending = (
            f": {joined(listed, 'or')}" if is_whole else f", such as {some_of(constants, 'or')}"
        )
        return indefinite(noun) + ending
    noun = surface.noun
    plural = noun if noun and is_plural(noun) else f"{noun} values" if noun else "constants"
    if len(constants) == 1:
        return f"an enum whose one constant is {listed[0]}"
    return (
        f"the {plural} {joined(listed)}" if is_whole else f"{plural} such as {some_of(constants)}"
    )


def _record(surface: Surface) -> str:
    fields = surface.symbol.fields
    names = [each.name for each in fields if each.kind is FieldKind.RECORD_COMPONENT]
    head = indefinite(surface.noun or "record")
    if not names:
        return f"{head} with no components"
    nouns = [surface.property_noun(each) for each in names]
    if all(nouns) and len(names) <= _MOST_CONSTANTS:
        return f"{head}, made up of {joined(indefinite(str(each)) for each in nouns)}"
    return f"{head} with {introduced('component', names)}"


def _tests(surface: Surface) -> str | None:
    methods = surface.symbol.methods
    if marked := [each.name for each in methods if "@Benchmark" in each.modifiers]:
        return f"runs {introduced('benchmark', marked)}"
    if not (marked := [each.name for each in methods if _TESTS & each.modifiers]):
        return None
    tested = re.sub(r"^Test(?=[A-Z])|Tests?$", "", surface.symbol.name)
    if tested != surface.symbol.name and surface.is_project_type(tested):
        return f"tests for {code(tested)}"
    return f"runs {introduced('test', marked)}"


def _program(surface: Surface) -> str | None:
    mains = (each for each in surface.methods if each.name == "main" and each.parameters)
    is_run = any("static" in each.modifiers for each in mains)
    if not is_run or surface.supertypes or len(surface.method_names) > MOST_LISTED:
        return None
    return f"the {code(surface.symbol.name)} program, which is run through its `main` method"


def _utility(surface: Surface) -> str | None:
    symbol = surface.symbol
    members = [each.modifiers for each in symbol.methods if not each.is_implicit]
    members += [each.modifiers for each in symbol.fields]
    has_state = any(each.parameters for each in symbol.constructors)
    if surface.supertypes or has_state or any("static" not in each for each in members):
        return None
    if methods := surface.method_names:
        topic = _UTILITY.sub("", symbol.name)
        noun = surface.owner.names.type_noun(topic) if topic != symbol.name else None
        if noun and len(methods) > 1:
            return f"static {noun} utilities, such as {some_of(methods)}"
        return f"provides {introduced('static method', methods)}"
    if constants := surface.constants:
        return f"holds {introduced('constant', constants)}"
    if nested := surface.nested_types:
        return f"groups {introduced('type', nested)}"
    return None


def _builder(surface: Surface) -> str | None:
    built = {_made(surface, each) for each in surface.methods if each.name in _BUILDS}
    built -= {surface.symbol.name}
    if not surface.owner.is_builder or len(built) != 1 or None in built:
        return None
    steps = [each for each in surface.method_names if each not in _BUILDS]
    ending = f", with {introduced('method', steps)}" if steps else ""
    return f"a builder of {code(built.pop())} instances{ending}"


def _factory(surface: Surface) -> str | None:
    makers = [each for each in surface.methods if _CREATES.match(each.name)]
    made = {_made(surface, each) for each in makers} - {surface.symbol.name}
    if not surface.symbol.name.endswith("Factory") or len(made) != 1 or None in made:
        return None
    return f"a factory of {code(made.pop())} instances"


def _made(surface: Surface, method: CallableSymbol) -> str | None:
    """The class that a method returns, unless that is a type variable or says nothing."""
    result = simple(method.result or TypeName(""))
    variables = {each.name for each in (*surface.symbol.type_parameters, *method.type_parameters)}
    is_class = result.name[:1].isupper() and not result.dimensions and not result.arguments
    return result.name if is_class and result.name not in {"Object", *variables} else None


def _listener(surface: Surface) -> str | None:
    is_named = surface.symbol.name.endswith(("Listener", "Observer", "Callback"))
    methods = surface.methods
    if not is_named or not methods or any(str(each.result) != "void" for each in methods):
        return None
    head = indefinite(surface.noun or "listener")
    return f"{head} that is notified through {introduced('method', surface.method_names)}"


def _function(surface: Surface) -> str | None:
    abstract = [each for each in surface.symbol.methods if "abstract" in each.modifiers]
    if len(abstract) != 1 or surface.supertypes or len(abstract[0].parameters) > MOST_LISTED:
        return None
    method, doings = abstract[0], []
    taken = [str(simple(each.type)) for each in method.parameters]
    if taken and len(set(taken)) == len(taken):
        doings.append(f"takes {joined(indefinite(code(each)) for each in taken)}")
    elif taken:
        doings.append(f"takes {joined(code(each.name) for each in method.parameters)}")
    if method.result and method.result.name != "void":
        doings.append(f"returns {indefinite(code(simple(method.result)))}")
    if not doings or "``" in "".join(doings):
        return None
    return f"{_head(surface)} whose {code(method.name)} method {' and '.join(doings)}"


def _marker(surface: Surface) -> str | None:
    symbol = surface.symbol
    if symbol.methods or symbol.fields or symbol.types or symbol.is_misread:
        return None
    if supertypes := [str(each) for each in surface.supertypes]:
        return f"an interface that extends {some_of(supertypes)} and adds no members"
    if "sealed" in symbol.modifiers:
        return "a sealed interface, with no members"
    return "a marker interface, with no members"


def _general(surface: Surface) -> str:
    """Its name in words, its main supertype, and then what it adds."""
    symbol, members = surface.symbol, _members(surface)
    if not surface.supertypes:
        return _head(surface) + members
    main, is_interface = surface.supertypes[0], symbol.kind is TypeKind.INTERFACE
    extends = is_interface or (symbol.superclass is not None and simple(symbol.superclass) == main)
    kind = "extension" if is_interface else "subclass" if extends else "implementation"
    overridden = ""
    if not members and (overrides := surface.overrides):
        listed = introduced("method", overrides) if overrides[MOST_LISTED:] else some_of(overrides)
        overridden = f"{'overrides' if extends else 'defines'} {listed}"
    variant = symbol.name.removeprefix(main.name.removeprefix("Abstract")).strip("_")
    if symbol.name == f"Default{main.name}":
        head = f"the default {kind}"
    elif variant != symbol.name and len(variant) > 1 and variant.isupper():
        head = f"the {variant} {kind}"
    elif (thing := surface.thing) and " " in thing and _is_kind_of(thing, main):
        relation = f"{_head(surface)} that {'extends' if extends else 'implements'} {code(main)}"
        return relation + (f" and {overridden}" if overridden else members and f",{members}")
    else:
        head = indefinite(f"abstract {kind}" if "abstract" in symbol.modifiers else kind)
    return f"{head} of {code(main)}{members}{overridden and ' that '}{overridden}"


def _is_kind_of(thing: str, supertype: TypeName) -> bool:
    head = thing.rpartition(" ")[2].lower()
    return head in NOUNS or supertype.name.lower().endswith(head)


def _head(surface: Surface) -> str:
    if surface.symbol.kind is TypeKind.INTERFACE:
        return indefinite(surface.thing or "interface")
    if "abstract" in surface.symbol.modifiers:
        return f"an abstract {(surface.thing or 'class').removeprefix('abstract ')}"
    return indefinite(surface.thing or "class")


def _supertype_clause(surface: Surface) -> str:
    return f" that implements {code(surface.supertypes[0])}" if surface.supertypes else ""


def _members(surface: Surface) -> str:
    """Its properties if it is mostly data, and else its own methods."""
    properties, operations = surface.properties, surface.operations
    if properties and len(properties) >= len(operations):
        return f" with {surface.listed_properties}"
    if methods := operations or surface.method_names:
        return f" with {introduced('method', methods)}"
    if constants := surface.constants:
        return f" with {introduced('constant', constants)}"
    return ""


_ROLES: dict[TypeKind, tuple[Callable[[Surface], str | None], ...]] = {
    TypeKind.ENUM: (_enum,),
    TypeKind.RECORD: (_record,),
    TypeKind.ANNOTATION: (describe_annotation,),
    TypeKind.INTERFACE: (_marker, _utility, _listener, _builder, _factory, _function),
    TypeKind.CLASS: (describe_exception, _tests, _program, _builder, _factory, _utility),
}
