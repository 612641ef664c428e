"""Turns down lines that stutter, break off, or say what the code plainly rules out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from hierarchynet.hcr.features import lexicon_of
from hierarchynet.hcr.representation import Hcr
from hierarchynet.java.context import Context
from hierarchynet.java.members import Member, Tag
from hierarchynet.java.thrown import names_beside_throws
from hierarchynet.text.sentences import CLOSE, FUNCTION_WORDS, MARKS, Lexicon, from_words
from hierarchynet.text.vocabulary import SPECIAL_PIECES, Vocabulary
from hierarchynet.text.words import split_identifier, stem

_WRITABLE_SPECIALS = frozenset(SPECIAL_PIECES.index(mark) for mark in MARKS)
_DANGLING = frozenset("a an the and or of if whether given specified e.g , - ( / : ; . '".split())
_COMMON_NUMBERS = frozenset({"0", "1"})
_NUMBER = re.compile(r"[\d.]*\d")
_BOOLEAN_RESULT = re.compile(r"(returns )?(true|false|whether)\b")
_INFLECTION = re.compile(r"(i?e[sd]|s|ing|ly)$")
_LONG_RUN = 4


@dataclass(frozen=True)
class Facts:
    """What a method's lines are checked against."""

    lexicon: Lexicon
    return_type: str
    foreign_stems: frozenset[str]  # of words in a neighbour's name that this method never uses
    bystanders: dict[Tag, list[str]]  # for an undeclared exception, parameters not near its throws

    @classmethod
    def of(cls, member: Member, hcr: Hcr, context: Context) -> Self:
        own = {stem(word) for word in lexicon_of(hcr, Context(context.owner)).words}
        names = (note.name for note in context.notes if not note.is_field)
        theirs = {stem(word) for name in names for word in split_identifier(name)}
        foreign = frozenset(theirs - own)
        return cls(lexicon_of(hcr, context), member.return_type, foreign, _bystanders(member))


@dataclass(frozen=True)
class Guard:
    """Judges the summary (`tag` is None) or one tag's description."""

    facts: Facts
    vocabulary: Vocabulary
    tag: Tag | None

    def allows(self, pieces: tuple[int, ...], piece: int) -> bool:
        if piece < len(SPECIAL_PIECES) and piece not in _WRITABLE_SPECIALS:
            return False
        return not (_stutters((*pieces, piece)) or self._repeats_a_word(pieces, piece))

    def _repeats_a_word(self, pieces: tuple[int, ...], piece: int) -> bool:
        """Catches "the offset at the offset". Words inside identifiers do not count."""
        texts = self.vocabulary.target.texts
        if piece not in pieces or not texts[piece].isalpha() or texts[piece] in FUNCTION_WORDS:
            return False
        in_identifier = said = False
        for earlier in pieces:
            if texts[earlier] in MARKS:
                in_identifier = texts[earlier] != CLOSE
            said |= earlier == piece and not in_identifier
        return said and not in_identifier

    def finish(self, pieces: tuple[int, ...]) -> str | None:
        words = self.vocabulary.target.decode(pieces)
        if not _is_whole(words) or self._is_unsupported(words) or any(map(self._is_coined, words)):
            return None
        return from_words(words, self.facts.lexicon, self.vocabulary.casing)

    def _is_coined(self, word: str) -> bool:
        """Whether pieces were glued into a word that neither the vocabulary nor the input has."""
        root = _INFLECTION.sub("", word)
        return not any(
            form in self.facts.lexicon.words or len(self.vocabulary.target.of_word(form)) == 1
            for form in (word, root, root + "e", root + "y")
        )

    def _is_unsupported(self, words: Sequence[str]) -> bool:
        facts = self.facts
        numbers = {word for word in words if _NUMBER.fullmatch(word)} - _COMMON_NUMBERS
        if not facts.lexicon.words >= numbers or facts.foreign_stems & set(map(stem, words)):
            return True
        if self.tag and self.tag.kind != "return":
            line = f" {' '.join(words)} "
            return any(f" {name} " in line for name in facts.bystanders.get(self.tag, ()))
        if facts.return_type in ("", "void"):
            return words[0] == "returns"
        is_boolean = "boolean" in facts.return_type.lower()
        return not is_boolean and bool(_BOOLEAN_RESULT.match(" ".join(words)))


@dataclass(frozen=True)
class Unguarded:
    """Lets a `plain_text` model write its tokens as they come."""

    vocabulary: Vocabulary

    def allows(self, pieces: tuple[int, ...], piece: int) -> bool:
        return piece >= len(SPECIAL_PIECES)

    def finish(self, pieces: tuple[int, ...]) -> str | None:
        return " ".join(self.vocabulary.target.decode(pieces))


def plain_line(member: Member, tag: Tag | None) -> str:
    """Stands in when no line passes: it says only what the signature does."""
    if tag is None:
        if member.is_constructor:
            return f"creates a new `{member.name}`"
        return " ".join(split_identifier(member.name)) or f"`{member.name}`"
    if tag.kind == "return":
        return "the result"
    if tag.kind == "throws":
        return "if the call fails"
    if tag.name.startswith("<"):
        return "a type parameter"
    return "the " + (" ".join(split_identifier(tag.name)) or "argument")


def _bystanders(member: Member) -> dict[Tag, list[str]]:
    """Spells each parameter as its words."""
    declared, found = member.declared_tags, {}
    for tag in member.tags[len(declared) :]:
        near = names_beside_throws(member.body, tag.name)
        others = (each.name for each in declared if each.kind == "param" and each.name not in near)
        found[tag] = [" ".join(split_identifier(name)) for name in others]
    return found


def _stutters(pieces: tuple[int, ...]) -> bool:
    """Whether the last piece repeats a run straight away, or a long run from anywhere."""
    if any(pieces[-size:] == pieces[-2 * size : -size] for size in range(1, _LONG_RUN)):
        return True
    last = pieces[-_LONG_RUN:]
    return any(pieces[i : i + _LONG_RUN] == last for i in range(len(pieces) - _LONG_RUN))


def _is_whole(words: Sequence[str]) -> bool:
    opened = sum(word in MARKS for word in words) - words.count(CLOSE)
    return (
        bool(words)
        and (words[0] in MARKS or words[0][0].isalnum())
        and words[-1] not in _DANGLING
        and opened == words.count(CLOSE)
        and words.count("(") == words.count(")")
        and words.count("[") == words.count("]")
        and words.count('"') % 2 == words.count("'") % 2 == 0
    )
