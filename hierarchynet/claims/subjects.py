"""Tells which parameters a noun phrase stands for."""

import re
from collections.abc import Callable
from functools import cached_property

from hierarchynet.analysis.java_types import PRIMITIVES, erased
from hierarchynet.analysis.surroundings import Method
from hierarchynet.syntax.members import Member

_LEADING = re.compile(
    r"(?i)(?:(?:either|the|an?|specified|given|provided|supplied|passed(?:[- ]in)?) )+"
)
_ROLE = re.compile(
    r"(?i)^(?:argument|parameter) | (?:argument|parameter|reference)s?$| passed(?: in)?$"
)
_ALL = re.compile(
    r"(?i)(?:any|either|one)(?: one)?(?: of)?(?: the)?(?: specified| given| input)? "
    r"(\w+?)s?"
)
_SIZE = re.compile(r"(?:the )?(?:length|size) of (.+)|(.+?)(?:'s)? (?:length|size)")
_SIZE_IN_CODE = re.compile(r"([\w$]+)\.(?:length(?:\(\))?|size\(\))(?![\w$(])")
_CODE = re.compile(r"[\w$.()]+(?: ?[-+*/] ?[\w$.()]+)*")
_ENDS_OF_A_MOVE = {"src": "source", "source": "source"}
_ENDS_OF_A_MOVE |= dict.fromkeys(("dst", "dest", "destination"), "destination")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_HEAD_ENDS = re.compile(
    r"(?i)[,.;(:]| (?:of|to|for|in|from|with|that|which|whose|at|by|on|or|and|used|\w+ing)\b"
)


class Subjects:
    def __init__(self, member: Member, description_of: Callable[[str], str]) -> None:
        self._member, self._description_of = member, description_of

    @cached_property
    def types(self) -> dict[str, str]:
        return {each.name: erased(each.type) for each in Method(self._member).parameters}

    def all_meant_by(self, phrase: str) -> list[str]:
        """For "any argument": those that can be null, unless their own tag speaks of that."""
        if (found := _ALL.fullmatch(phrase)) is None or self.parameter(phrase) in phrase.split():
            return []
        noun = found[1].lower()
        objects = [name for name, kind in self.types.items() if kind not in PRIMITIVES]
        if noun not in ("argument", "parameter", "input"):
            objects = [name for name in objects if self._is_called(name, [noun])]
            objects = objects if len(objects) > 1 else []  # else it may mean the elements of one
        return [name for name in objects if "null" not in self._description_of(name).lower()]

    def term(self, phrase: str) -> str | None:
        """A parameter, its size, or code that has one."""
        if name := self.parameter(phrase):
            return name
        if (size := _SIZE.fullmatch(phrase)) and (name := self.parameter(size[1] or size[2])):
            return None if self.types[name] in PRIMITIVES else f"#{name}"
        code = as_code(phrase)
        return code if code and self.named_in(code) else None

    def named_in(self, code: str) -> set[str]:
        return self.types.keys() & re.findall(r"(?<![.\w$])[\w$]+(?![\w$(])", code)

    def parameter(self, phrase: str) -> str | None:
        if phrase in self.types:
            return phrase
        if leading := _LEADING.match(phrase):
            phrase = phrase[leading.end() :]
        if phrase in ("argument", "parameter", "input") and len(self.types) == 1:
            return next(iter(self.types))
        phrase = _ROLE.sub("", phrase)
        joined = phrase.replace(" ", "").lower()
        found = [name for name in self.types if name.lower() == joined]
        if not found and re.fullmatch(r"[A-Za-z ]+" if leading else r"[a-z ]+", phrase):
            words = words_in(phrase)
            found = [name for name in self.types if self._is_called(name, words)]
        return found[0] if len(found) == 1 else None

    def _is_called(self, name: str, words: list[str]) -> bool:
        """The phrase ends as its name, its type or its description does, and adds nothing."""
        kind = self.types[name].replace("[]", " array")
        head = _HEAD_ENDS.split(self._description_of(name), maxsplit=1)[0]
        names = [each for each in map(words_in, (name, kind, head)) if each]
        if len(words) == 1 and _ENDS_OF_A_MOVE.get(names[0][0] if names else "") == words[0]:
            return self.types[name] not in PRIMITIVES
        is_known = set(words) <= {word for each in names for word in each}
        return is_known and any(each[-1:] == words[-1:] for each in names)


def as_code(phrase: str) -> str | None:
    """In the spelling by which a comment's code and a body's are compared."""
    if not _CODE.fullmatch(phrase) or phrase.count("(") != phrase.count(")"):
        return None
    return spelling_of(phrase)


def spelling_of(code: str) -> str:
    return _SIZE_IN_CODE.sub(r"#\1", "".join(code.split()).replace("this.", ""))


def words_in(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(text)]
