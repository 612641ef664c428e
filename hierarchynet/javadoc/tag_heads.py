"""Reads what a block tag is about, also where its writer spelled that as javadoc does not."""

import re
from typing import Literal, NamedTuple

from hierarchynet.javadoc.tags import TagKind

# A marker is a line for another tool, which tags must not cross.
BlockKind = TagKind | Literal["other", "marker"]

_KEYWORD = re.compile(r"@([\w.:-]*\w)")
_KINDS: dict[str, BlockKind] = {
    "param": "param",
    "return": "return",
    "throws": "throws",
    "exception": "throws",
    "formatter:off": "marker",
    "formatter:on": "marker",
}
_MISSPELT: dict[str, BlockKind] = {"params": "param", "returns": "return", "throw": "throws"}
_NAMES = {
    "param": re.compile(r"\s*(<\s*[\w$]+\s*>(?!\S*</)|[\w$\\]+)"),
    "throws": re.compile(r"\s*([\w$\\]+(?:[./][\w$\\]+)*)"),
}
_IN_MARKUP = re.compile(
    r"\s*+(\{@(?:code|link|linkplain)\s++([\w$.]++)\s*+\}|<(\w++)>([\w$.]++)</\3>"
    r"|\[([\w$.]++)\]|`([\w$.]++)`)(?![^\s:,])"
)
_EXCEPTION = re.compile(r"[\w.]*(?:Exception|Error|Throwable)")
_WORD_GOES_ON = re.compile(r"[-'.(]\w")
# Text in a script without spaces. In an unknown encoding, it reads as a run of accented letters.
_RUNS_INTO_TEXT = re.compile(r"\s*([\w$]+)(?=[\x80-\xff]{4}|[\x80-\xff]*[\u2e80-\ud7ff])", re.A)
_TYPE_AND_NAME = re.compile(
    r"\s*+((?:final ++)?(?:\w++\.)*+(?P<type>\w++)(?:<[\w.,?<>\[\] ]{1,80}>)?(?:\[\]|\.\.\.)*+"
    r" ++(?P<name>[\w$]++))(?![^\s:,])"
)


class Parameters(NamedTuple):
    """What a declaration has, which tells where a `@param`'s name ends."""

    names: frozenset[str] = frozenset()
    header: str = ""

    def declares(self, type_name: str, name: str) -> bool:
        """Whether that is a parameter's type. A type parameter may be a tag's own subject."""
        if name not in self.names or f"<{type_name}>" in self.names:
            return False
        declaration = rf"\b(?i:{type_name})\s*+(?:<[^()]*>)?[\s\[\].]*+{re.escape(name)}(?![\w$])"
        return bool(re.search(declaration, self.header))


class TagHead(NamedTuple):
    """Its offsets count from the `@`."""

    kind: BlockKind
    name: str  # empty if its writer gave none
    keyword_end: int
    name_start: int
    end: int
    is_malformed: bool = False


def read_head(bare: str, prose: str, parameters: Parameters) -> TagHead:
    """`bare` and `prose` are those of one tag."""
    keyword = _KEYWORD.match(prose)
    assert keyword is not None
    spelled, end = keyword[1], keyword.end()
    kind = _KINDS.get(spelled) or (_MISSPELT | _KINDS).get(spelled.lower(), "other")
    head = TagHead(kind, "", end, end, end, kind != "other" and spelled not in _KINDS)

    def named(name: str, found: re.Match[str], is_malformed: bool = False) -> TagHead:
        return TagHead(kind, name, end, *found.span(1), head.is_malformed or is_malformed)

    if kind not in _NAMES:
        return head
    if wrapped := _IN_MARKUP.match(bare, end):
        name = wrapped[2] or wrapped[4] or wrapped[5] or wrapped[6]
        is_name = name in parameters.names if kind == "param" else _EXCEPTION.fullmatch(name)
        return named(name, wrapped, True) if is_name else head
    if (word := _NAMES[kind].match(prose, end)) is None:
        return head
    if kind == "param" and bare[slice(*word.span(1))] not in parameters.names:
        typed = _TYPE_AND_NAME.match(prose, end)
        if typed and parameters.declares(typed["type"], typed["name"]):
            return named(typed["name"], typed, True)
        if _WORD_GOES_ON.match(prose, word.end()):
            return head
        if (short := _RUNS_INTO_TEXT.match(prose, end)) and "".join(parameters.names).isascii():
            word = short
    return named(bare[slice(*word.span(1))], word)
