"""Writes a member's lines: the composer and the network propose, and the best is chosen."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event
from typing import NamedTuple

from hierarchynet.bundle.calibration import Traits
from hierarchynet.bundle.folder import Profile
from hierarchynet.inference.backend import Backend
from hierarchynet.inference.search import Found
from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.syntax.members import Member
from hierarchynet.text.sentences import NEUTRAL_WORDS
from hierarchynet.text.words import split_identifier
from hierarchynet.writing.choice import FIXED_RULE, TraitReader, by_the_fixed_rule, merit
from hierarchynet.writing.composer.clauses import Candidate, Clause, line
from hierarchynet.writing.guards import claims_an_identity, is_grounded, keeps_to_the_signature
from hierarchynet.writing.proposals import Reading
from hierarchynet.writing.subject import Subject
from hierarchynet.writing.wording import as_sentence

_MOST_SCORED = 6
_DECISIVE_MERIT = 2.4  # by the fixed rule; no sentence of the network's would be chosen over it
_SHORT_LINE = 6  # words, which a tag may share with the summary


class Written(NamedTuple):
    """A line. Its clauses add up to its text, and their spans count from the member's start."""

    text: str
    clauses: tuple[Clause, ...]
    confidence: float | None = None  # of the words that are the network's own, if any are
    pieces: tuple[int, ...] = ()  # if all of them are
    surprises: tuple[float, ...] = ()


class Draft(NamedTuple):
    lines: dict[Part, Written]
    others: list[str]  # more summaries, the better first
    reading: Reading
    weighed: list[tuple[Candidate, Traits]]  # the summaries that it chose among


@dataclass(frozen=True)
class Writer:
    """Unless it `asks_the_network`, it chooses among the same candidates by the fixed rule."""

    profile: Profile
    backend: Backend
    least_confidence: float
    asks_the_network: bool = True

    def write(
        self, subject: Subject, tags: Sequence[Tag], cancel: Event | None, widely: bool = False
    ) -> Draft:
        member, composer, read = subject.member, subject.composer, TraitReader(subject.member)
        composed = {tag: by_the_fixed_rule(composer.lines(tag), read) for tag in tags}
        # Only the code says when it throws: the network would guess at a condition.
        open_tags = [
            tag
            for tag in tags
            if tag.kind != "throws" and (self._leads or not read(composed[tag][0]).is_proved)
        ]
        reading = Reading(self.profile, self.backend, subject, open_tags, widely)
        summaries = by_the_fixed_rule(composer.lines(SUMMARY, reading.attention_on), read)
        # With a linked comment to draw on, the network's sentence has words that the code lacks.
        is_led = self._leads or bool(subject.context.notes)
        is_certain = composer.is_certain and not self.profile.config.plain_text
        is_decided = merit(read(summaries[0]), FIXED_RULE) >= _DECISIVE_MERIT and not is_led
        own, more = reading.propose(self.least_confidence, not (is_certain or is_decided), cancel)
        guess = own.get(SUMMARY)
        if guess and (is_led or keeps_to_the_signature(guess.text, reading.facts)):
            guesses = composer.continued(guess.text)[: 1 if self._is_bold else None]
            said = {each.text for each in guesses}
            rivals = [] if is_led else [each for each in summaries if each.text not in said]
            summaries = by_the_fixed_rule([*guesses, *rivals], read)
        weighed = self._weighed(summaries[:_MOST_SCORED], read, reading)
        summary = _written(member, weighed[0][0], guess)
        lines: dict[Part, Written] = {
            SUMMARY: summary if self.profile.config.plain_text else _as_summary(summary)
        }
        for tag in tags:
            found = own.get(tag)
            if (
                found
                and not self._leads
                and not _may_replace(composed[tag][0], found, reading, tag)
            ):
                found = None
            best = _tag_line(tag, composed[tag], found, weighed[0][0])
            lines[tag] = _written(member, best, own.get(tag))
        others = [each.text for each, _ in weighed[1:] if each.source != "last resort"]
        others += [] if is_certain else [each.text for each in more]
        if not self.profile.config.plain_text:
            others = list(map(as_sentence, others))
        return Draft(lines, others, reading, weighed)

    @property
    def _is_bold(self) -> bool:
        """Whether the network's own lines are wanted, to measure it as the paper does."""
        return self.least_confidence == 0 or self.profile.config.plain_text

    @property
    def _leads(self) -> bool:
        """A model with no weights to choose by, such as a tuned one, keeps its own voice."""
        return self._is_bold or not self.profile.calibration.choice

    def _weighed(
        self, summaries: Sequence[Candidate], read: TraitReader, reading: Reading
    ) -> list[tuple[Candidate, Traits]]:
        """The best first. They come in the order of the fixed rule."""
        weights = self.profile.calibration.choice
        asks = self.asks_the_network and weights and len(summaries) > 1
        scores = reading.scores([each.text for each in summaries]) if asks else None
        if scores is None:
            return [(each, read(each)) for each in summaries]
        weighed = []
        for each, own in zip(summaries, scores, strict=True):
            spans = {span for clause in each.clauses for span in clause.spans}
            weighed.append((each, read(each, own, min(sum(map(reading.attention_on, spans)), 1))))
        return sorted(weighed, key=lambda pair: -merit(pair[1], weights))


def _may_replace(composed: Candidate, guess: Found, reading: Reading, tag: Tag) -> bool:
    """Whether the network's line says no less than the composer's, in the code's own words."""
    ours, its = (set(split_identifier(each.text)) - NEUTRAL_WORDS for each in (composed, guess))
    is_as_good = its - ours or (its == ours and guess.text.startswith("the "))
    return (
        bool(is_as_good or composed.source == "last resort")
        and is_grounded(guess.text, reading.facts, tag)
        and not (tag.kind == "return" and claims_an_identity(guess.text))
    )


def _tag_line(
    tag: Tag, candidates: Sequence[Candidate], guess: Found | None, summary: Candidate
) -> Candidate:
    """The network's line wins where it was asked for. A fact comes once,
    unless a `@return` would have nothing else to say.
    """
    if guess:
        return line(guess.text, source="network")
    fresh = (
        each
        for each in candidates
        if len(each.text.split()) <= _SHORT_LINE or _gist(each.text) not in _gist(summary.text)
    )
    best = next(fresh, candidates[0])
    best = candidates[0] if best.source == "last resort" else best
    opening = summary.clauses[0]
    if tag.kind == "return" and best.source == "last resort" and summary.source != "last resort":
        result = opening.text.removeprefix("returns ")
        if result != opening.text and result.startswith(("the ", "a ", "an ", "whether ")):
            return Candidate((opening._replace(text=result), *best.clauses[1:]), "name")
    return best


def _gist(text: str) -> str:
    return "".join(word for word in text.split() if word not in ("the", "given")).replace("`", "")


def _written(member: Member, candidate: Candidate, guess: Found | None) -> Written:
    def moved(clause: Clause) -> Clause:
        inside = (span for span in clause.spans if member.start <= span[0] < span[1] <= member.end)
        spans = sorted({(start - member.start, end - member.start) for start, end in inside})
        return Clause(clause.text, tuple(spans))

    written = Written(candidate.text, tuple(map(moved, candidate.clauses)))
    if guess is None or candidate.source != "network":
        return written
    if guess.text != written.text:
        return written._replace(confidence=guess.confidence)
    return Written(guess.text, written.clauses, guess.confidence, guess.pieces, guess.surprises)


def _as_summary(written: Written) -> Written:
    text, start, clauses = as_sentence(written.text), 0, []
    for index, clause in enumerate(written.clauses, 1):
        end = len(text) if index == len(written.clauses) else start + len(clause.text)
        clauses.append(clause._replace(text=text[start:end]))
        start = end
    return written._replace(text=text, clauses=tuple(clauses))
