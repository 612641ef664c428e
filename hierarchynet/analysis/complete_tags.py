"""Lists the tags of a complete comment."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from hierarchynet.analysis.thrown import plainly_thrown
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.members import Member, unparsed_names
from hierarchynet.syntax.parsing import unqualified

_KNOWN: WeakKeyDictionary[Member, tuple[Tag, ...]] = WeakKeyDictionary()


def complete_tags(member: Declaration) -> tuple[Tag, ...]:
    """The declared ones, and what a callable's body plainly throws."""
    if not isinstance(member, Member):
        return member.declared_tags
    if (known := _KNOWN.get(member)) is None:
        known = _KNOWN[member] = (*member.declared_tags, *_undeclared(member))
    return known


def _undeclared(member: Member) -> Iterator[Tag]:
    named = {unqualified(tag.name) for tag in member.declared_tags if tag.kind == "throws"}
    own_end = min(unparsed_names(member.body), default=member.end)
    for tag in plainly_thrown(member):
        if tag.start < own_end and (simple := unqualified(tag.name)) not in named:
            named.add(simple)
            yield tag
