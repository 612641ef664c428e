"""Estimates the chance that a line is true, by logistic regression on a few signs."""

from collections import Counter
from collections.abc import Sequence
from math import exp, log, log1p
from typing import NamedTuple

from hierarchynet.java.members import Tag
from hierarchynet.java.tag_types import declared_type
from hierarchynet.runtime.facts import Facts, Words, is_said
from hierarchynet.text.sentences import FUNCTION_WORDS, NEUTRAL_WORDS
from hierarchynet.text.verbs import VERBS
from hierarchynet.text.vocabulary import Vocabulary
from hierarchynet.text.words import split_identifier

_PLACES = ("name", "neutral", "signature", "body", "field", "overload", "none")
_INTEGERS = (("int",), ("long",))


class Signs(NamedTuple):
    """Counts and surprises, which are in nats, enter as log(1 + x)."""

    constant: float
    surprise: float
    # By the first place that has the word: the name, the signature, the body, a comment, none.
    name_words: float
    name_surprise: float
    signature_surprise: float
    body_surprise: float
    field_words: float
    overload_words: float
    unsupported_words: float
    unsupported_surprise: float
    name_length: float
    summarizes_beside_comments: float
    brings_a_verb: float  # which a summary needs where the name has none
    name_lacks_a_verb: float
    is_constructor: float
    is_accessor: float
    owner_rarity: float  # its extra pieces a word: the model knows little of such a field
    says_the_type: float
    is_integer_result: float  # often a status or a count, rather than the thing named
    fellow_parameters: float
    names_another_parameter: float


_WEIGHTS = Signs(
    constant=5.08,
    surprise=-1.59,
    name_words=1.26,
    name_surprise=-0.53,
    signature_surprise=-0.60,
    body_surprise=-0.79,
    field_words=-0.18,
    overload_words=-2.04,
    unsupported_words=0.82,
    unsupported_surprise=-1.38,
    name_length=-0.56,
    summarizes_beside_comments=-0.38,
    brings_a_verb=0.79,
    name_lacks_a_verb=-0.36,
    is_constructor=0.73,
    is_accessor=0.33,
    owner_rarity=-0.65,
    says_the_type=0.77,
    is_integer_result=-0.66,
    fellow_parameters=-0.48,
    names_another_parameter=-1.45,
)


def confidence(signs: Signs) -> float:
    return 1 / (1 + exp(-sum(weight * sign for weight, sign in zip(_WEIGHTS, signs, strict=True))))


class SignReader:
    """Reads the summary (`tag` is None) or one tag's description."""

    def __init__(self, facts: Facts, vocabulary: Vocabulary, tag: Tag | None) -> None:
        member, self._kind = facts.member, tag.kind if tag else "summary"
        self._facts, self._name, self._target = facts, Words(facts.name_of(tag)), vocabulary.target
        owner = split_identifier(facts.context.owner)
        self._owner_rarity = log(len(vocabulary.source.encode(owner)) / len(owner)) if owner else 0
        self._notes = [("field" if n.is_field else "overload", n.words) for n in facts.notes]
        self._type = split_identifier(declared_type(member, tag)) if tag else ()
        fellows = (each for each in member.param_tags if each != tag)
        self._fellows = [set(facts.name_of(each)) for each in fellows if self._kind == "param"]

    def __call__(self, pieces: Sequence[int], surprises: Sequence[float]) -> Signs:
        """`surprises` has one for each piece, and then that of the line's end."""
        facts, kind = self._facts, self._kind
        words, spans = zip(*self._target.words_of(pieces), strict=True)
        places = list(map(self._place, words))
        counts, surprise = Counter(places), dict.fromkeys(_PLACES, 0.0)
        for place, span in zip(places, spans, strict=True):
            surprise[place] += sum(surprises[span])
        verb = facts.name[0] if facts.name else ""
        others = (name for name in self._fellows if not name <= self._name.exact)
        return Signs(
            constant=1,
            surprise=log1p(sum(surprises)),
            name_words=log1p(counts["name"]),
            name_surprise=log1p(surprise["name"]),
            signature_surprise=log1p(surprise["signature"]),
            body_surprise=log1p(surprise["body"]),
            field_words=log1p(counts["field"]),
            overload_words=log1p(counts["overload"]),
            unsupported_words=log1p(counts["none"]),
            unsupported_surprise=log1p(surprise["none"]),
            name_length=log1p(len(self._name.exact)),
            summarizes_beside_comments=kind == "summary" and bool(self._notes),
            brings_a_verb=kind == "summary" and places[0] not in ("name", "neutral", "signature"),
            name_lacks_a_verb=kind == "summary" and verb not in VERBS and verb not in ("is", "has"),
            is_constructor=facts.member.is_constructor,
            is_accessor=verb in ("get", "set", "is"),
            owner_rarity=self._owner_rarity,
            says_the_type=any(is_said(word, words) for word in self._type),
            is_integer_result=kind == "return" and self._type in _INTEGERS and verb != "get",
            fellow_parameters=log1p(len(self._fellows)),
            names_another_parameter=any(name.issubset(words) for name in others),
        )

    def _place(self, word: str) -> str:
        if word in self._name and word not in FUNCTION_WORDS:
            return "name"
        if word in NEUTRAL_WORDS or not word.isalnum():
            return "neutral"
        if word in self._facts.signature:
            return "signature"
        if word in self._facts.body:
            return "body"
        return next((place for place, words in self._notes if word in words), "none")
