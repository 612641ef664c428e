"""Chooses among a line's candidates, by a fixed rule or with the network's scores."""

import re
from collections.abc import Mapping, Sequence
from math import log1p

from hierarchynet.bundle.calibration import Traits
from hierarchynet.hcr.features import Array
from hierarchynet.syntax.members import Member
from hierarchynet.text.code_spans import CODE_SPAN
from hierarchynet.text.sentences import NEUTRAL_WORDS
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.composer.clauses import Candidate
from hierarchynet.writing.composer.names import words_of

# The weights of the fixed rule, which needs no network.
FIXED_RULE = {
    "is_proved": 1.0,
    "coverage": 1.0,
    "is_the_networks": 0.45,
    "is_a_last_resort": -1.2,
    "says_the_name": 0.5,
    "new_words": 0.25,
    "extra_words": -0.12,
    "code_names": -0.35,
    "names_a_call": -0.3,
    "is_vague": -0.5,
    "has_a_condition": 0.25,
    "repeats": -0.1,
    "attachments": -0.1,
}
_EASY_LENGTH = 14  # words
_LITERAL = re.compile(r"null|true|false|[A-Z\d_.]+|[\"'#].*")
_VAGUE = re.compile(
    r"where needed|in a loop|in some cases|other cases|which may be|may return|\bthis object\b"
)
_CONDITION = re.compile(r"\b(?:if|unless|on first use)\b")
_ATTACHMENT = re.compile(r" (?:for|from|in|of|on|to|under|using|with) ")
_NAMED_CALL = re.compile(r"\bcall(?:s|ing) (?!`#)")
_EMPTY_NAME_WORDS = frozenset({"get", "is", "do", "to"})


class TraitReader:
    def __init__(self, member: Member) -> None:
        name = (word.lower() for word in words_of(member.name) or split_identifier(member.name))
        self._name = {stem(word) for word in name if word not in _EMPTY_NAME_WORDS}
        header = " ".join((part.text or b"").decode(errors="replace") for part in member.header)
        names = re.findall(r"\w+", f"{header} {member.owner}")
        spelled = (word for each in names for word in (*words_of(each), *split_identifier(each)))
        self._parameters = {tag.name for tag in member.param_tags}
        self._signature = {stem(word.lower()) for word in spelled}

    def __call__(
        self, candidate: Candidate, scores: Array | None = None, attention: float = 0.0
    ) -> Traits:
        """`scores` are the log-probabilities of its pieces, if the network was asked."""
        text, is_proved = candidate.text, candidate.is_proved
        proved = " ".join(clause.text for clause in candidate.clauses if clause.spans)
        said = {stem(word) for word in split_identifier(proved) if word not in NEUTRAL_WORDS}
        everything = set(map(stem, split_identifier(text)))
        prose = split_identifier(CODE_SPAN.sub("", text))
        content = [stem(word) for word in prose if word not in NEUTRAL_WORDS]
        quoted = [each for each in CODE_SPAN.findall(text) if each not in self._parameters]
        has_a_condition = is_proved and bool(_CONDITION.search(proved))
        is_news = (
            has_a_condition
            or bool(said - self._signature)
            or any(f"`{each}`" in proved for each in quoted)
        )
        return Traits(
            is_proved=is_news,
            coverage=candidate.coverage * is_news,
            opens_with_the_name=candidate.source == "name",
            is_the_networks=candidate.source == "network",
            is_a_last_resort=candidate.source == "last resort",
            says_the_name=len(self._name & everything) / len(self._name) if self._name else 1,
            new_words=log1p(len(said - self._signature)),
            extra_words=max(len(text.split()) - _EASY_LENGTH, 0),
            code_names=log1p(sum(not _LITERAL.fullmatch(each) for each in quoted)),
            names_a_call=bool(_NAMED_CALL.search(text)),
            is_vague=bool(_VAGUE.search(text)),
            has_a_condition=has_a_condition,
            repeats=len(content) - len(set(content)),
            attachments=max(len(_ATTACHMENT.findall(text)) - 1, 0),
            total_surprise=0 if scores is None else -float(scores.sum()) / 10,
            mean_surprise=0 if scores is None else -float(scores.mean()),
            worst_surprise=0 if scores is None else -float(scores.min()),
            attention=attention,
        )


def merit(traits: Traits, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0) * value for name, value in traits._asdict().items())


def by_the_fixed_rule(candidates: Sequence[Candidate], read: TraitReader) -> list[Candidate]:
    """The best first."""
    if len(candidates) < 2:
        return list(candidates)
    return sorted(candidates, key=lambda each: -merit(read(each), FIXED_RULE))
