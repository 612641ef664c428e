"""Compares the calls, overrides and fields that the project index resolves with javac's.

python tools/compare_with_javac.py FOLDER... [--show wrong|unknown]
"""

import argparse
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.project.disk import Disk
from hierarchynet.project.expressions import CALLS
from hierarchynet.project.index import ProjectIndex
from hierarchynet.project.java_types import Array, Primitive, Type, erasure, qualified_name_of
from hierarchynet.project.reading import METHODS
from hierarchynet.project.scopes import Field, Method
from hierarchynet.project.view import FileView
from hierarchynet.syntax.parsing import parse, text_of

# Only javac's own trees give the position of a declaration's name.
_JAVA = ["java", "--add-exports", "jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED"]


class Verdict(NamedTuple):
    """`outcome` is right, wrong or unknown."""

    kind: str
    outcome: str
    place: str
    ours: set[str] | None
    javacs: set[str]


def compare(paths: list[str]) -> tuple[list[Verdict], int]:
    """Also counts javac's errors. Names that both take for no field are left out."""
    links, errors = _javac_links(paths)
    index = ProjectIndex(lambda: paths, Disk().read)
    verdicts = []
    for path in paths:
        source = Path(path).read_bytes()
        root, offsets = parse(source).root_node, _java_offsets(source)
        view = FileView(root, index, path)
        for kind, node, ours, is_complete in _answers(view, root):
            javacs = links[path].get((kind, offsets[node.end_byte]))
            if javacs is None or not (javacs or ours or (kind == "override" and is_complete)):
                continue
            if ours is not None and (ours - javacs or (is_complete and ours != javacs)):
                outcome = "wrong"
            else:
                outcome = "right" if ours or is_complete else "unknown"
            kind = "no override" if kind == "override" and not (ours or javacs) else kind
            place = f"{path}:{node.start_point.row + 1}: {' '.join(text_of(node).split())[:100]}"
            verdicts.append(Verdict(kind, outcome, place, ours, javacs))
    return verdicts, errors


def _answers(view: FileView, root: Node) -> Iterator[tuple[str, Node, set[str] | None, bool]]:
    pending = [root]
    while pending:
        node = pending.pop()
        pending += node.named_children
        if node.type in METHODS:
            methods, is_complete = view.overridden(node)
            yield "override", node, set(map(_described, methods)), is_complete
        elif node.type in CALLS:
            call, is_statement = view.call(node), node.type == "explicit_constructor_invocation"
            ending = node.child_by_field_name("arguments") if is_statement else node
            yield "call", ending or node, {_described(call.callee)} if call else None, False
        elif node.type == "identifier":
            field = view.field(node)
            yield "field", node, {_described(field)} if field else None, False


def _described(member: Method | Field) -> str:
    owner, symbol = member.owner, member.symbol
    if owner.path is not None:
        has_line = isinstance(member, Method) and not member.symbol.is_implicit
        return f"{owner.path}:{symbol.line if has_line else owner.symbol.name}:{symbol.name}"
    if isinstance(member, Field):
        return f"{owner}#{symbol.name}"
    parameters = ",".join(_spelled(erasure(each)) for each in member.parameter_types)
    return f"{owner}#{symbol.name}({parameters})"


def _spelled(erased: Type) -> str:
    if isinstance(erased, Array):
        return _spelled(erased.element) + "[]"
    return erased.value if isinstance(erased, Primitive) else qualified_name_of(erased) or "?"


def _javac_links(paths: list[str]) -> tuple[dict[str, dict[tuple[str, int], set[str]]], int]:
    program = str(Path(__file__).with_name("JavacLinks.java"))
    printed = subprocess.check_output([*_JAVA, program], input="\n".join(paths), encoding="utf-8")
    rows = [line.split("\t") for line in printed.splitlines()]
    links: dict[str, dict[tuple[str, int], set[str]]] = defaultdict(dict)
    for kind, path, offset, *targets in rows:
        links[path][kind, int(offset)] = set(targets)
    return links, sum(row[0] == "error" for row in rows)


def _java_offsets(source: bytes) -> list[int]:
    """For each offset in bytes, that in UTF-16 units."""
    offsets = [0]
    for byte in source:
        offsets.append(offsets[-1] + (0 if 0x80 <= byte < 0xC0 else 2 if byte >= 0xF0 else 1))
    return offsets


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--show", nargs="*", choices=["wrong", "unknown"], default=["wrong"])
    options = parser.parse_args()
    files = [file for folder in options.folders for file in folder.resolve().rglob("*.java")]
    paths = sorted(str(file) for file in files if file.name != "module-info.java")
    verdicts, errors = compare(paths)
    for each in verdicts:
        if each.outcome in options.show:
            print(f"{each.outcome} {each.kind} {each.place}\n  {each.ours}\n  javac: {each.javacs}")
    print(f"{len(paths)} files, {errors} errors from javac")
    counts = Counter((each.kind, each.outcome) for each in verdicts)
    for kind in ("call", "override", "no override", "field"):
        right, wrong, unknown = (counts[kind, each] for each in ("right", "wrong", "unknown"))
        if resolved := right + wrong:
            share = f"{resolved / (resolved + unknown):.1%} of {resolved + unknown:,} resolved"
            print(f"{kind}: {share}, {wrong} wrong ({right / resolved:.2%} right)")


if __name__ == "__main__":
    main()
