"""Lists the tags of a complete comment."""

from hierarchynet.analysis.thrown import plainly_thrown
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.declarations import Declaration, spelled_type, tag_for
from hierarchynet.syntax.members import Member, unparsed_names
from hierarchynet.syntax.parsing import unqualified


def complete_tags(member: Declaration) -> tuple[Tag, ...]:
    """The declared ones, and what a callable's body plainly throws."""
    if not isinstance(member, Member):
        return member.declared_tags
    tags = list(member.declared_tags)
    named = {unqualified(tag.name) for tag in tags if tag.kind == "throws"}
    own_end = min(unparsed_names(member.body), default=member.end)
    for thrown in plainly_thrown(member.body):
        name = spelled_type(thrown)
        if thrown.start_byte < own_end and (simple := unqualified(name)) not in named:
            named.add(simple)
            tags.append(tag_for("throws", name, thrown))
    return tuple(tags)
