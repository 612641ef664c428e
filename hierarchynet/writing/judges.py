"""Decide what one line may say, and which of its finished wordings is best."""

from collections.abc import Sequence

from hierarchynet.bundle.folder import Profile
from hierarchynet.inference.scoring import confidence, doubt_penalty
from hierarchynet.inference.search import Verdict
from hierarchynet.javadoc.tags import SUMMARY, Part
from hierarchynet.text.sentences import from_words
from hierarchynet.text.vocabulary import SPECIAL_PIECES
from hierarchynet.writing.evidence import EvidenceReader
from hierarchynet.writing.facts import Facts
from hierarchynet.writing.guards import may_follow, may_stand


class Guarded:
    """Judges the summary or one tag's description."""

    def __init__(self, facts: Facts, profile: Profile, tag: Part, least_confidence: float) -> None:
        self._facts, self._vocabulary, self._tag = facts, profile.vocabulary, tag
        self._calibration, self._least_confidence = profile.calibration, least_confidence
        self._evidence = EvidenceReader(facts, profile.vocabulary, tag)

    def allows(self, pieces: tuple[int, ...], piece: int) -> bool:
        return may_follow(pieces, piece, self._facts, self._vocabulary.target)

    def finish(self, pieces: tuple[int, ...], surprises: Sequence[float]) -> Verdict | None:
        target = self._vocabulary.target
        if not pieces:
            return None
        sure = confidence(self._evidence(pieces, surprises), self._calibration)
        if sure < self._least_confidence:
            return None
        words = target.decode(pieces)
        if not may_stand(words, self._facts, self._tag, target):
            return None
        text = from_words(words, self._facts.lexicon, self._vocabulary.casing)
        return Verdict(text, sure, doubt_penalty(sure)) if text else None


class Unguarded:
    """Lets a `plain_text` model write its tokens as they come."""

    def __init__(self, facts: Facts, profile: Profile) -> None:
        self._profile, self._evidence = profile, EvidenceReader(facts, profile.vocabulary, SUMMARY)

    def allows(self, pieces: tuple[int, ...], piece: int) -> bool:
        return piece >= len(SPECIAL_PIECES)

    def finish(self, pieces: tuple[int, ...], surprises: Sequence[float]) -> Verdict | None:
        if not pieces:
            return None
        text = " ".join(self._profile.vocabulary.target.decode(pieces))
        return Verdict(
            text, confidence(self._evidence(pieces, surprises), self._profile.calibration)
        )
