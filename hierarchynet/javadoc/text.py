"""Masks what is not prose in a doc comment, keeping every index, and finds its block tags."""

import re
from collections.abc import Iterator

LINE_END = r"(?:\r\n|\r(?!\n)|\n)"
BLANK_LINE = re.compile(rf"{LINE_END}[ \t\f]*+{LINE_END}")
_STAR_MARGIN = re.compile(r"([\r\n][ \t\f]*+\*+)")
_SLASH_MARGIN = re.compile(r"([\r\n][ \t\f]*+///)")
# Each branch starts with a plain character, which lets a search skip ahead.
_INLINE = r"\{@(?!@)(?P<flat>[^{}]*+\})?"
# A run of each length costs a search for its like, so longer ones than this open nothing.
_FENCE = r"[ \t]*+(?:`{3,16}+(?![^\r\n]*`)|~{3,16}+(?!~))"
_FENCES = rf"\n{_FENCE}|\r{_FENCE}"
_SPANS = r"\\.|``*+"
_EXAMPLES = rf"<!--|<(?i:pre)\b|{_FENCES}"
_OPENERS = {  # by whether it is Markdown, and whether examples are hidden
    (False, False): re.compile(rf"{_INLINE}|<!--"),
    (False, True): re.compile(rf"{_INLINE}|{_EXAMPLES}"),
    (True, False): re.compile(rf"{_INLINE}|{_FENCES}|{_SPANS}"),
    (True, True): re.compile(rf"{_INLINE}|{_EXAMPLES}|{_SPANS}"),
}
_LONGEST_RUN = 16
_CLOSERS = {"<!--": "-->", "<pre": r"</pre\s*>"}
_TAG = re.compile(r"[\r\n][ \t\f]*+(?=@[^\W\d])")
_CONTENT_LINE = re.compile(r"[\r\n][ \t\f]*+(\S[^\r\n]*)")
_NO_PARAGRAPH = re.compile(r"```|~~~|#{1,6}(?!\S)|[-=*_ ]+$")
_BACKSLASH = re.compile(r"\\(?:u++([0-9a-fA-F]{4}))?")
CODE_INDENT = 4
_HIDDEN = "\0"


def bare_of(comment: str) -> str:
    """Returns a `/** */` or `///` comment with blanks for its delimiters and margins."""
    if comment.startswith("///"):
        start, parts = 3, _SLASH_MARGIN.split(comment[3:])
    else:
        inside = comment[1:-1].lstrip("*")
        start, parts = len(comment) - 1 - len(inside), _STAR_MARGIN.split(inside.rstrip("*"))
    parts[1::2] = [margin[0].ljust(len(margin)) for margin in parts[1::2]]
    return (" " * start + "".join(parts)).ljust(len(comment))


def prose_of(bare: str, is_markdown: bool, *, hide_examples: bool) -> str:
    """Puts NUL where `@` starts no tag and `.` ends no sentence. What is left open stays.

    To javac a tag in an example, such as a `<pre>`, is a tag. Its writer did not mean it as one.
    """
    text, openers = _from_a_line_start(bare), _OPENERS[is_markdown, hide_examples]
    parts, position, cursor = [], 0, 0
    braces: dict[int, int] | None = None
    never_closed: set[str] = set()
    while opener := openers.search(text, cursor):
        start, cursor = opener.span()
        end = None
        if text[start] == "{":
            if not opener["flat"] and braces is None:
                braces = _matching_braces(text)
            end = cursor if opener["flat"] else (braces or {}).get(start)
            cursor = start + len("{@")
        elif text[start] != "\\":
            is_fence = text[start] in "\r\n"
            mark = "\n" * is_fence + opener[0].lower().lstrip()
            if mark not in never_closed and len(mark.lstrip()) <= _LONGEST_RUN:
                if closer := _closer(mark).search(text, cursor):
                    end = closer.end() if closer.lastgroup != "stop" else None
                else:
                    never_closed.add(mark)
        if end:
            parts += [bare[position:cursor], _HIDDEN * (end - 1 - cursor)]
            position, cursor = end - 1, end
    return "".join(parts) + bare[position:]


def tag_starts(comment: str, prose: str) -> list[int]:
    text = _from_a_line_start(prose)
    starts = [tag.end() for tag in _TAG.finditer(text)]
    if starts and comment.startswith("///"):
        code = set(_indented_code(comment, text))
        return [start for start in starts if start not in code]
    return starts


def markdown_margins(comment: str, prose: str) -> dict[int, str]:
    """Maps the start of each line's text to what stands before it."""
    lines = _CONTENT_LINE.finditer(_from_a_line_start(prose))
    return {n.start(1): comment[n.start() : n.start(1)].lstrip("\r\n") for n in lines}


def depth_of(margin: str) -> int:
    return len(margin.partition("///")[2].expandtabs(CODE_INDENT))


def unescaped(text: str) -> str:
    """Turns Unicode escapes into their characters, as javac does before all else."""
    if "\\u" not in text:
        return text
    parts, position = [], 0
    is_odd = is_escape = False  # of the backslashes just before, however they were written
    for match in _BACKSLASH.finditer(text):
        is_odd = is_odd and match.start() == position
        is_escape = bool(match[1]) and (is_escape or not is_odd)
        parts += [text[position : match.start()], chr(int(match[1], 16)) if is_escape else match[0]]
        is_odd, position = parts[-1] == "\\" and not is_odd, match.end()
    units = "".join(parts) + text[position:]
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _from_a_line_start(masked: str) -> str:
    """Lets a pattern for the start of a line match the first one too."""
    return "\n" + masked[1:]


def _indented_code(comment: str, text: str) -> Iterator[int]:
    """Yields the starts of lines of code. The first line is none, nor one in a paragraph."""
    depths = {start: depth_of(margin) for start, margin in markdown_margins(comment, text).items()}
    limit, paragraph_end = min(depths.values()) + CODE_INDENT, None
    depths[min(depths)] = 0
    for line in _CONTENT_LINE.finditer(text):
        goes_on = paragraph_end and not BLANK_LINE.match(text, paragraph_end)
        if is_code := depths[line.start(1)] >= limit and not goes_on:
            yield line.start(1)
        paragraph_end = None if is_code or _NO_PARAGRAPH.match(line[1]) else line.end()


def _closer(mark: str) -> re.Pattern[str]:
    if fence := mark.partition("\n")[2]:
        return re.compile(rf"[\r\n][ \t]*+{fence}{fence[0]}*+(?=[ \t]*+(?:[\r\n]|\Z))")
    if mark in _CLOSERS:
        return re.compile(_CLOSERS[mark], re.I)
    return re.compile(rf"(?<!`){mark}(?!`)|(?P<stop>{BLANK_LINE.pattern}|[\r\n][ \t\f]*+@)")


def _matching_braces(text: str) -> dict[int, int]:
    """Maps the index of each `{` to the index past its `}`."""
    ends, opened = {}, []
    for brace in re.finditer(r"[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            ends[opened.pop()] = brace.end()
    return ends
