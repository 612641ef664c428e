"""Turns a member, its HCR and its context into the arrays that the network reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hierarchynet.config import ModelConfig
from hierarchynet.hcr.representation import EdgeKind, Hcr, build_hcr
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.commented import Note
from hierarchynet.project.context import Context, choose_context
from hierarchynet.syntax.members import Member
from hierarchynet.text.sentences import Lexicon, identifiers_in, to_words
from hierarchynet.text.vocabulary import PAD, Vocabulary
from hierarchynet.text.words import split_identifier

CONTEXT_KINDS = ("owner", "field_name", "field_note", "member_name", "member_note")
_MAX_CONTEXT_PIECES = 28  # for each name or note
_MAX_WORD_PIECES = 6

Array = NDArray[Any]
T = TypeVar("T")
Span = tuple[int, int]


class Inputs(NamedTuple, Generic[T]):
    """A padded batch: B methods, N nodes, K token nodes, M vertices, R relations and L lines."""

    pieces: T  # B x N
    kinds: T  # B x N
    node_mask: T  # B x N
    parents: T  # B x N; -1 at a subtree's root and outside subtrees
    owners: T  # B x N, each node's vertex; -1 for context
    token_nodes: T  # B x K; every node, if there is no token selector
    token_mask: T  # B x K
    is_subtree: T  # B x M
    vertex_mask: T  # B x M
    adjacency: T  # B x M targets x R x M sources
    focus: T  # B x L x K, the weights of the name that each line describes


@dataclass
class Features:
    """One method, a row for each piece: id, kind, parent, vertex and source offset."""

    hcr: Hcr
    rows: Array
    node_of_row: list[int]  # for the rows before the context's

    @cached_property
    def offsets(self) -> Array:
        """Where each row's token starts in the source; -1 for a row that has none there."""
        return np.where(self.rows[:, 0] == PAD, -1, self.rows[:, 4])

    def holds(self, tag: Tag) -> bool:
        """Whether the model can be asked about `tag`: a name past the cut is not in the input."""
        return tag.kind == "return" or bool(_within(self.offsets, tag.start, tag.end).any())


def read_member(
    member: Member, owner: str, notes: Iterable[Note], config: ModelConfig
) -> tuple[Hcr, Context]:
    hcr = build_hcr(member, config.max_nodes, config.mask_strings)
    if not config.context:
        return hcr, Context()
    return hcr, choose_context(member, owner, notes, config.member_notes)


def featurize(hcr: Hcr, context: Context, vocabulary: Vocabulary) -> Features:
    """A word of several pieces becomes several sibling nodes."""
    cells: list[int] = []
    row_of_node: list[int] = []
    node_of_row: list[int] = []
    nodes, kind_ids, pieces_of = hcr.nodes, vocabulary.kind_ids, vocabulary.source.of_word
    for index, (kind, token, start, _, parent, vertex) in enumerate(nodes):
        in_subtree = parent >= 0 and nodes[parent].vertex == vertex
        parent_row = row_of_node[parent] if in_subtree else -1
        row_of_node.append(len(node_of_row))
        for piece in pieces_of(token)[:_MAX_WORD_PIECES] if token else (PAD,):
            cells += (piece, kind_ids.get(kind, 0), parent_row, vertex, start)
            node_of_row.append(index)
    for kind, words in _context_words(context):
        for piece in vocabulary.source.encode(words)[:_MAX_CONTEXT_PIECES]:
            cells += (piece, kind_ids.get(kind, 0), -1, -1, -1)
    return Features(hcr, np.fromiter(cells, np.int64, len(cells)).reshape(-1, 5), node_of_row)


def lexicon_of(hcr: Hcr, context: Context) -> Lexicon:
    identifiers = [*hcr.identifiers, context.owner]
    for note in context.notes:
        identifiers += [note.name, *identifiers_in(note.summary)]
    words = [node.token for node in hcr.nodes]
    words += (word for _, each in _context_words(context) for word in each)
    return Lexicon(identifiers, words)


@lru_cache(maxsize=8)
def edge_kinds(config: ModelConfig) -> Sequence[EdgeKind]:
    return [kind for kind in EdgeKind if config.subtrees and getattr(config, f"{kind}_edges")]


def relation_count(config: ModelConfig) -> int:
    return len(edge_kinds(config)) * (2 if config.reverse_edges else 1)


def collate(
    methods: Sequence[Features],
    focus_spans: Sequence[Sequence[Span]],
    config: ModelConfig,
    multiple: int = 1,
) -> Inputs[Array]:
    """Pads sizes up to a `multiple`, since fewer distinct shapes train faster."""
    keeps_all, relations = not config.token_selector, edge_kinds(config)
    token_nodes = [((method.rows[:, 0] != PAD) | keeps_all).nonzero()[0] for method in methods]
    rows, node_mask = pad([method.rows for method in methods], multiple, fill=-1)
    tokens, token_mask = pad(token_nodes, multiple)
    flags = [np.zeros(len(method.hcr.vertices), dtype=bool) for method in methods]
    is_subtree, vertex_mask = pad(flags, multiple // 2 or 1)
    size, vertices = vertex_mask.shape
    adjacency = np.zeros((size, vertices, relation_count(config), vertices), dtype=np.float32)
    focus = np.zeros((size, max(map(len, focus_spans)), tokens.shape[1]), dtype=np.float32)
    for index, (method, spans) in enumerate(zip(methods, focus_spans, strict=True)):
        is_subtree[index, method.hcr.subtrees] = True
        for relation, kind in enumerate(relations):
            links = adjacency[index, :, relation]
            for source, target in method.hcr.edges[kind]:
                links[target, source] = 1
        starts, ends = np.reshape(spans, (-1, 2)).T[:, :, None]
        named = _within(method.offsets[token_nodes[index]], starts, ends)
        focus[index, : len(spans), : named.shape[1]] = named / np.maximum(named.sum(1), 1)[:, None]
    if config.reverse_edges:
        adjacency[:, :, len(relations) :] = adjacency[:, :, : len(relations)].transpose(0, 3, 2, 1)
    pieces, kinds, parents, owners, _ = np.ascontiguousarray(rows.transpose(2, 0, 1))
    return Inputs(
        np.maximum(pieces, PAD),
        np.maximum(kinds, 0),
        node_mask,
        parents,
        owners,
        tokens,
        token_mask,
        is_subtree,
        vertex_mask,
        adjacency,
        focus,
    )


def pad(arrays: Sequence[Array], multiple: int = 1, fill: int = 0) -> tuple[Array, Array]:
    """Stacks arrays of different lengths, and returns the mask of real entries too."""
    shape = len(arrays), -(-max(map(len, arrays)) // multiple) * multiple
    padded = np.full((*shape, *arrays[0].shape[1:]), fill, dtype=arrays[0].dtype)
    mask = np.zeros(shape, dtype=bool)
    for index, array in enumerate(arrays):
        padded[index, : len(array)], mask[index, : len(array)] = array, True
    return padded, mask


def _within(offsets: Array, start: int | Array, end: int | Array) -> Array:
    return (offsets >= start) & (offsets < end)


@lru_cache(maxsize=8)
def _context_words(context: Context) -> list[tuple[str, Sequence[str]]]:
    parts: list[tuple[str, Sequence[str]]] = [("owner", split_identifier(context.owner))]
    for note in context.notes:
        subject = "field" if note.is_field else "member"
        parts.append((f"{subject}_name", split_identifier(note.name)))
        parts.append((f"{subject}_note", to_words(note.summary.rstrip("."))))
    return parts
