"""Reads the first sentence of a description as plain text, with its code in backticks.

Text that is no markup goes through as entities, which are decoded last.
"""

import html
import re

from hierarchynet.javadoc.sentence_end import first_stop

_LIMIT = 1_000  # characters
_INSIDE = r"((?:[^{}]++|\{[^{}]*+\})*+)"
_INLINE_TAG = re.compile(rf"\{{@(\w++)\s*+{_INSIDE}\}}")
_VERBATIM = rf"\{{@(?P<tag>code|literal)\b\s*+(?P<text>{_INSIDE})\}}|<!--.*?-->"
_ESCAPE = r"@(?:(?<=^@)(?=[@*])|(?<=\*@)(?=/)|(?<=\{@)(?=@))(?P<escaped>.)"
_CODE_SPAN = r"(?<!`)(?P<run>`++)(?P<span>(?:[^\n]|\n(?!\n))+?)(?<!`)(?P=run)(?!`)"
_LITERAL = {  # by whether it is Markdown
    False: re.compile(rf"{_VERBATIM}|{_ESCAPE}", re.S | re.M),
    True: re.compile(
        rf"{_VERBATIM}|{_ESCAPE}|\\(?P<mark>[!-/:-@\[-`{{-~])|{_CODE_SPAN}", re.S | re.M
    ),
}
_ENTITIES = {ord(mark): f"&#{ord(mark)};" for mark in "&<>.?!{}[]*_\\"} | {ord("\n"): " "}
_CODE_ELEMENT = re.compile(r"</?(?:code|tt)>", re.IGNORECASE)
_STYLE_ELEMENT = re.compile(r"</?(?:a|b|i|u|em|strong|var|cite|span|sup|sub)\b[^<>]*>", re.I)
_PARAGRAPH_END = re.compile(r"\n\n|</?(?:p|br|pre|[uod]l|h\d|table|div|blockquote)\b[^<>]*>", re.I)
_MARKDOWN_BLOCK = re.compile(r"^#{1,6} ([^\n]*)|^(?:[-*+>]|1[.)]) |^(?=```|~~~|\|)", re.M)
_MARKDOWN_LINK = re.compile(r"(?<![\w\]])\[([^\[\]]++)\](\([^()]*+\)|\[[^\[\]]*+\])?")
_ELEMENT_NAME = re.compile(r"(?!\d)[\w$./#]++(?:\([^()]*+\))?")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}+|_{1,3}+)(?=\S)([^*_]++)(?<=\S)\1(?![\w*])")
_REFERENCE = re.compile(r"([^\s(]*)(?:\([^)]*\))?\s*(.*)", re.DOTALL)
_MARKUP = re.compile("[<@]")
_BACKTICKS = re.compile("``+")
_NOTHING = "\0"  # keeps a full stop from the space after it


def first_sentence(bare: str, is_markdown: bool) -> str:
    """`bare` has no margins."""
    text = "\n".join(map(str.strip, bare[: 4 * _LIMIT].splitlines())).strip()[:_LIMIT]
    if is_markdown or _MARKUP.search(text):
        text = _first_paragraph(text, is_markdown)
        if text.startswith("{@summary") and (whole := _INLINE_TAG.match(text)):
            text = _inline_text(whole)
        else:
            text = _up_to_a_stop(_INLINE_TAG.sub(_inline_text, text))
    else:
        text = _up_to_a_stop(text.partition("\n\n")[0])
    text = _BACKTICKS.sub("`", html.unescape(text).replace(_NOTHING, ""))
    return " ".join(text.split()).lstrip("-: ")


def _first_paragraph(text: str, is_markdown: bool) -> str:
    """Of its markup, only inline tags and entities remain."""
    if is_markdown:
        text = _MARKDOWN_BLOCK.sub(r"\n\n\1\n\n", text)
    text = _LITERAL[is_markdown].sub(_as_entities, text)
    text = next((part for part in _PARAGRAPH_END.split(text) if part.strip(f" \n{_NOTHING}")), "")
    if is_markdown:
        text = _EMPHASIS.sub(r"\2", _MARKDOWN_LINK.sub(_link_text, text))
    return _STYLE_ELEMENT.sub("", _CODE_ELEMENT.sub("`", text)).lstrip()


def _up_to_a_stop(text: str) -> str:
    return text[: stop.end] if (stop := first_stop(text, 0, len(text))) else text


def _as_entities(literal: re.Match[str]) -> str:
    parts = literal.groupdict()
    text = parts["text"] or parts["escaped"] or parts.get("span") or parts.get("mark") or ""
    quote = "`" if parts["tag"] == "code" or parts.get("span") else ""
    return quote + text.strip().translate(_ENTITIES) + quote or _NOTHING


def _link_text(link: re.Match[str]) -> str:
    if link[2]:
        return link[1]
    return _referred(link[1]) if _ELEMENT_NAME.fullmatch(link[1]) else link[0]


def _inline_text(tag: re.Match[str]) -> str:
    name, content = tag[1], _INLINE_TAG.sub(_inline_text, tag[2].strip())
    if name == "summary":
        return content
    if name == "return":
        return f"Returns {content.removesuffix('.')}."
    return _referred(content) if name in ("link", "linkplain", "value") else tag[0]


def _referred(reference: str) -> str:
    """The label after a reference, or else the last name in it."""
    parts = _REFERENCE.match(reference)
    assert parts is not None
    return parts[2] or f"`{re.split('[#.]', parts[1])[-1]}`"
