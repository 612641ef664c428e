"""Decides whether a summary is right for a case."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

Words = Sequence[str]  # short regular expressions, any one of which will do

NEGATIONS = (
    r"(?<!or )\bnot\b",  # "whether or not" negates nothing
    r"cannot|n't|\bnever|without",
    r"\b(?:no|none|nothing)\b|\bnon",
    r"false (?:only )?(?:if|when)",
)
TO = r"(?:(?<!equivalent )(?<!corresponding )(?<!corresponds )(?<!equal )\bto|\b(?:into|onto|as))\b"
FROM = r"\bfrom\b"
IN = r"\bin (?:whole |degrees )?"
PREPOSITION = r"\b(?:for|of|from|given|to|by)\b"
PRODUCES = r"^(?:return|get|comput|calculat|creat|build|mak|construct|produc|generat)"


@dataclass(frozen=True)
class Rules:
    """What a summary must meet, with backticks and case ignored. A case sets the few it needs."""

    # Each list of `says` is found, and nothing of `never`.
    says: Sequence[Words] = ()
    never: Words = ()
    # `means` is found, and before any `opposite`.
    means: Words = ()
    opposite: Words = ()
    # The first of these words is one of `affirms`, or a negated one of `denies`.
    affirms: Words = ()
    denies: Words = ()
    # The sentence leads from `source` to `target`, or has a word of `implied_by`; never back.
    source: Words = ()
    target: Words = ()
    implied_by: Words = ()

    def accept(self, summary: str) -> bool:
        text = summary.replace("`", "").lower()
        return (
            all(found(words, text) for words in self.says)
            and not found(self.never, text)
            and (not self.means or sides_with(self.means, self.opposite, text))
            and (not self.affirms or sides_with(self.affirms, self.denies, text, NEGATIONS))
            and (not self.source or self._keeps_direction(text))
        )

    def _keeps_direction(self, text: str) -> bool:
        ends = any_of(self.source), any_of(self.target)
        stated = found(forwards(*ends), text) or found(self.implied_by, text)
        return stated and not found(backwards(*ends), text)


def sides_with(right: Words, wrong: Words, text: str, negations: Words = ()) -> bool:
    """The first right or wrong word decides, and each negation before it flips the verdict."""
    negated = False
    pattern = f"(?P<wrong>{any_of(wrong)})|(?P<right>{any_of(right)})"
    for match in re.finditer(any_of([pattern, *negations]), text):
        if match.lastgroup:
            return match.lastgroup == ("wrong" if negated else "right")
        negated = not negated
    return False


def forwards(source: str, target: str) -> Words:
    """Wordings of the right direction. The examples turn feet into yards."""
    return (
        rf"{TO}.*{target}",  # to yards
        rf"{FROM}{gap(target)}{source}",  # from feet
        rf"^{gap(source)}{target}.*\b(?:from|out of|with)\b.*{source}",  # yards out of feet
        rf"{PRODUCES}{gap('given', 'specified', source)}{target}",  # computes the yards
        rf"^(?:return|get|express){gap(target)}{IN}{target}",  # returns the given length in yards
        rf"{source}{gap(PREPOSITION)}{IN}{target}",  # the feet in yards
        rf"{source}.*\breturn.*{target}",  # takes feet and returns yards
    )


def backwards(source: str, target: str) -> Words:
    """Wordings of the wrong direction, with the same examples."""
    return (
        rf"^{gap(TO)}{TO}{gap(FROM, target)}{source}",  # to feet
        rf"{FROM}{gap(TO, source)}{target}",  # from yards
        rf"^{gap(target)}{source}\w* equivalent",  # the feet equivalent
        rf"^{gap(TO)}{target}{gap(PREPOSITION)}{IN}{source}\w*\W*$",  # the yards in feet
    )


def gap(*barred: str) -> str:
    """Matches any stretch of text in which none of `barred` starts."""
    return f"(?:(?!{any_of(barred)}).)*"


def any_of(words: Words) -> str:
    return f"(?:{'|'.join(words)})"


def found(words: Words, text: str) -> bool:
    return any(re.search(word, text) for word in words)
