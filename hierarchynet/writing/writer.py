"""Writes a member's lines: the model's where it is sure, and plain ones elsewhere."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from math import inf
from threading import Event
from typing import NamedTuple

from hierarchynet.bundle.folder import Profile
from hierarchynet.hcr.features import Features, collate, featurize
from hierarchynet.hcr.representation import Hcr
from hierarchynet.inference.backend import Backend, Encoded
from hierarchynet.inference.search import Found, Line, search
from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.project.context import Context
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.overriding import is_overridable
from hierarchynet.text.vocabulary import Vocabulary
from hierarchynet.writing.facts import Facts
from hierarchynet.writing.judges import Guarded, Unguarded
from hierarchynet.writing.plain import certain_line, plain_line
from hierarchynet.writing.wording import as_sentence

_MAX_DECODED_TAGS = 32
_SUMMARY_BEAMS, _TAG_BEAMS, _ALTERNATIVE_BEAMS = 4, 2, 8
_REWARDS = {"summary": 0.3, "detail": 0.15}  # nats a piece, as the likeliest summary is the barest
_LEAST_SUMMARY_SCORE, _LEAST_TAG_SCORE = -8.0, -5.0  # less likely lines are hardly ever sure


@dataclass(frozen=True)
class Subject:
    """A member as the model reads it."""

    member: Member
    hcr: Hcr
    context: Context

    def features(self, vocabulary: Vocabulary) -> Features:
        return featurize(self.hcr, self.context, vocabulary)

    @cached_property
    def key(self) -> Hashable:
        """Equal where the model would write the same, wherever the member is in its file."""
        # Beside half-typed code, the same text can parse to another tree.
        shape = hash(tuple(node[:2] for node in self.hcr.nodes))
        texts = (part.text for part in self.member.header + self.member.body)
        return *texts, shape, self.context, self.member.owner, is_overridable(self.member)


class Reading(NamedTuple):
    facts: Facts
    features: Features
    encoded: Encoded


class Draft(NamedTuple):
    lines: dict[Part, Found]
    others: list[Found]  # more summaries, if they were asked for
    reading: Reading  # from which the summary was written


@dataclass(frozen=True)
class Writer:
    profile: Profile
    backend: Backend
    least_confidence: float

    def write(
        self, subject: Subject, tags: Sequence[Tag], cancel: Event | None, widely: bool = False
    ) -> Draft:
        """A line that is not the model's has no pieces and no confidence."""
        member, parts = subject.member, list[Part]((SUMMARY, *tags))
        provable = (tags if self._is_verbatim else parts)[: 1 + _MAX_DECODED_TAGS]
        certain = {part: certain_line(member, part) for part in provable}
        lines = {part: Found(text) for part, text in certain.items() if text}
        # Only the code says when it throws: the model would guess at a condition.
        askable = [part for part in parts if part.kind != "throws"]
        more: list[Found] = []
        # Where linked comments lead the summary astray, the code alone may still give one.
        for context in dict.fromkeys((subject.context, Context(subject.context.owner))):
            wanted = [part for part in askable if part not in lines]
            draft = self._search(replace(subject, context=context), wanted, cancel, widely)
            lines |= draft.lines
            more += draft.others
            if SUMMARY in lines:
                break
        lines = {part: lines.get(part) or Found(plain_line(member, part)) for part in parts}
        lines[SUMMARY], *more = map(self._as_summary, (lines[SUMMARY], *more))
        return Draft(lines, more, draft.reading)

    @property
    def _is_verbatim(self) -> bool:
        """Whether summaries are the model's tokens as they come, as in the paper."""
        return self.profile.config.plain_text

    def _as_summary(self, found: Found) -> Found:
        return found if self._is_verbatim else found._replace(text=as_sentence(found.text))

    def _search(
        self, subject: Subject, parts: Sequence[Part], cancel: Event | None, widely: bool
    ) -> Draft:
        config, tasks = self.profile.config, self.profile.tasks
        facts = Facts(subject.member, subject.hcr, subject.context)
        features = subject.features(self.profile.vocabulary)
        tags = [tag for tag in parts if tag.kind != "summary"]
        tags = [tag for tag in tags if tag.kind in tasks and features.holds(tag)]
        asked: list[Part] = [
            *(part for part in parts if part.kind == "summary"),
            *tags[:_MAX_DECODED_TAGS],
        ]
        lines = [self._line(facts, part) for part in asked]
        if widely and SUMMARY in asked:
            wide = replace(lines[0], beams=_ALTERNATIVE_BEAMS, count=_ALTERNATIVE_BEAMS)
            wide_tasks = (task for task in ("detail", "summary") if task in tasks)
            lines += (replace(wide, task=task, reward=_REWARDS[task]) for task in wide_tasks)
        spans = [(part.start, part.end) for part in asked]
        spans += [(0, 0)] * (max(len(lines), 1) - len(spans))
        encoded = self.backend.encode(collate([features], [spans], config))
        found = search(self.backend, encoded, lines, self.profile, cancel)
        best = {part: each[0] for part, each in zip(asked, found, strict=False) if each}
        more = sorted(chain(*found[len(asked) :]), key=lambda each: -each.merit)
        return Draft(best, more, Reading(facts, features, encoded))

    def _line(self, facts: Facts, tag: Part) -> Line:
        profile = self.profile
        if self._is_verbatim and tag.kind == "summary":
            return Line("summary", Unguarded(facts, profile), _SUMMARY_BEAMS)
        judge = Guarded(
            facts, profile, tag, self.least_confidence ** (1 / 3 if tag.kind != "summary" else 1)
        )
        least_score = _LEAST_TAG_SCORE if tag.kind != "summary" else _LEAST_SUMMARY_SCORE
        if self.least_confidence < profile.calibration.least_confidence:
            least_score = -inf
        if tag.kind != "summary":
            return Line(tag.kind, judge, _TAG_BEAMS, least_score)
        # A linked comment shows how much detail is wanted.
        task = "detail" if "detail" in profile.tasks and not facts.notes else "summary"
        return Line(task, judge, _SUMMARY_BEAMS, least_score, reward=_REWARDS[task])
