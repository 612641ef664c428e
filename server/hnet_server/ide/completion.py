"""Completes a just-typed `/**` or `///` to the whole comment of the member below."""

import re
from dataclasses import dataclass, replace

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.inheritance import has_contract
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.misreads import is_in_text
from hierarchynet.syntax.parsing import code_below
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.comments import (
    comment_pieces,
    comment_place,
    fixed_tags,
    follows_slashes,
    form_at,
    indentation_at,
)
from hnet_server.ide.targets import needs_comment
from hnet_server.settings import Settings

_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?[ \t\f]*+((/\*\*|///) ?)")
_CLOSING = re.compile(rb"[ \t]*+\*++/")
_WHITESPACE = re.compile(rb"\s*+")
_SNIPPET_SYNTAX = re.compile(r"[\\$]")
_PLACEHOLDER_SYNTAX = re.compile(r"[\\$}]")


@dataclass(frozen=True)
class Site:
    """`document` is the file without what was `typed` at `start`, and `member` is in it."""

    start: int
    typed: str
    closing: str  # the `*/` that the editor added, which stays
    document: ProjectDocument
    member: Declaration
    inherits: bool


def opening_at(document: ProjectDocument, offset: int) -> re.Match[bytes] | None:
    """Reads only the line, so that a `*` or `/` anywhere else costs no parse."""
    return _OPENING.fullmatch(document.source, offset - document.point(offset)[1], offset)


def site_at(document: ProjectDocument, offset: int) -> Site | None:
    source, opening = document.source, opening_at(document, offset)
    if opening is None:
        return None
    start, is_javadoc = opening.start(1), opening[2] == b"/**"
    closing = _CLOSING.match(source, offset) if is_javadoc else None
    without = document.replaced(start, closing.end() if closing else offset, b"")
    blank = _WHITESPACE.match(without.source, start)
    assert blank is not None
    member = _member_below(without, blank.end())
    if member is None or not needs_comment(without, member):
        return None
    line = without.point(start)[0]
    if without.point(blank.end())[0] == line:
        return None
    if not is_javadoc and follows_slashes(without, line):
        return None  # the new lines would join that note
    if is_javadoc and not closing and _closes_further_down(without, start):
        return None
    typed, closed = opening[1].decode(), closing[0].decode() if closing else ""
    return Site(start, typed, closed, without, member, has_contract(without, member))


def completion_text(
    site: Site, description: Description, settings: Settings, *, as_snippet: bool, indented: bool
) -> str:
    """Lines are not `indented` for an editor that adds the first line's indentation to each."""
    form = form_at(site.document, site.start, site.typed.startswith("///"), settings)
    if not indented:
        form = form.without(indentation_at(site.document, site.start))
    if as_snippet:
        form = replace(form, line_end="\n")  # the editor turns it into the file's
    pieces = comment_pieces(description, form, site.inherits, fixed_tags(site.member, settings))
    if site.closing:
        pieces[-1] = pieces[-1].removesuffix("*/" if site.closing.startswith("*") else " */")
    if as_snippet:
        pieces[::2] = [_SNIPPET_SYNTAX.sub(r"\\\g<0>", piece) for piece in pieces[::2]]
        texts = (_PLACEHOLDER_SYNTAX.sub(r"\\\g<0>", piece) for piece in pieces[1::2])
        pieces[1::2] = [f"${{{number}:{text}}}" for number, text in enumerate(texts, 1)]
    return "".join(pieces)


def _member_below(document: ProjectDocument, offset: int) -> Declaration | None:
    """The member that starts at `offset`, or whose directives do."""
    node = code_below(document.tree.root_node, offset)
    member = document.declaration_at(node.start_byte if node else offset)
    return member if member and offset in (member.start, comment_place(member)) else None


def _closes_further_down(without: ProjectDocument, start: int) -> bool:
    """Whether the `/**` comments code out, which closing it early would bring back to life."""
    closing = without.source.find(b"*/", start)
    return closing >= 0 and not is_in_text(without, closing)
