"""Reports what a comment says that its code contradicts or what it omits, and mends one clause."""

from collections.abc import Iterator
from textwrap import shorten
from typing import NamedTuple

from hierarchynet.claims.check import contradictions, omissions
from hierarchynet.claims.model import Rewrite
from hierarchynet.claims.passages import Passage, is_balanced
from hierarchynet.javadoc.layout import line_start
from hierarchynet.syntax.declarations import Declaration
from hnet_server.ide.edits import Edit
from hnet_server.ide.reports import Problem, Related
from hnet_server.ide.written import Written
from hnet_server.settings import Settings


class Remark(NamedTuple):
    problem: Problem
    rewrite: Rewrite | None


def remarks(written: Written, member: Declaration, settings: Settings) -> Iterator[Remark]:
    if settings.report_stale_prose:
        yield from stale_prose(written, member)
    if settings.report_omitted_facts:
        yield from _omitted_facts(written, member)


def stale_prose(written: Written, member: Declaration) -> Iterator[Remark]:
    for found in contradictions(written.document, member, written.layout):
        start, end = map(written.offset, found.range)
        related = Related(*found.proof, found.proof_message)
        problem = Problem("stale-prose", start, end, _quoted(found.message), "warning", (related,))
        is_safe = found.rewrite and is_balanced(written.layout.bare[slice(*found.rewrite.range)])
        yield Remark(problem, found.rewrite if is_safe else None)


def _omitted_facts(written: Written, member: Declaration) -> Iterator[Remark]:
    for found in omissions(written.document, member, written.layout):
        start, end = map(written.offset, found.range)
        related = Related(*found.proof, "Here it is returned.")
        problem = Problem("omitted-fact", start, end, _quoted(found.message), "hint", (related,))
        yield Remark(problem, found.rewrite)


def title_of(written: Written, rewrite: Rewrite) -> str:
    """Says what goes and what comes."""
    texts = Passage(written.layout, *rewrite.range).text, rewrite.text.replace("`", "")
    old, new = (shorten(text.lstrip(", "), 60, placeholder="…") for text in texts)
    return (
        f"Replace “{old}” with “{new}”"
        if old and new
        else f"Remove “{old}”"
        if old
        else f"Add “{new}”"
    )


def rewrite_edit(written: Written, rewrite: Rewrite, settings: Settings) -> Edit:
    """Only the new words are wrapped, so that the lines around them stay as they are."""
    (start, end), text, form = rewrite.range, written.text, written.form(settings)
    column = start - line_start(text, start) - len(form.margin)
    if not line_start(text, start):
        column += len(form.margin) - len(" * ")
    words = form.wrapped(rewrite.text, " " * max(column - 1, 0))
    return written.rewritten(text[:start] + words + text[end:], form)


def _quoted(message: str) -> str:
    return message.replace("`", "'")
