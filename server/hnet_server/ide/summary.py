"""Replaces the first sentence of a written comment."""

import re
from collections import Counter
from itertools import pairwise

from hierarchynet.javadoc.layout import INNER_TAG, line_start
from hierarchynet.javadoc.sentence_end import first_stop
from hierarchynet.javadoc.text import LINE_END
from hierarchynet.text.sentences import FUNCTION_WORDS
from hnet_server.ide.edits import Edit
from hnet_server.ide.written import Written
from hnet_server.settings import Settings

_BLOCK_ELEMENT = r"</?(?:p|br|hr|pre|[uod]l|h\d|table|div|blockquote)\b"
_LEAD = re.compile(r"\s*(?:<p>\s*)?", re.I)
_NO_SENTENCE = re.compile(
    rf"{_BLOCK_ELEMENT}|<!--|```|~~~|#+\s|[-*+]\s|\[[^\]]*\]:|\d+[.)]\s|(?:todo|fixme|xxx)\b", re.I
)
_PARAGRAPH_END = re.compile(
    rf"(?<=\S)(?=\s++{INNER_TAG.pattern}|\s*+(?:{_BLOCK_ELEMENT}|<!--|\Z)|[ \t]*+{LINE_END}[ \t]*+"
    r"(?:[\r\n]|```|~~~|(?:[-*+#>|]+|1[.)])\s|\{@snippet))",
    re.I,
)
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_ENDS_NO_SENTENCE = FUNCTION_WORDS - {"it", "this", "not", "given", "specified"} | {"new", "each"}
_OPENS_A_SENTENCE = re.compile(r"[A-Z](?:[a-z']*+|[A-Z]++)[:,]? \S")
_UNSPACED_STOP = re.compile(r"[.?!]&nbsp;|\s[a-z]++[.?!][A-Z][a-z]*+\s")
_WRAPPED_WIDTH = 50  # a shorter line was ended on purpose
_ELEMENT = re.compile(r"<(/?)(\w+)")
_CLOSING = re.compile(r"</(\w+)>")
_SPEAKS_FOR_MORE = ("{@inheritDoc", "{@return")


def summary_span(written: Written) -> tuple[int, int] | None:
    """Where the first sentence is in the comment; None if replacing it would take more away."""
    layout = written.layout
    prose = layout.prose[: len(layout.head)]
    lead = _LEAD.match(prose)
    start = lead.end() if lead else 0
    if start == len(prose) or _NO_SENTENCE.match(prose, start):
        return None
    if layout.bare.startswith("{@summary", start):
        end = prose.find("}", start) + 1
    else:
        end = _sentence_end(prose, start)
    if not end or any(tag in layout.bare[start:end] for tag in _SPEAKS_FOR_MORE):
        return None
    return None if _cuts_an_element(prose.lower(), start, end) else (start, end)


def summary_edit(written: Written, sentence: str, settings: Settings) -> Edit:
    """Changes nothing if there is no summary to replace, or it already reads so."""
    nothing = Edit(written.start, written.start, "")
    if (span := summary_span(written)) is None:
        return nothing
    (start, end), text, form = span, written.text, written.form(settings)
    new = form.wrapped(sentence)
    if new.replace(form.line_break, " ").split() == written.layout.bare[start:end].split():
        return nothing
    rest = text[end:]
    if rest[:1].isalnum():
        new += " "
    following = re.split(r"[\r\n]", written.layout.bare[end:], maxsplit=1)[0].rstrip()
    last_line = form.margin + new[line_start(new, len(new)) :].removeprefix(form.margin)
    if following[:1].isspace() and not form.fits(last_line + following):
        # What moves to the start of a line must not become a tag or a list there.
        rest = form.line_break + rest.lstrip() if following.lstrip()[0].isalpha() else rest
    return written.rewritten(text[:start] + new + rest, form)


def _sentence_end(prose: str, start: int) -> int:
    """Zero if it is not certain. People also end a sentence by just starting a new line."""
    paragraph = _PARAGRAPH_END.search(prose, start + 1)
    end = paragraph.end() if paragraph else len(prose)
    if stop := first_stop(prose, start, end):
        end = stop.end
    for line, following in pairwise(_LINE.finditer(prose, start, end)):
        last_word, first = line[0].rsplit(maxsplit=1)[-1], following[0][0]
        if last_word in _ENDS_NO_SENTENCE or last_word.endswith((",", "(")):
            continue
        is_short = len(line[0]) < _WRAPPED_WIDTH
        if is_short and last_word[-1] != ":" and _OPENS_A_SENTENCE.match(following[0]):
            return line.end()
        if first.isupper() or not stop:
            return 0
    is_sure = (stop is None or stop.is_sure) and not _UNSPACED_STOP.search(prose, start, end)
    return end if is_sure else 0


def _cuts_an_element(prose: str, start: int, end: int) -> bool:
    """Whether an HTML element opens in the span and closes after it."""
    counts = Counter(_ELEMENT.findall(prose, start, end))
    closed_later = set(_CLOSING.findall(prose, end))
    return any(counts["", name] > counts["/", name] for name in closed_later)
