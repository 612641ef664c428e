"""Gives back the methods that a syntax error has swallowed, from a version that parsed."""

from hierarchynet.project.symbols import CallableSymbol, TypeName, TypeSymbol


def restored(
    types: tuple[TypeSymbol, ...], earlier: tuple[TypeSymbol, ...]
) -> tuple[TypeSymbol, ...]:
    """What can still be read wins. A type that cannot be found at all is taken whole."""
    missing = {each.name: each for each in earlier}
    kept = [_restored(each, missing.pop(each.name, None)) for each in types]
    return (*kept, *missing.values())


def _restored(symbol: TypeSymbol, earlier: TypeSymbol | None) -> TypeSymbol:
    if earlier is None:
        return symbol
    methods = {_signature(each): each for each in symbol.methods if not each.is_misread}
    for each in earlier.methods:
        now = methods.get(_signature(each))
        if now is None or (each.comments.doc and not now.comments.doc):
            methods[_signature(each)] = each._replace(line=now.line if now else 0)
    misread = (each for each in symbol.methods if each.is_misread)
    types = restored(symbol.types, earlier.types)
    return symbol._replace(methods=(*methods.values(), *misread), types=types)


def _signature(method: CallableSymbol) -> tuple[str, tuple[TypeName, ...]]:
    return method.name, tuple(each.type for each in method.parameters)
