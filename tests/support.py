"""Helpers shared by the tests."""

import pytest

from hierarchynet.hcr.representation import build_hcr
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from tools.paths import ROOT

CASES = ROOT / "tests" / "cases"
STORED = ROOT / "tests" / "stored"
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def first_member(source):
    return members(parse(source.encode()))[0]


def split_cursor(marked):
    """Removes the cursor, `$0`, and returns the text and the cursor's byte offset."""
    before, after = marked.split("$0")
    return before + after, len(before.encode())


class Method:
    """The HCR of one method, with each vertex named by its source text or `<kind>`."""

    def __init__(self, code, **options):
        source = f"class A {{ {code} }}"
        self.source = source.encode()
        self.hcr = build_hcr(first_member(source), **options)
        self.names = [
            self.text(vertex)
            if index in self.hcr.subtrees
            else f"<{self.hcr.nodes[vertex.root].kind}>"
            for index, vertex in enumerate(self.hcr.vertices)
        ]
        self.names[1] = "header"

    def text(self, ranged):
        return self.source[ranged.start : ranged.end].decode()

    @property
    def subtrees(self):
        return [self.names[index] for index in self.hcr.subtrees]

    def edges(self, kind):
        """Maps each source to its targets, in source order."""
        targets = {}
        for source, target in self.hcr.edges[kind]:
            targets.setdefault(self.names[source], []).append(self.names[target])
        return targets
