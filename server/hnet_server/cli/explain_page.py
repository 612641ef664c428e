"""Puts an explanation into one page that needs nothing else."""

import json
from dataclasses import asdict
from importlib.resources import files
from string import Template

from hierarchynet.results import Explanation
from hnet_server.cli.explain_excerpt import CodeLine

_SCRIPTS = ("elements.js", "code.js", "graph.js", "main.js")


def page(file_name: str, explanation: Explanation, lines: list[CodeLine]) -> str:
    data = {**asdict(explanation), "file": file_name, "lines": [each._asdict() for each in lines]}
    return Template(_asset("page.html")).substitute(
        style=_asset("page.css"),
        script="\n".join(map(_asset, _SCRIPTS)),
        # Without a `<`, no text of the user's can end the element or open a comment in it.
        data=json.dumps(data).replace("<", "\\u003c"),
    )


def _asset(name: str) -> str:
    return files("hnet_server.cli").joinpath("page", name).read_text(encoding="utf-8")
