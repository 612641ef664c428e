"""Adds the members that Java declares for a type when its source does not."""

from hierarchynet.project.symbols import (
    CallableSymbol,
    FieldKind,
    Parameter,
    TypeKind,
    TypeName,
    TypeSymbol,
)

_ACCESS = frozenset({"public", "protected", "private"})
_STRING, _OBJECT = TypeName("java.lang.String"), TypeName("java.lang.Object")


def with_implicit_members(symbol: TypeSymbol, has_varargs_component: bool) -> TypeSymbol:
    """They come after the written ones."""
    if symbol.kind is TypeKind.RECORD:
        return _completed_record(symbol, has_varargs_component)
    if symbol.kind is TypeKind.ENUM:
        own, modifiers = TypeName(symbol.name), {"public", "static"}
        values = _implicit("values", symbol.line, modifiers, own.as_array())
        value_of = _implicit("valueOf", symbol.line, modifiers, own, Parameter("name", _STRING))
        return symbol._replace(
            methods=(*symbol.methods, values, value_of),
            constructors=symbol.constructors or (_implicit(symbol.name, symbol.line, {"private"}),),
        )
    if symbol.kind is TypeKind.CLASS and symbol.name and not symbol.constructors:
        default = _implicit(symbol.name, symbol.line, symbol.modifiers & _ACCESS)
        return symbol._replace(constructors=(default,))
    return symbol


def _completed_record(record: TypeSymbol, is_varargs: bool) -> TypeSymbol:
    components = [each for each in record.fields if each.kind is FieldKind.RECORD_COMPONENT]
    parameters = [Parameter(each.name, each.type) for each in components]
    line, final = record.line, {"public", "final"}
    canonical = _implicit(record.name, line, record.modifiers & _ACCESS, None, *parameters)
    methods = [
        *(_implicit(each.name, each.line, {"public"}, each.type) for each in components),
        _implicit("toString", line, final, _STRING),
        _implicit("hashCode", line, final, TypeName("int")),
        _implicit("equals", line, final, TypeName("boolean"), Parameter("o", _OBJECT)),
    ]
    return record._replace(
        methods=_with_missing(record.methods, methods),
        constructors=_with_missing(
            record.constructors, [canonical._replace(is_varargs=is_varargs)]
        ),
    )


def _with_missing(
    written: tuple[CallableSymbol, ...], implicit: list[CallableSymbol]
) -> tuple[CallableSymbol, ...]:
    taken = set(map(_signature, written))
    return (*written, *(each for each in implicit if _signature(each) not in taken))


def _signature(symbol: CallableSymbol) -> tuple[object, ...]:
    types = (each.type for each in symbol.parameters)
    return symbol.name, *((each.name.rpartition(".")[2], each.dimensions) for each in types)


def _implicit(
    name: str,
    line: int,
    modifiers: set[str] | frozenset[str],
    result: TypeName | None = None,
    *parameters: Parameter,
) -> CallableSymbol:
    return CallableSymbol(
        name, line, frozenset(modifiers), result=result, parameters=parameters, is_implicit=True
    )
