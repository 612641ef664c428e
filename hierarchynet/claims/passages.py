"""Turns part of a comment into plain words that know their place in it."""

import re
from functools import cached_property

from hierarchynet.javadoc.layout import Layout

Range = tuple[int, int]  # indexes of the comment

_GONE = "\0"
_MARKUP = re.compile(
    r"\{@(?:code|literal|link|linkplain|value)\s++#?(?P<inside>[^{}]*+)\}"
    r"|</?(?:code|tt|em|i|b|strong|var)>|`"
    r"|&(?P<entity>lt|gt|le|ge|amp|quot|nbsp);"
    r"|(?P<example><pre\b.*?(?:</pre>|\Z)|\{@snippet.*)",
    re.IGNORECASE | re.DOTALL,
)
_ENTITIES = {"lt": "<", "gt": ">", "le": "<=", "ge": ">=", "amp": "&", "quot": '"', "nbsp": " "}
_OPENING = re.compile(r"(?:\{@\w+\s+#?|<\w+>|`)\Z")
_CLOSING = re.compile(r"\}|</\w+>|`|(?:t;|e;|;)?")


class Passage:
    """`text` has no inline markup and no examples, and single spaces."""

    def __init__(self, layout: Layout, start: int, end: int) -> None:
        self._start, self._written = start, layout.bare[start:end]
        self._masked = _MARKUP.sub(_masked, self._written)
        self.text = " ".join(self._masked.replace(_GONE, "").split())

    def range_of(self, start: int, end: int) -> Range:
        """Where this part of `text` is written, with the markup around its ends."""
        first, last = (len(self.text[:index].replace(" ", "")) for index in (start, end))
        low, high = self._places[first], self._places[last - 1] + 1
        if opening := _OPENING.search(self._written, max(low - 40, 0), low):
            low = opening.start()
        if self._masked.startswith(_GONE, high) and (
            end_tag := _CLOSING.match(self._written, high)
        ):
            high = end_tag.end()
        return self._start + low, self._start + high

    def is_code(self, start: int, end: int) -> bool:
        low, _ = self.range_of(start, end)
        return self._written.startswith(("{@code", "<code>", "<tt>", "`"), low - self._start)

    @cached_property
    def _places(self) -> list[int]:
        return [i for i, each in enumerate(self._masked) if each != _GONE and not each.isspace()]


def is_balanced(written: str) -> bool:
    """Whether it can be taken out without leaving half of a tag or of a bracket behind."""
    pairs = ("{", "}"), ("(", ")")
    tags = re.findall(r"<(/?)\w+[^<>]*>", written)
    return (
        all(written.count(a) == written.count(b) for a, b in pairs)
        and written.find("{") <= written.find("}")
        and tags.count("/") * 2 == len(tags)
        and tags[:1] != ["/"]
        and written.count("`") % 2 == 0
    )


def _masked(markup: re.Match[str]) -> str:
    if markup["inside"] is not None:
        return _GONE * (markup.start("inside") - markup.start()) + markup["inside"] + _GONE
    kept = "." if markup["example"] else _ENTITIES.get((markup["entity"] or "").lower(), "")
    return kept.ljust(len(markup[0]), _GONE)
