"""A trained network needs the very arrays that it was trained on. Release 0.4 made these."""

import json
import lzma
from dataclasses import replace

import pytest

from hierarchynet.bundle.folder import DEFAULT_BUNDLE, Bundle
from hierarchynet.hcr.representation import EdgeKind, build_hcr
from hierarchynet.project.commented import Note
from hierarchynet.project.context import Context
from hierarchynet.syntax.members import members
from hierarchynet.syntax.parsing import parse
from tests.support import STORED
from tools.freeze_features import BYTES_AS_TEXT, PAPER, arrays_of
from tools.paths import ROOT

FROZEN = ROOT / "tests" / "golden" / "features"


def frozen_files(name):
    """Release 0.4 misparsed a `super(...)` after a statement, so that file was frozen again."""
    paths = FROZEN / f"{name}.jsonl.xz", *FROZEN.glob(f"{name}-reparsed.jsonl.xz")
    lines = (line for path in paths for line in lzma.decompress(path.read_bytes()).splitlines())
    return {file["file"]: file for file in map(json.loads, lines)}.values()


@pytest.mark.parametrize(
    ("folder", "switches", "name", "count"),
    [
        (DEFAULT_BUNDLE, {}, "shipped-1", 61),
        (DEFAULT_BUNDLE, PAPER, "paper-1", 30),
        *((folder, {}, "stored-1", 61) for folder in sorted(STORED.glob("bundle-[1-4]"))),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_bundle_gets_the_arrays_that_it_was_trained_on(folder, switches, name, count):
    bundle, compared = Bundle.open(folder), 0
    config = replace(bundle.config, **switches)
    for file in frozen_files(name):
        found = {each.start: each for each in members(parse(file["java"].encode(BYTES_AS_TEXT)))}
        for case in file["members"]:
            notes = tuple(Note(*note) for note in case["context"]["notes"])
            context = Context(case["context"]["owner"], notes)
            arrays = arrays_of(
                found[case["start"]], context, case["spans"], config, bundle.vocabulary
            )
            for part, expected in case["arrays"].items():
                assert arrays[part] == expected, f"{part} of {case['name']} in {file['file']}"
            compared += 1
    assert compared == count


def test_the_frozen_java_has_every_statement_and_edge_and_cut_methods():
    def hcrs(name):
        return [build_hcr(each, 256) for each in members(parse((FROZEN / name).read_bytes()))]

    whole = hcrs("Statements.java")
    statements = """if while do for enhanced_for switch try try_with_resources labeled synchronized
        assert break continue return throw yield""".split()
    kinds = {node.kind for hcr in whole for node in hcr.nodes}
    assert {f"{each}_statement" for each in statements} <= kinds
    assert {kind for hcr in whole for kind in EdgeKind if hcr.edges[kind]} == set(EdgeKind)
    assert [hcr.is_cut for hcr in hcrs("Cut.java")] == [True] * 5
