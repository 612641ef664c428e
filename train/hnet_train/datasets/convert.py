"""Writes rows as a corpus, in their order and with their duplicates."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from hierarchynet.errors import HierarchyNetError
from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.project.commented import Note
from hierarchynet.syntax.members import parse_member
from hnet_train.corpus.store import Example, SourceRecord, new_corpus
from hnet_train.datasets.files import Row
from hnet_train.datasets.length_limits import length_fault

_LEADING_COMMENTS = re.compile(r"(?:\s+|//[^\r\n]*|/\*.*?\*/)*+", re.DOTALL)
# In tokenized text, the dots of "e . g ." and "1 . 5" end no sentence.
_INNER_DOT = re.compile(r"\b(?:e \. g|i \. e|vs) \.|(?<=\d) \. (?=\d)", re.IGNORECASE)
_HIDDEN_DOT = "\ufdd0"  # a code point that Unicode keeps out of text


@dataclass
class Conversion:
    first_sentence: bool = False
    length_limits: bool = False
    # By split and by what happened: how many rows, and where the first one is.
    remarks: dict[tuple[str, str], tuple[int, str]] = field(default_factory=dict)

    def write(
        self, name: str, splits: Mapping[str, Iterable[Row]], folder: Path
    ) -> list[SourceRecord]:
        with new_corpus(folder) as corpus:
            for split, rows in splits.items():
                corpus.add(name, split, self._examples(rows, split))
            if not any(source.examples for source in corpus.sources):
                raise HierarchyNetError(
                    "; ".join(["no row can be used", *map(str.strip, self.lines())])
                )
        return corpus.sources

    def lines(self) -> list[str]:
        return [
            f"{count:>8}  {split} rows {remark} (first at {place})"
            for (split, remark), (count, place) in self.remarks.items()
        ]

    def _examples(self, rows: Iterable[Row], split: str) -> Iterator[list[Example]]:
        """Held-out code that is no method stays, or scores would be of an easier set."""
        for row in tqdm(rows, split, unit="row", disable=None):
            code, summary = _method_text(row.code), self._summary(row.summary)
            member = parse_member(code)
            if not summary:
                self._remark(split, "skipped: no summary", row)
                continue
            if member is None and split == "train":
                self._remark(
                    split, "skipped: not a Java method" if code else "skipped: no code", row
                )
                continue
            if self.length_limits and member and (fault := length_fault(member, summary)):
                self._remark(split, f"skipped: {fault}", row)
                continue
            if member is None:
                self._remark(split, "kept, though not a Java method", row)
            elif member.first_node.has_error or member.first_node.type != member.kind:
                self._remark(split, "kept, with syntax errors", row)
            name = member.name if member else ""
            owner = row.owner or (name if member and member.is_constructor else "")
            yield [Example(row.path, owner, code, summary, {}, (Note(name, summary),), 0)]

    def _summary(self, text: str) -> str:
        """A whole comment always gives its first sentence."""
        text = _well_formed(text).strip()
        if text.startswith("/*"):
            return _first_sentence(text.removesuffix("*/").lstrip("/*"))
        if not self.first_sentence:
            return " ".join(text.split())
        hidden = _INNER_DOT.sub(lambda dots: dots[0].replace(".", _HIDDEN_DOT), text)
        return _first_sentence(hidden).replace(_HIDDEN_DOT, ".")

    def _remark(self, split: str, remark: str, row: Row) -> None:
        count, place = self.remarks.get((split, remark), (0, row.place))
        self.remarks[split, remark] = count + 1, place


def _first_sentence(text: str) -> str:
    return read_doc_comment(f"/** {text} */").summary


def _method_text(code: str) -> str:
    return _LEADING_COMMENTS.sub("", _well_formed(code), count=1).rstrip()


def _well_formed(text: str) -> str:
    """JSON can spell half of a surrogate pair, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()
