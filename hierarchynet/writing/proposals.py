"""Has the network read a member, propose lines of its own, and score those of others."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import inf
from threading import Event

from hierarchynet.bundle.folder import Profile
from hierarchynet.hcr.features import Array, collate
from hierarchynet.inference.backend import Backend
from hierarchynet.inference.likelihood import log_probabilities
from hierarchynet.inference.search import Found, Line, search
from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.text.sentences import to_words
from hierarchynet.writing.facts import Facts
from hierarchynet.writing.judges import Guarded, Unguarded
from hierarchynet.writing.subject import Subject

_MAX_DECODED_TAGS = 32
_SUMMARY_BEAMS, _TAG_BEAMS, _ALTERNATIVE_BEAMS = 4, 2, 8
_REWARDS = {"summary": 0.3, "detail": 0.15}  # nats a piece, as the likeliest summary is the barest
_LEAST_SUMMARY_SCORE, _LEAST_TAG_SCORE = -8.0, -5.0  # less likely lines are hardly ever sure


class Reading:
    """One run of the encoder, with a prompt for the summary and for each tag that it can write."""

    def __init__(
        self,
        profile: Profile,
        backend: Backend,
        subject: Subject,
        tags: Sequence[Tag],
        widely: bool,
    ) -> None:
        self._profile, self._backend = profile, backend
        self.facts = Facts(subject.member, subject.hcr, subject.context)
        self.features = subject.features(profile.vocabulary)
        known = [tag for tag in tags if tag.kind in profile.tasks and self.features.holds(tag)]
        self._tags = known[:_MAX_DECODED_TAGS]
        self._wide_tasks = [task for task in _REWARDS if widely and task in profile.tasks]
        spans = [(0, 0), *((tag.start, tag.end) for tag in self._tags)]
        spans += [(0, 0)] * len(self._wide_tasks)
        self.encoded = backend.encode(collate([self.features], [spans], profile.config))

    @property
    def task(self) -> str:
        """The summary's. A linked comment shows how much detail is wanted."""
        wants_detail = not self.facts.notes and not self._profile.config.plain_text
        return "detail" if wants_detail and "detail" in self._profile.tasks else "summary"

    def attention_on(self, span: tuple[int, int]) -> float:
        """The share of the graph's pooling that goes to the subtrees which touch this code."""
        hcr, weights = self.features.hcr, self.encoded.vertex_weights
        return sum(
            float(weights[index])
            for index in hcr.subtrees[1:]
            if hcr.vertices[index].start < span[1] and span[0] < hcr.vertices[index].end
        )

    def pieces_of(self, text: str) -> tuple[int, ...]:
        pieces = self._profile.vocabulary.target.encode(to_words(text, self.facts.lexicon))
        return tuple(pieces[: self._profile.config.max_line_pieces])

    def scores(self, summaries: Sequence[str]) -> list[Array] | None:
        """The log-probabilities of each one's pieces. None if this bundle cannot give them."""
        prompt = self._profile.vocabulary.prompts[self.task]
        lines = list(map(self.pieces_of, summaries))
        return log_probabilities(self._backend, self.encoded, prompt, lines)

    def propose(
        self, least_confidence: float, wants_summary: bool, cancel: Event | None
    ) -> tuple[dict[Part, Found], list[Found]]:
        """The lines that pass the guards, and more summaries if it was made to read widely."""
        parts: list[Part] = [SUMMARY, *self._tags]
        lines = [self._line(part, least_confidence) for part in parts]
        wide = replace(lines[0], beams=_ALTERNATIVE_BEAMS, count=_ALTERNATIVE_BEAMS)
        lines += (replace(wide, task=task, reward=_REWARDS[task]) for task in self._wide_tasks)
        if not wants_summary:
            lines[0] = replace(lines[0], beams=0)
        found = search(self._backend, self.encoded, lines, self._profile, cancel)
        best = {part: each[0] for part, each in zip(parts, found, strict=False) if each}
        return best, sorted(chain(*found[len(parts) :]), key=lambda each: -each.merit)

    def _line(self, part: Part, least_confidence: float) -> Line:
        profile, is_summary = self._profile, part == SUMMARY
        if is_summary and profile.config.plain_text:
            return Line("summary", Unguarded(self.facts, profile), _SUMMARY_BEAMS)
        judge = Guarded(self.facts, profile, part, least_confidence ** (1 if is_summary else 1 / 3))
        least_score = _LEAST_SUMMARY_SCORE if is_summary else _LEAST_TAG_SCORE
        if least_confidence < profile.calibration.least_confidence:
            least_score = -inf
        if is_summary:
            return Line(self.task, judge, _SUMMARY_BEAMS, least_score, reward=_REWARDS[self.task])
        return Line(part.kind, judge, _TAG_BEAMS, least_score)
