"""Gathers the evidence that a line's confidence rests on."""

from collections import Counter
from collections.abc import Sequence
from math import log, log1p

from hierarchynet.bundle.calibration import Evidence
from hierarchynet.javadoc.tags import Part
from hierarchynet.syntax.tag_types import declared_type
from hierarchynet.text.sentences import FUNCTION_WORDS, NEUTRAL_WORDS
from hierarchynet.text.verbs import VERBS
from hierarchynet.text.vocabulary import Vocabulary
from hierarchynet.text.words import split_identifier
from hierarchynet.writing.facts import Facts, Words, is_said

_PLACES = ("name", "neutral", "signature", "body", "field", "overload", "none")
_INTEGERS = (("int",), ("long",))


class EvidenceReader:
    """Reads the summary or one tag's description."""

    def __init__(self, facts: Facts, vocabulary: Vocabulary, tag: Part) -> None:
        member, self._kind = facts.member, tag.kind
        self._facts, self._name, self._target = facts, Words(facts.name_of(tag)), vocabulary.target
        owner = split_identifier(facts.context.owner)
        self._owner_rarity = log(len(vocabulary.source.encode(owner)) / len(owner)) if owner else 0
        self._notes = [("field" if n.is_field else "overload", n.words) for n in facts.notes]
        self._type = split_identifier(declared_type(member, tag)) if tag.kind != "summary" else ()
        fellows = (each for each in member.param_tags if each != tag)
        self._fellows = [set(facts.name_of(each)) for each in fellows if self._kind == "param"]

    def __call__(self, pieces: Sequence[int], surprises: Sequence[float]) -> Evidence:
        """`surprises` has one for each piece, and then that of the line's end."""
        facts, kind = self._facts, self._kind
        words, spans = zip(*self._target.words_of(pieces), strict=True)
        places = list(map(self._place, words))
        counts, surprise = Counter(places), dict.fromkeys(_PLACES, 0.0)
        for place, span in zip(places, spans, strict=True):
            surprise[place] += sum(surprises[span])
        verb = facts.name[0] if facts.name else ""
        others = (name for name in self._fellows if not name <= self._name.exact)
        return Evidence(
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
