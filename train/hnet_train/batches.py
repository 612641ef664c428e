"""Makes length-bucketed training batches, in an order that the seed alone decides."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
import torch

from hierarchynet.config import ModelConfig
from hierarchynet.errors import HierarchyNetError
from hierarchynet.hcr.features import (
    Array,
    Features,
    Inputs,
    Span,
    collate,
    featurize,
    lexicon_of,
    pad,
)
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.java.context import Context, choose_context
from hierarchynet.java.members import parse_member
from hierarchynet.model.network import Lines
from hierarchynet.text.sentences import Lexicon, identifiers_in, to_words
from hierarchynet.text.vocabulary import END, HIDDEN, PAD, TASK_IDS, Vocabulary
from hierarchynet.text.words import split_identifier
from hnet_train.corpus.store import Example
from hnet_train.house_style import styled_summary, styled_tag
from hnet_train.settings import TrainConfig

_POOL_BATCHES = 256  # sorted by length together
_PADDING_MULTIPLE = 8


class Position(NamedTuple):
    """Where the next batch lies in the stream."""

    epoch: int = 0
    pool: int = 0
    batch: int = 0


class Batch(NamedTuple):
    inputs: Inputs[torch.Tensor]
    lines: Lines


@dataclass
class Sample:
    features: Features
    spans: list[Span]
    pieces: Array  # a row for each position: input, target, position and line


@dataclass
class Batcher:
    vocabulary: Vocabulary
    model: ModelConfig
    training: TrainConfig
    device: torch.device

    def stream(
        self, sources: Sequence[Sequence[Example]], start: Position
    ) -> Iterator[tuple[Batch, Position]]:
        """Yields batches without end, each with the position that follows it."""
        seed, pool_size = self.training.seed, self.training.batch_size * _POOL_BATCHES
        for epoch in count(start.epoch):
            rng = random.Random(f"{seed} {epoch}")
            cap = self.training.source_cap
            order = [each for s in sources for each in rng.sample(s, min(cap, len(s)))]
            rng.shuffle(order)
            usable = start != Position(epoch)
            for pool in range(start.pool, -(-len(order) // pool_size)):
                examples = order[pool * pool_size : (pool + 1) * pool_size]
                groups = self.groups(examples, random.Random(f"{seed} {epoch} {pool}"))
                for index in range(start.batch, len(groups)):
                    usable = True
                    yield self.collate(groups[index]), Position(epoch, pool, index + 1)
                start = Position(epoch, pool + 1)
            if not usable:
                raise HierarchyNetError("the corpus has no example that can be trained on")
            start = Position(epoch + 1)

    def groups(self, examples: Sequence[Example], rng: random.Random) -> list[list[Sample]]:
        samples = [sample for example in examples if (sample := self.sample(example, rng))]
        samples.sort(key=lambda each: (_padded(len(each.features.rows)), len(each.pieces)))
        size = self.training.batch_size
        groups = [samples[index : index + size] for index in range(0, len(samples), size)]
        rng.shuffle(groups)
        return groups

    def collate(self, samples: Sequence[Sample]) -> Batch:
        features, spans = [each.features for each in samples], [each.spans for each in samples]
        arrays = collate(features, spans, self.model, _PADDING_MULTIPLE)
        pieces, _ = pad([sample.pieces for sample in samples], _PADDING_MULTIPLE // 2, fill=-1)
        *ids, lines = torch.from_numpy(pieces).to(self.device).unbind(-1)
        inputs, targets, positions = (each.clamp(min=PAD) for each in ids)
        return Batch(
            Inputs(*(torch.from_numpy(array).to(self.device) for array in arrays)),
            Lines(inputs, targets, positions, lines),
        )

    def sample(self, example: Example, rng: random.Random) -> Sample | None:
        """None if the code does not parse, or the summary names what the input does not."""
        member = parse_member(example.code)
        if member is None:
            return None
        hcr = build_hcr(member, self.model.max_nodes, self.model.mask_strings)
        hides_name = rng.random() < self.training.hidden_name_share and not member.is_constructor
        context = Context()
        if self.model.context:
            sees_notes = not hides_name and rng.random() < self.training.context_share
            notes = [n for n in example.other_notes if rng.random() < 0.7] if sees_notes else []
            context = choose_context(member.name, example.owner, hcr.identifiers.keys(), notes)
        features = featurize(hcr, context, self.vocabulary)
        lexicon = lexicon_of(hcr, context) if self.model.copy_head else None

        summary = self._pieces(styled_summary(example.summary), lexicon)
        if not summary:
            return None
        lines = [("summary", (0, 0), summary)]
        if self.model.tag_prompts:
            tags = [tag for tag in member.tags if tag.label in example.tags]
            for tag in rng.sample(tags, min(len(tags), self.training.max_tag_lines)):
                if pieces := self._pieces(styled_tag(example.tags[tag.label]), lexicon):
                    lines.append((tag.kind, (tag.start, tag.end), pieces))
            if hides_name:
                features.rows[features.within(member.name_node.byte_range), 0] = HIDDEN
                name = self.vocabulary.target.encode(split_identifier(member.name))
                lines.append(("name", (0, 0), name[: self.model.max_line_pieces]))
        rows = [
            (given, wanted, position, line)
            for line, (task, _, pieces) in enumerate(lines)
            for position, (given, wanted) in enumerate(
                zip([TASK_IDS[task], *pieces], [*pieces, END], strict=True)
            )
        ]
        return Sample(features, [span for _, span, _ in lines], np.array(rows, dtype=np.int64))

    def _pieces(self, sentence: str, lexicon: Lexicon | None) -> list[int]:
        """Empty for a sentence that is too long, or that would teach the model to invent names."""
        named = (word for name in identifiers_in(sentence) for word in split_identifier(name))
        if lexicon and not lexicon.words.issuperset(named):
            return []
        pieces = self.vocabulary.target.encode(to_words(sentence, lexicon))
        return pieces if len(pieces) <= self.model.max_line_pieces else []


def _padded(length: int) -> int:
    return length + -length % _PADDING_MULTIPLE
