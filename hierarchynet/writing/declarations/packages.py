"""Describes a package by its main types, and a module by what it exports."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from hierarchynet.project.symbols import TypeName, TypeSymbol
from hierarchynet.syntax.parsing import text_of, unqualified
from hierarchynet.writing.declarations.phrases import code, introduced


def describe_package(name: str, types: Sequence[TypeSymbol]) -> str:
    """The main types are the public ones that most of the others name."""
    mentions = Counter(name for each in types for name in {*_named_by(each)} - {each.name})
    public = [each for each in types if "public" in each.modifiers]
    ranked = sorted(
        public,
        key=lambda t: ("@Deprecated" in t.modifiers, -mentions[t.name], -len(t.methods), t.name),
    )
    if names := list(dict.fromkeys(each.name for each in ranked)):
        return f"provides {introduced('type', names)}"
    return f"the {code(name)} package" + (", which has no public types" if types else "")


def describe_module(name: str, declaration: Node) -> str:
    body = declaration.child_by_field_name("body")
    directives = body.named_children if body else []

    def named(kind: str, part: str) -> list[str]:
        chosen = (each for each in directives if each.type == f"{kind}_module_directive")
        for_all = (each for each in chosen if each.child_by_field_name("modules") is None)
        return [text_of(each.child_by_field_name(part)) for each in for_all]

    if exported := sorted(named("exports", "package"), key=lambda each: each.count(".")):
        return f"exports {introduced('package', exported)}"
    if services := named("provides", "provided"):
        return f"provides {introduced('service', [unqualified(each) for each in services])}"
    if required := named("requires", "module"):
        return f"the {code(name)} module, which requires {introduced('module', required)}"
    return f"the {code(name)} module"


def _named_by(symbol: TypeSymbol) -> Iterator[str]:
    callables = (*symbol.methods, *symbol.constructors)
    written: list[TypeName | None] = [symbol.superclass, *symbol.interfaces]
    written += [each.type for each in symbol.fields]
    written += [each.result for each in callables]
    written += [parameter.type for each in callables for parameter in each.parameters]
    for each in filter(None, written):
        yield each.name
        yield from (argument.name for argument in each.arguments)
