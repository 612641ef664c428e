"""Freezes the arrays that a bundle's network reads, so that a test can hold them still.

Usage: python -m tools.freeze_features BUNDLE OUT.jsonl.xz FILE.java... [--paper]
A line holds one file's text, and for each member its context, its lines' spans and its arrays.
Freeze a new file for each new version of the features, and leave the older files as they are.
"""

import argparse
import json
import lzma
from dataclasses import asdict, replace
from itertools import cycle
from pathlib import Path

import numpy as np

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.config import ModelConfig
from hierarchynet.hcr.features import collate, featurize
from hierarchynet.hcr.representation import build_hcr
from hierarchynet.project.commented import Note
from hierarchynet.project.context import Context
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from hierarchynet.text.vocabulary import Vocabulary

# The switches that the shipped and the stored bundles all set the other way.
PAPER = {"mask_strings": True, "reverse_edges": False, "token_selector": False}
BYTES_AS_TEXT = "latin-1"
_CONTEXTS = (
    Context(),
    Context("HTTPRequestQueue"),
    Context("Shelf", (Note("maxSize", "The most titles, in 1.5 KiB units (never < 0).", True),)),
    Context(
        "Año_2",
        (
            Note("total", "What `addAll()` hasn't counted, e.g. NULL_VALUE or URLs.", True),
            Note("getTotal", "Returns `true` if `lowerBound` >= -1, or else `null`."),
            Note("Shelf", "Creates a shelf " + "with one more row and " * 8 + "no door."),
        ),
    ),
)


def arrays_of(member, context, spans, config, vocabulary):
    """Gives each array's type and shape, and the places and values of its cells that are not 0."""
    hcr = build_hcr(member, config.max_nodes, config.mask_strings)
    inputs = collate([featurize(hcr, context, vocabulary)], [spans], config)
    return {
        name: {
            "type": array.dtype.name,
            "shape": list(array.shape),
            "gaps": np.diff(np.flatnonzero(array), prepend=0).tolist(),
            "values": array[array != 0].tolist(),
        }
        for name, array in inputs._asdict().items()
    }


def frozen(path, config, vocabulary, contexts):
    source, cases = path.read_bytes(), []
    for member, context in zip(members(parse(source)), contexts, strict=False):
        spans = [(0, 0), *((tag.start, tag.end) for tag in complete_tags(member))]
        arrays = arrays_of(member, context, spans, config, vocabulary)
        where = {"name": member.name, "start": member.start}
        cases.append({**where, "context": asdict(context), "spans": spans, "arrays": arrays})
    return {"file": path.name, "java": source.decode(BYTES_AS_TEXT), "members": cases}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("bundle", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--paper", action="store_true", help=f"change the settings to {PAPER}")
    arguments = parser.parse_args()
    config = ModelConfig(**json.loads((arguments.bundle / "bundle.json").read_bytes())["model"])
    config = replace(config, **PAPER) if arguments.paper else config
    vocabulary = Vocabulary.from_json((arguments.bundle / "vocabulary.json").read_text("utf-8"))
    contexts = cycle(_CONTEXTS)
    with lzma.open(arguments.out, "xt", encoding="utf-8") as out:
        for path in arguments.files:
            print(json.dumps(frozen(path, config, vocabulary, contexts)), file=out)


if __name__ == "__main__":
    main()
