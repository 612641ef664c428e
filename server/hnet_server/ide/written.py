"""A declaration's existing doc comment, and the form that new lines in it must take."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Self

from hierarchynet.javadoc.layout import Layout, layout_of
from hierarchynet.javadoc.tag_heads import Parameters
from hierarchynet.javadoc.text import depth_of
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.comments import stands_apart
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import decode, encode
from hierarchynet.syntax.misreads import is_misread
from hierarchynet.syntax.parsing import text_of
from hnet_server.ide.comments import form_at
from hnet_server.ide.edits import Edit, narrowed
from hnet_server.ide.markup import Form
from hnet_server.settings import Settings

# A comment that was left open runs through the code below it, to the end of the next comment.
# After an escaped line end, whatever follows on a `///` line is code.
_UNSAFE = re.compile(r"[\r\n][ \t]*+/\*|\A///(?s:.*?)\\u++000[aAdD]")
_LINE = re.compile(r"(?<=[\r\n])[ \t]*+(?=\S)")
_FIRST_MARKDOWN_LINE = re.compile(r"///[ \t]*+(?=\S)")
_LINE_END = re.compile(r"[\r\n]")


@dataclass(frozen=True)
class Written:
    document: ProjectDocument
    start: int
    text: str
    layout: Layout
    parameters: Parameters

    @classmethod
    def above(cls, document: ProjectDocument, member: Declaration) -> Self | None:
        """None if there is none, it is only a section's heading, or it may have been misread."""
        if not (nodes := member.comment_nodes) or is_misread(document, member):
            return None
        start = nodes[0].start_byte
        text = decode(document.source[start : nodes[-1].end_byte]).removesuffix("\r")
        is_apart = stands_apart(nodes)
        is_heading = text.startswith("/****") or (is_apart and text.startswith("///"))
        lists = (text_of(part) for part in member.header if part.type == "formal_parameters")
        parameters = Parameters(frozenset(tag.name for tag in member.param_tags), "".join(lists))
        layout = layout_of(text, parameters)
        if _UNSAFE.search(text) or (is_heading and not layout.blocks):
            return None
        return cls(document, start, text, layout, parameters)

    @property
    def end(self) -> int:
        return self.offset(len(self.text))

    def offset(self, index: int) -> int:
        """Turns an index of the text into an offset of the file."""
        return self.start + (index if self.text.isascii() else self._byte_counts[index])

    @cached_property
    def _byte_counts(self) -> list[int]:
        return list(accumulate((len(encode(each)) for each in self.text), initial=0))

    def form(self, settings: Settings) -> Form:
        """Takes the margin of the comment's first tag, or else its narrowest."""
        layout = self.layout
        form = form_at(self.document, self.start, layout.is_markdown, settings)
        of_tags = (block.margin for block in layout.blocks if block.margin is not None)
        margins = [self.text[slice(*line.span())] for line in _LINE.finditer(layout.bare)]
        if first := _FIRST_MARKDOWN_LINE.match(self.text):  # it sets how far code is indented too
            margins.append(form.margin.removesuffix("/// ") + first[0])
        width = depth_of if layout.is_markdown else len
        return replace(form, margin=next(of_tags, min(margins, key=width, default=form.margin)))

    def rewritten(self, text: str, form: Form) -> Edit:
        """A `/** */` that outgrows its one line gets its delimiters on lines of their own."""
        if not (form.is_markdown or _LINE_END.search(self.text)) and _LINE_END.search(text):
            inside = text[1:-1].strip("*").strip(" \t")
            above = "" if inside.startswith(form.line_end) else form.line_break
            text = f"/**{above}{inside}{form.blank_line}/"
        return narrowed(self.start, self.text, text)
