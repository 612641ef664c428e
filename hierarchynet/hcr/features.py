"""Turns a member, its HCR and its context into the arrays that the network reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from hierarchynet.config import ModelConfig
from hierarchynet.hcr.representation import EdgeKind, Hcr, build_hcr
from hierarchynet.hcr.syntax import Role
from hierarchynet.java.context import Context, Note, choose_context
from hierarchynet.java.members import Member, Tag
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

    def within(self, span: Span) -> Array:
        offsets = self.rows[:, 4]
        return (offsets >= span[0]) & (offsets < span[1]) & (self.rows[:, 0] != PAD)

    def holds(self, tag: Tag) -> bool:
        """Whether the model can be asked about `tag`: a name past the cut is not in the input."""
        return tag.kind == "return" or bool(self.within((tag.start, tag.end)).any())


def read_member(
    member: Member, owner: str, notes: Iterable[Note], config: ModelConfig
) -> tuple[Hcr, Context]:
    hcr = build_hcr(member, config.max_nodes, config.mask_strings)
    if not config.context:
        return hcr, Context()
    limits = config.member_notes, config.least_name_overlap
    return hcr, choose_context(member.name, owner, hcr.identifiers.keys(), notes, *limits)


def featurize(hcr: Hcr, context: Context, vocabulary: Vocabulary) -> Features:
    """A word of several pieces becomes several sibling nodes."""
    rows: list[tuple[int, int, int, int, int]] = []
    row_of_node: list[int] = []
    node_of_row: list[int] = []
    kind_ids, pieces_of = vocabulary.kind_ids, vocabulary.source.of_word
    for kind, token, start, _, parent, vertex in hcr.nodes:
        in_subtree = parent >= 0 and hcr.nodes[parent].vertex == vertex
        parent_row = row_of_node[parent] if in_subtree else -1
        row_of_node.append(len(rows))
        for piece in pieces_of(token)[:_MAX_WORD_PIECES] if token else (PAD,):
            rows.append((piece, kind_ids.get(kind, 0), parent_row, vertex, start))
            node_of_row.append(len(row_of_node) - 1)
    for kind, words in _context_words(context):
        for piece in vocabulary.source.encode(words)[:_MAX_CONTEXT_PIECES]:
            rows.append((piece, kind_ids.get(kind, 0), -1, -1, -1))
    return Features(hcr, np.array(rows, dtype=np.int64), node_of_row)


def lexicon_of(hcr: Hcr, context: Context) -> Lexicon:
    identifiers = [*hcr.identifiers, context.owner]
    for note in context.notes:
        identifiers += [note.name, *identifiers_in(note.summary)]
    words = [node.token for node in hcr.nodes]
    words += (word for _, each in _context_words(context) for word in each)
    return Lexicon(identifiers, words)


def edge_kinds(config: ModelConfig) -> list[EdgeKind]:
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
    token_nodes = [np.flatnonzero((method.rows[:, 0] != PAD) | keeps_all) for method in methods]
    rows, node_mask = pad([method.rows for method in methods], multiple, fill=-1)
    tokens, token_mask = pad(token_nodes, multiple)
    flags = [[vertex.role is not Role.STRUCTURE for vertex in m.hcr.vertices] for m in methods]
    is_subtree, vertex_mask = pad([np.array(each) for each in flags], multiple // 2 or 1)
    size, vertices = vertex_mask.shape
    adjacency = np.zeros((size, vertices, relation_count(config), vertices), dtype=np.float32)
    focus = np.zeros((size, max(map(len, focus_spans)), tokens.shape[1]), dtype=np.float32)
    for index, method in enumerate(methods):
        for relation, kind in enumerate(relations):
            for source, target in method.hcr.edges[kind]:
                adjacency[index, target, relation, source] = 1
        for line, span in enumerate(focus_spans[index]):
            named = method.within(span)[token_nodes[index]]
            focus[index, line, : len(named)] = named / max(named.sum(), 1)
    if config.reverse_edges:
        adjacency[:, :, len(relations) :] = adjacency[:, :, : len(relations)].transpose(0, 3, 2, 1)
    pieces, kinds, parents, owners, _ = np.ascontiguousarray(rows.transpose(2, 0, 1))
    return Inputs(
        pieces.clip(min=PAD),
        kinds.clip(min=0),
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
    lengths = np.array([len(array) for array in arrays])
    mask = np.arange(-(-lengths.max() // multiple) * multiple) < lengths[:, None]
    padded = np.full((*mask.shape, *arrays[0].shape[1:]), fill, dtype=arrays[0].dtype)
    padded[mask] = np.concatenate(arrays)
    return padded, mask


def _context_words(context: Context) -> list[tuple[str, Sequence[str]]]:
    parts: list[tuple[str, Sequence[str]]] = [("owner", split_identifier(context.owner))]
    for note in context.notes:
        subject = "field" if note.is_field else "member"
        parts.append((f"{subject}_name", split_identifier(note.name)))
        parts.append((f"{subject}_note", to_words(note.summary.rstrip("."))))
    return parts
