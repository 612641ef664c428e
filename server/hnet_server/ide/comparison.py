"""Compares a comment's tags with its declaration."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hierarchynet.java.checked_exceptions import cannot_throw
from hierarchynet.java.doc_layout import Block
from hierarchynet.java.members import Member, Tag
from hierarchynet.java.parsing import unqualified
from hnet_server.ide.renames import pair
from hnet_server.ide.targets import overrides
from hnet_server.ide.written import Written

# What a person says became of undecided parameters: each one's new name, or "" if it was removed.
Decisions = Mapping[str, str]


@dataclass
class Comparison:
    renamed: dict[Block, str] = field(default_factory=dict)
    removed: set[Block] = field(default_factory=set)
    undecided: dict[Block, list[str]] = field(default_factory=dict)
    omitted: list[Tag] = field(default_factory=list)  # of the declared tags
    inherits: bool = False  # so that what it omits is omitted on purpose


def compare(written: Written, member: Member, decisions: Decisions | None = None) -> Comparison:
    layout, declared = written.layout, member.declared_tags
    found = Comparison()
    names = [tag.name for tag in member.param_tags]
    # Renaming or removing a tag that runs on would take another one's text along.
    judged = [block for block in layout.blocks if not block.runs_on or block.name in names]
    params = [block for block in judged if block.kind == "param" and block.name]
    taken = {block.name for block in params}.union((decisions or {}).values())
    for block in params:
        if decisions and block.name in decisions:
            if decisions[block.name]:
                found.renamed[block] = decisions[block.name]
            else:
                found.removed.add(block)
        elif block.name not in names:
            # `@param T` for `<T>`, or the other way round.
            name = block.name.strip("<> ")
            spelled = next((each for each in (f"<{name}>", name) if each in names), None)
            if (after_type := block.name.rpartition(" ")[2]) in names:
                found.renamed[block] = after_type
            elif spelled and spelled not in taken:
                found.renamed[block] = spelled
                taken.add(spelled)
    if not taken.issubset(names):
        for of_types in (True, False):
            blocks = [block for block in params if block not in found.removed]
            _pair_parameters(found, blocks, names, of_types)
    for block in judged:
        if _no_longer_applies(block, written, member, declared):
            found.removed.add(block)
    present = {identity(b.kind, found.renamed.get(b, b.name)) for b in layout.blocks}
    if layout.has_inline_return:
        present.add(identity("return", ""))
    found.omitted = [tag for tag in declared if identity(tag.kind, tag.name) not in present]
    texts = [layout.description, *(b.words for b in layout.blocks if b not in found.removed)]
    says_so = any("{@inheritDoc" in text for text in texts)
    found.inherits = says_so or (overrides(member) and not layout.is_stub)
    return found


def identity(kind: str, name: str) -> tuple[str, str]:
    """Equal for tags about the same thing: an exception may be written with its package."""
    return kind, unqualified(name) if kind == "throws" else name


def _pair_parameters(
    found: Comparison, blocks: list[Block], names: list[str], of_types: bool
) -> None:
    named = [(found.renamed.get(block, block.name), block) for block in blocks]
    named = [(name, block) for name, block in named if name.startswith("<") == of_types]
    # Of two tags with one name, one that has text speaks for both.
    texts = {name: "" for name, _ in named} | {name: b.words for name, b in named if b.words}
    renamed, undecided = pair(texts, [name for name in names if name.startswith("<") == of_types])
    for name, block in named:
        if name in renamed:
            found.renamed[block] = renamed[name]
        elif name in undecided:
            found.undecided[block] = undecided[name]
        elif name not in names:
            found.removed.add(block)


def _no_longer_applies(
    block: Block, written: Written, member: Member, declared: tuple[Tag, ...]
) -> bool:
    if block.kind == "return":
        return not member.is_type and Tag("return") not in declared
    if block.kind == "throws" and block.name and not member.is_type:
        return cannot_throw(written.document.source, member, block.name)
    return False
