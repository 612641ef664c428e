"""Turns one documented method into what the network reads and the lines that it should write."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.config import ModelConfig
from hierarchynet.hcr.features import Array, Features, Span, featurize, lexicon_of, read_member
from hierarchynet.syntax.members import parse_member
from hierarchynet.text.sentences import Lexicon, identifiers_in, to_words
from hierarchynet.text.vocabulary import END, Vocabulary
from hierarchynet.text.words import split_identifier
from hnet_train.corpus.store import Example
from hnet_train.detail import is_detailed
from hnet_train.house_style import styled_summary, styled_tag
from hnet_train.renaming import with_empty_name
from hnet_train.settings import TrainConfig


@dataclass
class Sample:
    features: Features
    spans: list[Span]
    pieces: Array  # a row for each position: input, target, position and line
    structure_only: bool = False


@dataclass
class Sampler:
    vocabulary: Vocabulary
    model: ModelConfig
    training: TrainConfig

    def sample(self, example: Example, rng: random.Random) -> Sample | None:
        """None if the code does not parse, or the summary names what the input does not."""
        original = parse_member(example.code)
        if original is None:
            return None
        hides_name = rng.random() < self.training.hidden_name_share and not original.is_constructor
        member = with_empty_name(original, example.code, rng) if hides_name else original
        sees_notes = not hides_name and rng.random() < self.training.context_share
        kept = rng.uniform(0.2, 1)
        notes = [note for note in example.other_notes if rng.random() < kept] if sees_notes else []
        hcr, context = read_member(member, example.owner, notes, self.model)
        lexicon = lexicon_of(hcr, context) if self.model.copy_head else None

        summary = example.summary.rstrip(". ")
        if self.training.house_style:
            summary = styled_summary(summary, not member.returns_nothing)
        if self.model.plain_text:
            words = to_words(example.summary.lower())
            pieces = self.vocabulary.target.encode(words)[: self.model.max_line_pieces]
        else:
            pieces = self._pieces(summary, lexicon)
        if not pieces:
            return None
        features = featurize(hcr, context, self.vocabulary)
        lines = [("summary", (0, 0), pieces)]
        if self.model.detail_prompt and is_detailed(summary, original.name, example.owner, hcr):
            lines.append(("detail", (0, 0), pieces))
        if self.model.tag_prompts:
            written = (tag for tag in complete_tags(member) if tag.label in example.tags)
            prompts = self.vocabulary.prompts
            tags = [tag for tag in written if tag.kind in prompts and features.holds(tag)]
            for tag in rng.sample(tags, min(len(tags), self.training.max_tag_lines)):
                if pieces := self._pieces(styled_tag(example.tags[tag.label]), lexicon):
                    lines.append((tag.kind, (tag.start, tag.end), pieces))
            if hides_name:
                name = self.vocabulary.target.encode(split_identifier(original.name))
                lines.append(("name", (0, 0), name[: self.model.max_line_pieces]))
        structure_only = rng.random() < self.training.structure_only_share
        rows = line_rows([(task, pieces) for task, _, pieces in lines], self.vocabulary)
        return Sample(features, [span for _, span, _ in lines], rows, structure_only)

    def _pieces(self, sentence: str, lexicon: Lexicon | None) -> list[int]:
        """Empty for a sentence that is too long, or that would teach the model to invent names."""
        named = (word for name in identifiers_in(sentence) for word in split_identifier(name))
        if lexicon and not lexicon.words.issuperset(named):
            return []
        pieces = self.vocabulary.target.encode(to_words(sentence, lexicon))
        return pieces if len(pieces) <= self.model.max_line_pieces else []


def line_rows(lines: Sequence[tuple[str, Sequence[int]]], vocabulary: Vocabulary) -> Array:
    """Lays out each task with its pieces, as `Sample.pieces`."""
    rows = [
        (given, wanted, position, line)
        for line, (task, pieces) in enumerate(lines)
        for position, (given, wanted) in enumerate(
            zip([vocabulary.prompts[task], *pieces], [*pieces, END], strict=True)
        )
    ]
    return np.array(rows, dtype=np.int64)
