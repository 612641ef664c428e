"""Mines a team's code into a corpus whose test split is made of whole files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from itertools import groupby
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from hierarchynet.atomic_files import move_into_place
from hierarchynet.errors import HierarchyNetError
from hnet_train.corpus.mine import MiningRules, mine
from hnet_train.corpus.skips import Skips
from hnet_train.corpus.sources import Source
from hnet_train.corpus.store import Corpus, Example, new_corpus

LEAST_METHODS = 150
LEAST_HELD_OUT_FILES = 3
_HELD_OUT_SHARE = 0.15
_HELD_OUT_RANGE = (40, 500)


def mine_and_split(paths: Sequence[Path], folder: Path, skipped: Skips) -> None:
    """Mining drops copies, so that no method is on both sides. `folder` appears in one step."""
    with TemporaryDirectory(dir=folder.parent) as scratch:
        mined, split = Path(scratch, "mined"), Path(scratch, "split")
        sources = [Source(path.name, path, "train") for path in paths]
        mine(sources, mined, MiningRules(skip_copyleft=False), skipped)
        _write_split(Corpus(mined).examples("train"), split)
        move_into_place(split, folder)


def _write_split(examples: Sequence[Example], folder: Path) -> None:
    methods = Counter(map(file_name, examples))
    held_out = held_out_files(methods)
    if len(examples) < LEAST_METHODS or len(held_out) < LEAST_HELD_OUT_FILES:
        raise HierarchyNetError(
            f"too little to learn from: {len(examples)} documented methods in {len(methods)} files."
            f" Tuning needs {LEAST_METHODS} methods, in files small enough to hold out"
            f" {LEAST_HELD_OUT_FILES} of them: name more of your code"
        )
    with new_corpus(folder) as corpus:
        for split, is_held_out in (("test", True), ("train", False)):
            own = (each for each in examples if (file_name(each) in held_out) == is_held_out)
            types = groupby(own, lambda each: (each.path, each.owner, each.notes))
            corpus.add("your code", split, (list(members) for _, members in types))


def file_name(example: Example) -> str:
    """Files of one name count as one, as they are often versions of each other."""
    return PurePosixPath(example.path).name


def held_out_files(methods: Mapping[str, int]) -> set[str]:
    """Takes files in an order that their names decide, but none that would fill the split."""
    least, most = _HELD_OUT_RANGE
    wanted = min(max(_HELD_OUT_SHARE * sum(methods.values()), least), most)
    chosen, count = set[str](), 0
    for name in sorted(methods, key=lambda name: sha256(ascii(name).encode()).digest()):
        if count < wanted and methods[name] <= wanted / 2:
            chosen.add(name)
            count += methods[name]
    return chosen
