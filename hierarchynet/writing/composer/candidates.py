"""Gathers the candidates for each line of a member's comment. It needs no model."""

from collections.abc import Iterator, Sequence
from itertools import islice

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.analysis.prover import findings_of
from hierarchynet.javadoc.tags import SUMMARY, Part, Tag
from hierarchynet.project.view import FileView
from hierarchynet.syntax.members import Member
from hierarchynet.writing.composer.clauses import Candidate, line
from hierarchynet.writing.composer.effects import Weigh, is_long
from hierarchynet.writing.composer.elements import element_summary, is_element
from hierarchynet.writing.composer.exceptions import exception_lines
from hierarchynet.writing.composer.headings import (
    may_register,
)
from hierarchynet.writing.composer.parameters import parameter_lines
from hierarchynet.writing.composer.polish import readable
from hierarchynet.writing.composer.returned import return_lines
from hierarchynet.writing.composer.summaries import certain_summary, summaries, with_endings
from hierarchynet.writing.composer.voice import Method, Voice

# For names so long or so odd that no other line is readable.
_LAST_WORDS = {
    "summary": "runs `{}`",
    "param": "the value of `{}`",
    "return": "the result of `{}`",
    "throws": "if an error occurs",
}


def candidates(member: Member, tags: Sequence[Tag] | None = None) -> dict[Part, list[Candidate]]:
    """At least one for the summary, and for each tag."""
    composer = Composer(member)
    parts: list[Part] = [SUMMARY, *(complete_tags(member) if tags is None else tags)]
    return {part: composer.lines(part) for part in parts}


class Composer:
    def __init__(self, member: Member, view: FileView | None = None) -> None:
        self._method = Method(member, findings_of(member, view))
        self._certain = certain_summary(self._method)
        if is_element(member):
            self._certain = element_summary(Voice(self._method))
        self._made: dict[Part, list[Candidate]] = {}

    @property
    def is_certain(self) -> bool:
        """Whether the summary is never left to the network, which would guess at its meaning."""
        return self._certain is not None or may_register(self._method.member)

    def lines(self, part: Part, weigh: Weigh | None = None) -> list[Candidate]:
        """`weigh` helps to pick a long method's actions."""
        if weigh and is_long(self._method):
            return self._compose(part, weigh)
        if part not in self._made:
            self._made[part] = self._compose(part, None)
        return self._made[part]

    def continued(self, sentence: str) -> list[Candidate]:
        """The network's summary, as it is and with each ending that is proved."""
        guess = line(sentence, source="network")
        return [guess, *readable(islice(with_endings(Voice(self._method), guess), 1, None))]

    def _compose(self, part: Part, weigh: Weigh | None) -> list[Candidate]:
        if part == SUMMARY and self._certain:
            return [self._certain]
        quotes = part.kind in ("return", "throws")
        voices = [Voice(self._method, is_brief, quotes) for is_brief in (False, True)]
        found = readable(each for voice in voices for each in _lines(voice, part, weigh))
        last_words = _LAST_WORDS[part.kind].format(part.name or self._method.member.name)
        return found or [line(last_words, source="last resort")]


def _lines(voice: Voice, part: Part, weigh: Weigh | None) -> Iterator[Candidate]:
    if part.kind == "summary":
        yield from summaries(voice, weigh)
    elif part.kind == "param":
        yield from parameter_lines(voice, part.name)
    elif part.kind == "throws":
        yield from exception_lines(voice, part.name)
    else:
        yield from return_lines(voice)
