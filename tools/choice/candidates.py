"""A method's candidate summaries, and the sheets on which they are labelled blind."""

import json

from hierarchynet.syntax.parsing import text_of
from hierarchynet.writing.writer import Writer
from tools.choice.labels import WORTH, Place, digest, read_labels, write_labels


def weighed(summarizer, member):
    writer = Writer(summarizer.profile, summarizer.backend, summarizer.least_confidence)
    return writer.write(summarizer.read(member), (), None).weighed


def write_sheet(folder, summarizer, methods, rng):
    """`methods` are places with their members."""
    key, lines = [], []
    for number, (place, member) in enumerate(methods):
        texts = [candidate.text for candidate, _ in weighed(summarizer, member)]
        rng.shuffle(texts)
        key.append((place, list(map(digest, texts))))
        lines += f"## {number} in {member.owner}", " ".join(text_of(member.first_node).split())
        lines += (f" {index}. {text}" for index, text in enumerate(texts, 1))
    folder.mkdir(parents=True)
    (folder / "sheet.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def add_labels(folder, file):
    labels, key = read_labels(file), json.loads((folder / "key.json").read_bytes())
    for row in (folder / "labels.txt").read_text(encoding="utf-8").splitlines():
        number, letters = row.split()
        place, digests = key[int(number)]
        if len(letters) != len(digests) or not set(letters) <= set(WORTH):
            raise SystemExit(
                f"method {number} needs {len(digests)} of the letters {''.join(WORTH)}"
            )
        labels.setdefault(Place(*place), {}).update(zip(digests, letters, strict=True))
    write_labels(labels, file)
