"""Writes sheets of generated lines to label blind, and reads the labels back."""

import json
from dataclasses import asdict, dataclass

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.inference.scoring import confidence
from hierarchynet.syntax.members import parse_member
from hierarchynet.writing.evidence import EvidenceReader
from hierarchynet.writing.wording import as_sentence
from hnet_train.baselines import name_template, tag_template

SUMMARY = "summary"
LETTERS = "FGNSB"


@dataclass
class Entry:
    method: int
    number: int  # on the sheet, where two systems that write the same share a line
    system: str
    part: str
    text: str
    confidence: float | None = None
    evidence: list[float] | None = None
    label: str = ""


def write_sheet(folder, examples, summarizer, writer, comment_share, rng):
    entries, sheet = [], []
    for method, example in enumerate(examples):
        member = parse_member(example.code)
        notes = [note for note in example.other_notes if rng.random() < comment_share]
        subject = summarizer.read(member, notes, example.owner)
        draft = writer.write(subject, complete_tags(member), None)
        sheet += f"## {method} in {example.owner}", example.code, f"Author: {example.summary}"
        number = 0
        for tag, found in draft.lines.items():
            is_tag = tag.kind != "summary"
            part = tag.label if is_tag else SUMMARY
            template = tag_template(member, tag) if is_tag else _as_prose(name_template(member))
            texts = sorted({found.text, template})
            rng.shuffle(texts)
            for text in texts:
                number += 1
                sheet.append(f" {number}. {part} {text}" if is_tag else f" {number}. {text}")
                if text == template:
                    entries.append(Entry(method, number, "template", part, text))
                if text == found.text:
                    sure = found.confidence, _evidence(found, draft, summarizer, tag)
                    entries.append(Entry(method, number, "model", part, text, *sure))
    folder.mkdir(parents=True)
    (folder / "sheet.txt").write_text("\n".join(sheet) + "\n", encoding="utf-8")
    (folder / "key.json").write_text(json.dumps([*map(asdict, entries)]), encoding="utf-8")


def read_labelled(folder):
    entries = [Entry(**each) for each in json.loads((folder / "key.json").read_bytes())]
    rows = map(str.split, (folder / "labels.txt").read_text(encoding="utf-8").splitlines())
    labels = {int(row[0]): row[1] for row in rows if row}
    for method, lines in {each.method: each.number for each in entries}.items():
        if len(letters := labels.get(method, "")) != lines or letters.strip(LETTERS):
            raise SystemExit(f"{folder}: method {method} needs {lines} of the letters {LETTERS}")
    for entry in entries:
        entry.label = labels[entry.method][entry.number - 1]
    return entries


def _evidence(found, draft, summarizer, tag):
    """None for a plain line, and for a tag written from another context than its summary."""
    if found.confidence is None:
        return None
    reader = EvidenceReader(draft.reading.facts, summarizer.bundle.vocabulary, tag)
    evidence = reader(found.pieces, found.surprises)
    is_same = confidence(evidence, summarizer.bundle.calibration) == found.confidence
    return list(map(float, evidence)) if is_same else None


def _as_prose(sentence):
    return as_sentence(sentence.removesuffix(".").rstrip())
