"""The methods that the judge learns from, each with a model-written summary.

We keep the summaries, by repository, commit, path and first line. The code comes from clones.
"""

import json
import lzma
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse, text_of
from tools.choice.clones import members_in
from tools.choice.labels import Place

SUMMARIES = Path(__file__).with_name("summaries.jsonl.xz")
LABELS = Path(__file__).with_name("labels.tsv")


class Method(NamedTuple):
    place: Place
    owner: str
    code: str
    summary: str

    def member(self):
        """It stands alone in its class. None if the code does not parse."""
        source = f"class {self.owner or 'Owner'} {{ {self.code}\n}}"
        return next(iter(members(parse(source.encode()))), None)


def read_methods(file):
    return [Method(_place(row), row["owner"], row["code"], row["summary"]) for row in _rows(file)]


def gather(clones, out, summaries=SUMMARIES):
    """Writes each summary with its method's code."""
    members_of = lru_cache(maxsize=1)(partial(members_in, clones))
    with lzma.open(out, "wt", encoding="utf-8") as file:
        for row in sorted(_rows(summaries), key=_place):
            place = _place(row)
            found = members_of(*place[:3]).values()
            member = next(m for m in found if m.first_node.start_point.row + 1 == place.line)
            code = text_of(member.first_node)
            print(json.dumps(row | {"owner": member.owner, "code": code}), file=file)


def _rows(file):
    with lzma.open(file, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def _place(row):
    return Place(row["repo"], row["commit"], row["path"], row["line"])
