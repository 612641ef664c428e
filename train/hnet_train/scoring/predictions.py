"""What models and the baselines write for held-out examples."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tqdm import tqdm

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.project.commented import Note
from hierarchynet.syntax.members import Member, parse_member
from hierarchynet.writing.summarizer import Summarizer
from hnet_train.baselines import name_template, nearest_neighbour, tag_template
from hnet_train.corpus.store import Example
from hnet_train.renaming import with_empty_name

NAME_TEMPLATE, NEAREST_NEIGHBOUR, TAG_TEMPLATE = "name template", "nearest neighbour", "the <name>"
BASELINES = (NAME_TEMPLATE, NEAREST_NEIGHBOUR, TAG_TEMPLATE)
SUMMARY = "summary"


class Row(NamedTuple):
    example: Example
    part: str  # SUMMARY, or a tag's label
    reference: str
    written: dict[str, str]  # by system

    def as_data(self) -> dict[str, object]:
        method = {name: getattr(self.example, name) for name in ("path", "owner", "code")}
        return {**method, "part": self.part, "reference": self.reference, "written": self.written}


@dataclass
class Predictions:
    rows: list[Row] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # methods, by cause
    unparsed: int = 0  # rows where the models and baselines are silent

    @property
    def references(self) -> list[str]:
        return [row.reference for row in self.rows]

    @property
    def systems(self) -> dict[str, list[str]]:
        """The baselines come first."""
        names = self.rows[0].written if self.rows else ()
        return {name: [row.written[name] for row in self.rows] for name in names}

    @property
    def remarks(self) -> list[str]:
        lines = [f"methods skipped, {cause}: {count}" for cause, count in self.skipped.items()]
        if self.unparsed:
            lines.append(f"not a Java method, so no model or baseline answers: {self.unparsed}")
        return lines

    def by_tag(self) -> dict[str, "Predictions"]:
        """The rows of each kind of tag."""
        kinds: defaultdict[str, Predictions] = defaultdict(Predictions)
        for row in self.rows:
            if row.part != SUMMARY:
                kinds[row.part.split()[0]].rows.append(row)
        return dict(sorted(kinds.items()))


def predict(
    examples: Iterable[Example],
    models: Mapping[str, Summarizer],
    *,
    comment_share: float = 0.0,
    hide_names: bool = False,
    tags: bool = False,
    rng: random.Random | None = None,
) -> Predictions:
    """Every system sees the same input, and so does another call with other models.

    With `tags`, there is a row for each tag that the author described, and none for the summary.
    """
    rng = rng or random.Random(0)
    result = Predictions()
    for example in tqdm(examples, unit="method", disable=None, leave=False):
        if (member := parse_member(example.code)) is None:
            if tags:
                result.skipped["not a Java method"] += 1
                continue
            silence = dict.fromkeys((NAME_TEMPLATE, NEAREST_NEIGHBOUR, *models), "")
            result.rows.append(Row(example, SUMMARY, example.summary, silence))
            result.unparsed += 1
        elif hide_names and member.is_constructor:
            result.skipped["a constructor"] += 1
        else:
            notes = [note for note in example.other_notes if rng.random() < comment_share]
            member = with_empty_name(member, example.code, rng) if hide_names else member
            rows = (_tag_rows if tags else _summary_rows)(example, member, notes, models)
            result.rows += rows
            if not rows:
                result.skipped["no described tag"] += 1
    return result


def _summary_rows(
    example: Example, member: Member, notes: list[Note], models: Mapping[str, Summarizer]
) -> list[Row]:
    written = {
        NAME_TEMPLATE: name_template(member),
        NEAREST_NEIGHBOUR: nearest_neighbour(member, notes),
    }
    for name, model in models.items():
        written[name] = model.describe(member, notes, tags=(), owner=example.owner).summary
    return [Row(example, SUMMARY, example.summary, written)]


def _tag_rows(
    example: Example, member: Member, notes: list[Note], models: Mapping[str, Summarizer]
) -> list[Row]:
    tags = [tag for tag in complete_tags(member) if tag.label in example.tags]
    if not tags:
        return []
    written = {tag: {TAG_TEMPLATE: tag_template(member, tag)} for tag in tags}
    for name, model in models.items():
        for tag, text in model.describe(member, notes, tags=tags, owner=example.owner).tags:
            written[tag][name] = text
    return [Row(example, tag.label, example.tags[tag.label], written[tag]) for tag in tags]
