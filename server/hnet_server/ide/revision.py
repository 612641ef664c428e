"""Plans the tags that an updated comment has, and their order. It needs no model."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import NamedTuple, Self

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.javadoc.layout import Block, Layout
from hierarchynet.javadoc.tag_extent import extent_of
from hierarchynet.javadoc.tags import Tag
from hierarchynet.project.inheritance import overrides
from hierarchynet.syntax.declarations import Declaration
from hnet_server.ide.comparison import identity
from hnet_server.ide.mends import Mend
from hnet_server.ide.written import Written

_GROUPS = {"param": 1, "return": 2, "throws": 3}  # type parameters are 0
_CLOSING_TAGS = ("@see", "@since", "@serial", "@deprecated")

_Key = tuple[str, str]


class Entry(NamedTuple):
    """A written block, a tag to be described, or both: an empty block to be filled."""

    kind: str
    name: str
    block: Block | None = None
    tag: Tag | None = None
    mend: Mend | None = None

    @property
    def key(self) -> _Key:
        return identity(self.kind, self.name)

    @property
    def group(self) -> int | None:
        return 0 if self.name.startswith("<") else _GROUPS.get(self.kind)


@dataclass(frozen=True)
class Revision:
    written: Written
    entries: list[Entry]
    removed: list[Block]
    needs_summary: bool

    @classmethod
    def of(cls, written: Written, member: Declaration, mends: Iterable[Mend] = ()) -> Self:
        """While a text is left that may describe a parameter or exception, none gets a new one."""
        layout, tags = (
            written.layout,
            {identity(tag.kind, tag.name): tag for tag in complete_tags(member)},
        )
        ranks = {key: rank for rank, key in enumerate(tags)}
        entries = list(_mended(layout, {mend.block: mend for mend in mends}))
        unsettled = _unsettled_kinds(entries, tags)
        entries = list(_without_empty_repeats(entries, layout, tags, unsettled))
        if not unsettled:
            entries = _in_order_if_safe(entries, ranks, layout)
        # A comment that loses all of its text is a stub too.
        is_stub = layout.is_stub or not (layout.description or entries)
        is_own = not inherits(written, member, entries) or (is_stub and not entries)
        if is_own:
            present = {entry.key for entry in entries}
            present |= {("param", name) for e in entries if e.block for name in e.block.names[1:]}
            present |= {("return", "")} if layout.has_inline_return else set()
            missing = [
                Entry(tag.kind, tag.name, tag=tag)
                for key, tag in tags.items()
                if key not in present and tag.kind not in unsettled
            ]
            entries = _with_added(entries, missing, ranks)
        kept = {entry.block for entry in entries}
        removed = [block for block in layout.blocks if block not in kept]
        return cls(written, entries, removed, is_own and not layout.description)

    @property
    def wanted(self) -> list[Tag]:
        """The tags that need a description."""
        return [entry.tag for entry in self.entries if entry.tag]

    @property
    def needs_model(self) -> bool:
        return self.needs_summary or bool(self.wanted)

    @property
    def changes_anything(self) -> bool:
        blocks = tuple(entry.block for entry in self.entries)
        is_mended = any(entry.mend for entry in self.entries)
        return self.needs_model or is_mended or blocks != self.written.layout.blocks


def inherits(written: Written, member: Declaration, kept: Iterable[Entry] | None = None) -> bool:
    """Whether what the comment omits is omitted on purpose."""
    layout = written.layout
    blocks = layout.blocks if kept is None else filter(None, (entry.block for entry in kept))
    texts = [layout.description, *(block.text for block in blocks)]
    says_so = any("@inheritDoc" in text for text in texts)
    return says_so or (not layout.is_stub and overrides(written.document, member))


def _mended(layout: Layout, mends: dict[int, Mend]) -> Iterator[Entry]:
    for index, block in enumerate(layout.blocks):
        mend = mends.get(index)
        if not (mend and mend.fate == "drop"):
            yield Entry(block.kind, mend.name if mend else block.name, block, mend=mend)


def _unsettled_kinds(entries: list[Entry], tags: dict[_Key, Tag]) -> set[str]:
    kinds, seen = set(), set()
    for entry in entries:
        if entry.block and entry.block.words:
            is_stray = entry.kind == "param" and (entry.key in seen or entry.key not in tags)
            if is_stray or entry.key == ("throws", ""):
                kinds.add(entry.kind)
            seen.add(entry.key)
    return kinds


def _without_empty_repeats(
    entries: list[Entry], layout: Layout, tags: dict[_Key, Tag], unsettled: set[str]
) -> Iterator[Entry]:
    """The empty tags that stay are to be filled."""
    described = {entry.key for entry in entries if entry.block and entry.block.words}
    described |= {("return", "")} if layout.has_inline_return else set()
    described |= {("param", ""), ("throws", "")}  # these stand for nothing
    for entry in entries:
        if entry.group is None or (entry.block and entry.block.words):
            yield entry
        elif entry.key not in described:
            described.add(entry.key)
            undeclared = Tag("throws", entry.name) if entry.kind == "throws" else None
            is_open = entry.kind in unsettled
            yield entry._replace(tag=None if is_open else tags.get(entry.key, undeclared))


def _in_order_if_safe(entries: list[Entry], ranks: dict[_Key, int], layout: Layout) -> list[Entry]:
    """No tag crosses a marker, takes paragraphs along, cuts a sentence or closes an open tag."""
    ordered = _ordered(entries, ranks)
    sections = list(accumulate(entry.kind == "marker" for entry in entries))
    section_of = {entry.block: section for entry, section in zip(entries, sections, strict=True)}
    moved = [
        (new.block, section)
        for old, new, section in zip(entries, ordered, sections, strict=True)
        if new.block and new is not old
    ]
    if not moved or any(entry.block and layout.leaves_open(entry.block) for entry in entries):
        return entries
    is_safe = all(
        section_of[block] == section
        and extent_of(layout, block).rest == block.end
        and not block.is_unfinished
        for block, section in moved
    )
    return ordered if is_safe else entries


def _ordered(entries: list[Entry], ranks: dict[_Key, int]) -> list[Entry]:
    """Sorts tags among the places that such tags hold, so that all other tags stay put.

    Type parameters may stand before or after the others, and exceptions in any order.
    """
    entries = list(entries)
    known = [(index, e) for index, e in enumerate(entries) if e.group is not None]
    by_kind = sorted((entry for _, entry in known), key=lambda entry: _GROUPS[entry.kind])
    for (index, _), entry in zip(known, by_kind, strict=True):
        entries[index] = entry
    for group in (0, 1):
        places = [i for i, e in enumerate(entries) if e.group == group and e.key in ranks]
        in_order = sorted((entries[i] for i in places), key=lambda entry: ranks[entry.key])
        for index, entry in zip(places, in_order, strict=True):
            entries[index] = entry
    return entries


def _with_added(entries: list[Entry], missing: list[Entry], ranks: dict[_Key, int]) -> list[Entry]:
    """A parameter goes after its predecessor, and another tag after all those of its kind."""
    added: dict[int, list[Entry]] = {}
    for group, run in groupby(missing, lambda entry: entry.group or 0):
        own = [index for index, entry in enumerate(entries) if entry.group == group]
        by_rank = sorted((ranks[entries[i].key], i) for i in own if entries[i].key in ranks)
        first = own[0] if own else _place_of_a_new_group(group, entries)
        for new in run:
            if own and new.kind == "throws":
                place = own[-1] + 1
            else:
                earlier = bisect(by_rank, (ranks[new.key], 0))
                place = by_rank[earlier - 1][1] + 1 if earlier else first
            added.setdefault(place, []).append(new)
    merged = [each for i, entry in enumerate(entries) for each in (*added.get(i, ()), entry)]
    return merged + added.get(len(entries), [])


def _place_of_a_new_group(group: int, entries: list[Entry]) -> int:
    """After the groups that come before it, or else before those that follow it."""
    groups = [(index, entry.group) for index, entry in enumerate(entries)]
    places = [index + 1 for index, each in reversed(groups) if each in range(group)]
    places += [index for index, each in groups if each is not None]
    places += [
        i for i, e in enumerate(entries) if e.block and e.block.text.startswith(_CLOSING_TAGS)
    ]
    return [*places, len(entries)][0]
