"""Decides what became of the parameters that a comment describes and the signature lacks."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from hierarchynet.javadoc.layout import Block
from hierarchynet.text.sentences import FUNCTION_WORDS, LITERALS
from hierarchynet.text.words import split_identifier
from hnet_server.ide.earlier import Earlier, are_alike, mean_otherwise

MOST_CHOICES = 5
_MOST_COMPARED = 300  # names of each kind; a method has at most 255 parameters
_ENDS_A_SUBJECT = FUNCTION_WORDS.union(
    """about after before between during into over per under when where whether which who whose
    within""".split()
)
_OPENS_A_DESCRIPTION = (_ENDS_A_SUBJECT | LITERALS | {"never", "must", "may", "how"}) - {
    *("a", "to", "from", "in", "on", "at", "by", "is", "it", "that", "before", "after", "when"),
}


class Renames:
    """Place alone proves nothing, and neither does a like name.

    `stale` are the tags whose names the signature lacks, and `free` the names with no description.
    """

    def __init__(
        self,
        tags: Sequence[Block],
        stale: Sequence[Block],
        declared: Sequence[str],
        free: Sequence[str],
        earlier: Earlier,
    ) -> None:
        self._free = list(free)[:_MOST_COMPARED]
        self._stubs = {tag.name for tag in tags if not tag.words}
        described = [tag for tag in tags if tag.words and tag.name[:1] != "<"]
        values = [name for name in declared if name[0] != "<"]
        self._in_place = dict(zip(described, values, strict=False))
        self.once_declared: set[Block] = set()
        self.now_another: set[Block] = set()  # what it describes may have another tag too
        self._compared = dict.fromkeys(stale[:_MOST_COMPARED])
        found = {
            tag: name
            for tag in self._compared
            if tag.name and tag.words and (name := self._proved(tag, earlier))
            if _spelling(name) == _spelling(tag.name) or not mean_otherwise(tag.words[:200], name)
        }
        claims = Counter(found.values())
        self.proved = {tag: name for tag, name in found.items() if claims[name] == 1}
        spellings = {name.strip("<>") for name in declared}
        self.now_another.update(tag for tag in stale if tag.name.strip("<> ") in spellings)
        self._free = [name for name in self._free if name not in self.proved.values()]

    def candidates(self, tag: Block) -> list[str]:
        """The names that are left for it, the likeliest first."""

        def unlikeliness(name: str) -> tuple[bool, ...]:
            is_in_place = self._in_place.get(tag) == name
            return not _is_subject(name, tag), not is_in_place, not are_alike(tag.name, name)

        names = self._of_its_kind(tag)
        return (sorted(names, key=unlikeliness) if tag in self._compared else names)[:MOST_CHOICES]

    def may_lack_a_name(self, tag: Block) -> bool:
        """Whether what stands in the name's place may be its description's first word."""
        return not tag.name or (tag not in self.once_declared and _is_a_word(tag.name))

    def lacks_a_name(self, tag: Block) -> bool:
        is_no_name = not tag.name or tag.name.lower() in _OPENS_A_DESCRIPTION
        return is_no_name and tag not in self.once_declared

    def _of_its_kind(self, tag: Block) -> list[str]:
        return [name for name in self._free if (name[0] == "<") == tag.name.startswith("<")]

    def _proved(self, tag: Block, earlier: Earlier) -> str | None:
        spelling = _spelling(tag.name)
        if len(respelled := [name for name in self._free if _spelling(name) == spelling]) == 1:
            is_of_its_kind = respelled[0] in self._of_its_kind(tag)
            if is_of_its_kind or respelled[0].strip("<>") == tag.name.strip("<> "):
                return respelled[0]
        if before := earlier.with_parameter(tag.name):
            self.once_declared.add(tag)
            successors = earlier.successors(tag.name, before)
            if not set(successors).issubset(self._free):
                self.now_another.add(tag)
            elif len(successors) == 1:
                return successors[0]
            return None
        name = self._in_place.get(tag)
        if name not in self._free or self.lacks_a_name(tag) or name is None:
            return None
        # Whoever added an empty tag for a like name in its place has said what it is now.
        is_taken_over = name in self._stubs and are_alike(tag.name, name)
        is_named_twice = tag.words.startswith(name) and not _is_a_word(name)
        shares_a_word = not set(split_identifier(name)).isdisjoint(split_identifier(tag.name))
        is_doubtful = _is_a_word(tag.name) or is_named_twice or shares_a_word
        is_described = _is_subject(name, tag) and not is_doubtful
        return name if is_taken_over or is_described else None


def _spelling(name: str) -> str:
    return re.sub(r"[<> _]", "", name).lower()


def _is_a_word(name: str) -> bool:
    is_short = len(name) < 3 and name.lower() not in FUNCTION_WORDS
    return name.isalpha() and name[1:] == name[1:].lower() and not is_short


def _is_subject(name: str, tag: Block) -> bool:
    """Whether the opening noun phrase ends in it, as in "the maximum count of rows"."""
    opening = split_identifier(re.split(r"[,;.(]", tag.words[:200], maxsplit=1)[0])
    content = dropwhile(FUNCTION_WORDS.__contains__, opening)
    subject = tuple(takewhile(lambda word: word not in _ENDS_A_SUBJECT, content))
    words = split_identifier(name)
    return bool(words) and subject[-len(words) :] == words
