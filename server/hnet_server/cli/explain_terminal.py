"""Prints a member's heat map and ranking. Bars give the heat where there is no colour."""

import sys

from rich.console import Console
from rich.text import Text

from hierarchynet.explain.heat import LEVELS, percent
from hierarchynet.results import Explanation, Heat
from hierarchynet.text.printable import printable
from hierarchynet.writing.wording import confidence_note
from hnet_server.cli.explain_excerpt import CodeLine

_BACKGROUNDS = dict(enumerate((230, 229, 222, 215, 209), 1))  # of the 256 colours
_SHOWN_SUBTREES = 10
_SNIPPET_LENGTH = 70


def print_heat_map(explanation: Explanation, lines: list[CodeLine]) -> None:
    width = max(len(str(lines[-1].number)), len("line"))
    output = [Text(_shown(explanation.summary), "bold")]
    output += Text(confidence_note(explanation.confidence), "dim"), Text()
    for line in lines:
        heat = [span for span in explanation.heat if span.line == line.number]
        bar = "#" * max((span.level for span in heat), default=0)
        gutter = f"{line.number:>{width}} {bar:<{LEVELS}} | ", "dim"
        output.append(Text.assemble(gutter, _painted(line, heat)))
    if explanation.unread:
        output.append(Text("The model read no further in this long method.", "italic"))
    output += Text(), Text(f"rank     share  {'line':>{width}}  subtree", "bold")
    for subtree in explanation.subtrees[:_SHOWN_SUBTREES]:
        code = " ".join(subtree.text.split())
        code = code if len(code) <= _SNIPPET_LENGTH else code[: _SNIPPET_LENGTH - 3] + "..."
        figures = f"{subtree.rank:>4}  {percent(subtree.share):>8}  {subtree.line:>{width}}"
        output.append(Text(f"{figures}  {_shown(code)}"))
    if rest := explanation.subtrees[_SHOWN_SUBTREES:]:
        total = percent(sum(subtree.share for subtree in rest))
        output.append(Text(f"{total:>14}  {'':>{width}}  {len(rest)} more", "dim"))
    Console(soft_wrap=True, tab_size=4).print(Text("\n").join(output))


def _painted(line: CodeLine, heat: list[Heat]) -> Text:
    painted, position = Text(), 0
    for span in heat:
        start, end = span.start - line.start, span.end - line.start
        style = f"color(16) on color({_BACKGROUNDS[span.level]})"
        painted.append(_shown(line.text[position:start]))
        painted.append(_shown(line.text[start:end]), style)
        position = end
    return painted.append(_shown(line.text[position:]))


def _shown(text: str) -> str:
    """Escapes what a terminal would obey, and what its encoding lacks."""
    encoding = sys.stdout.encoding
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)
