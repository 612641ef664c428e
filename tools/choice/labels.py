"""Our labels of candidate summaries. They are model-labelled, by the reading rubric.

A row names a method by repository, commit, path and line, and each candidate by a digest of its
text. A candidate that the composer no longer makes drops out, and a new one has no label.
"""

import csv
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

LABELS = Path(__file__).with_name("labels.tsv")
# A capital is the rubric's letter. "b" is true and beyond the signature, but clumsy or slight.
WORTH = {"B": 1.0, "b": 0.65, "S": 0.3, "N": 0.2, "G": -0.8, "F": -1.5}


class Place(NamedTuple):
    repository: str
    commit: str
    path: str
    line: int


def digest(text):
    return sha256(text.encode()).hexdigest()[:8]


def read_labels(file=LABELS):
    labels = {}
    with file.open(encoding="utf-8", newline="") as rows:
        for repository, commit, path, line, letters in csv.reader(rows, delimiter="\t"):
            own = labels.setdefault(Place(repository, commit, path, int(line)), {})
            own.update(pair.split(":") for pair in letters.split())
    return labels


def write_labels(labels, file=LABELS):
    with file.open("w", encoding="utf-8", newline="") as rows:
        writer = csv.writer(rows, delimiter="\t", lineterminator="\n")
        for place, letters in sorted(labels.items()):
            writer.writerow((*place, " ".join(map(":".join, letters.items()))))
