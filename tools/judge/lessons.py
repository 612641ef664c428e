"""Turns methods into what the judge is taught, and into lines that must stay as they are."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain, islice, pairwise
from typing import NamedTuple

from hierarchynet.hcr.features import Array, lexicon_of
from hierarchynet.text.sentences import FUNCTION_WORDS, to_words
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.proposals import JUDGING
from hnet_train.samples import Sample, Sampler, line_rows
from hnet_train.settings import TrainConfig
from tools.choice.candidates import weighed
from tools.choice.labels import WORTH, digest
from tools.judge.flips import composed, flip
from tools.judge.methods import Method

_PLAIN_STEMS = frozenset(map(stem, FUNCTION_WORDS))
_MOST_RANKED = 5
_LEAST_GAP, _GAP_WEIGHT = 0.05, 2.0  # of the overlap with the model-written summary
_LABEL_WEIGHT, _LABEL_REPEATS = 4.0, 3
_FLIPPED_WORDING_WEIGHT = 0.15  # low, or the judge would grow used to the composer's faults
_HELD_SHARE = 0.3  # of the summarized methods, where the new style would leak first


class Preference(NamedTuple):
    better: int
    worse: int
    weight: float
    is_flip: bool = False


@dataclass
class Lesson:
    """`sample` has the old tasks' lines, if it `holds` any. The numbers are lines of `judged`."""

    sample: Sample
    holds: bool = False
    judged: Array | None = None
    taught: dict[int, float] = field(default_factory=dict)  # the weight of each one's likelihood
    preferences: list[Preference] = field(default_factory=list)


class Teacher:
    """Makes lessons for a network with this `vocabulary`. `summarizer` is its untuned model."""

    def __init__(self, summarizer, vocabulary, rng):
        self._summarizer, self._vocabulary, self._rng = summarizer, vocabulary, rng
        self._config = summarizer.profile.config

    def summarized(self, method, letters):
        """Teaches the summary, and ranks candidates by their labels, or else by likeness to it."""
        member = method.member()
        own = composed(member)
        if letters:
            found = (each.text for each, _ in weighed(self._summarizer, member))
            worths = {
                text: WORTH[letters[digest(text)]] for text in found if digest(text) in letters
            }
        else:
            worths = {text: overlap(text, method.summary) for text in own[:_MOST_RANKED]}
        ranked = _preferences(worths.values(), _LABEL_WEIGHT if letters else _GAP_WEIGHT)
        texts, summary = list(worths) if ranked else [], method.summary.rstrip(".")
        held = [summary, own[0]] if self._rng.random() < _HELD_SHARE else []
        yield self._lesson(member, [*texts, summary], {len(texts): 1.0}, ranked, held)
        if letters and ranked:
            yield from [self._lesson(member, texts, {}, ranked)] * (_LABEL_REPEATS - 1)

    def flipped(self, method):
        """Both versions of a flipped pair, or neither."""
        member = method.member()
        if member and (pair := flip(method, member, composed(member), self._rng)):
            texts = [pair.of_original, pair.of_flipped]
            for right, each in enumerate((member, pair.flipped.member())):
                preference = Preference(right, 1 - right, 1.0, is_flip=True)
                yield self._lesson(each, texts, {right: _FLIPPED_WORDING_WEIGHT}, [preference])

    def replayed(self, example):
        """An author's comment, drawn as in the first training."""
        sampler = Sampler(self._vocabulary, self._config, TrainConfig(house_style=True))
        if sample := sampler.sample(example, self._rng):
            yield Lesson(sample, holds=True)

    def _lesson(self, member, texts, taught, preferences, held=()):
        subject, vocabulary = self._summarizer.read(member), self._vocabulary
        lexicon = lexicon_of(subject.hcr, subject.context)

        def rows(tasks, lines):
            pieces = (vocabulary.target.encode(to_words(each, lexicon)) for each in lines)
            cut = (each[: self._config.max_line_pieces] for each in pieces)
            return line_rows(list(zip(tasks, cut, strict=True)), vocabulary)

        judged = rows([JUDGING] * len(texts), texts)
        tasks = [task for task in ("summary", "detail") if task in self._summarizer.profile.tasks]
        old = rows(self._rng.choices(tasks, k=len(held)), held) if held else judged
        sample = Sample(subject.features(vocabulary), [(0, 0)] * max(len(texts), len(held)), old)
        return Lesson(sample, bool(held), judged, taught, preferences)


def lessons(teacher, methods, labels, examples, replays, most_pairs):
    """Yields groups that belong in one batch. `examples` are authors' comments, shuffled."""
    for method in methods:
        if method.member():
            yield from ([each] for each in teacher.summarized(method, labels.get(method.place)))
    yield from ([each] for example in examples[:replays] for each in teacher.replayed(example))
    mined = (Method(None, each.owner, each.code, "") for each in examples)
    pairs = filter(None, (list(teacher.flipped(each)) for each in chain(methods, mined)))
    yield from islice(pairs, most_pairs)


def overlap(text, summary):
    """The mean F1 of their content words and of their pairs of words."""
    one, other = ([stem(word) for word in split_identifier(each)] for each in (text, summary))
    content = ([word for word in each if word not in _PLAIN_STEMS] for each in (one, other))
    return (_f1(*content) + _f1(pairwise(one), pairwise(other))) / 2


def _f1(one, other):
    one, other = Counter(one), Counter(other)
    return 2 * (one & other).total() / max(one.total() + other.total(), 1)


def _preferences(worths, weight):
    worths = list(worths)
    return [
        Preference(better, worse, weight * (high - low) / (len(worths) - 1))
        for better, high in enumerate(worths)
        for worse, low in enumerate(worths)
        if high - low >= _LEAST_GAP
    ]
