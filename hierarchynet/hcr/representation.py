"""Builds the three levels of the HCR (paper, section 5): sequence, subtrees and graph."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from hierarchynet.analysis.flow.pruning import prune
from hierarchynet.analysis.flow.statements import flow_graph
from hierarchynet.analysis.flow.tree import SPLICED, Role, Syntax
from hierarchynet.hcr.dependence import Edge, control_dependences, data_flows
from hierarchynet.syntax.declarations import ANNOTATIONS
from hierarchynet.syntax.members import Member

_SPELLED_WHOLE = ANNOTATIONS | {"string_literal", "character_literal", "dimensions"}


class EdgeKind(StrEnum):
    AST = "ast"
    NEXT_SUBTREE = "next_subtree"
    CONTROL = "control"
    DATA = "data"


class Node(NamedTuple):
    """A node of the linearized AST. `token` is empty unless it is a token node."""

    kind: str
    token: str
    start: int
    end: int
    parent: int
    vertex: int


_node = partial(tuple.__new__, Node)  # twice as fast as calling the class


class Vertex(NamedTuple):
    """A node of the reduced tree: a whole subtree, or one node outside every subtree."""

    role: Role
    root: int
    start: int
    end: int


@dataclass
class Hcr:
    """Ranges are byte offsets into the file. Edges join indices of `vertices`."""

    nodes: list[Node] = field(default_factory=list)
    vertices: list[Vertex] = field(default_factory=list)
    edges: dict[EdgeKind, list[Edge]] = field(default_factory=dict)
    identifiers: dict[str, None] = field(default_factory=dict)  # an ordered set
    is_cut: bool = False

    @property
    def subtrees(self) -> list[int]:
        lone = Role.STRUCTURE
        return [i for i, vertex in enumerate(self.vertices) if vertex.role is not lone]

    def token_range(self, index: int) -> tuple[int, int]:
        """Returns the bytes of a node's own token: `return`, not the whole statement."""
        node = self.nodes[index]
        if node.kind in _SPELLED_WHOLE or node.kind.endswith(("identifier", "_name", "_part")):
            return node.start, node.end
        return node.start, min(node.start + len(node.token.encode()), node.end)


def build_hcr(member: Member, max_nodes: int = 500, mask_strings: bool = False) -> Hcr:
    root, is_cut = prune(member, max_nodes, mask_strings)
    hcr = Hcr(edges={EdgeKind.AST: []}, is_cut=is_cut)
    _linearize(hcr, root, parent=-1, vertex=-1)
    points = flow_graph(root)
    hcr.edges[EdgeKind.NEXT_SUBTREE] = list(pairwise(hcr.subtrees))
    hcr.edges[EdgeKind.CONTROL] = control_dependences(points)
    hcr.edges[EdgeKind.DATA] = data_flows(points)
    return hcr


def _linearize(hcr: Hcr, syntax: Syntax, parent: int, vertex: int) -> None:
    nodes = hcr.nodes
    if syntax.role:
        if vertex >= 0:
            hcr.edges[EdgeKind.AST].append((vertex, len(hcr.vertices)))
        vertex = len(hcr.vertices)
        hcr.vertices.append(Vertex(syntax.role, len(nodes), syntax.start, syntax.end))
    syntax.vertex = vertex
    if syntax.role or syntax.kind not in SPLICED:
        kind, text, sub_tokens = syntax.kind, syntax.text, syntax.sub_tokens
        token = sub_tokens[0][0] if len(sub_tokens) == 1 else ""
        nodes.append(_node((kind, token, syntax.start, syntax.end, parent, vertex)))
        parent = len(nodes) - 1
        if len(sub_tokens) > 1:
            kind, offset = kind + "_part", syntax.text_start
            for word, start, end in sub_tokens:
                nodes.append(_node((kind, word, offset + start, offset + end, parent, vertex)))
        if text and text.replace("$", "_").isidentifier():
            hcr.identifiers[text] = None
    for child in syntax.children:
        _linearize(hcr, child, parent, vertex)
