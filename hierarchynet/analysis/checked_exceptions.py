"""Tells when a member certainly cannot throw an exception."""

from hierarchynet.analysis.escapes import JDK_UNCHECKED
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import unqualified


def cannot_throw(document: ProjectDocument, member: Member, exception: str) -> bool:
    """Whether `exception` is checked, and is no relative of any that the member declares."""
    declared = [tag.name for tag in member.declared_tags if tag.kind == "throws"]
    simple_name = unqualified(exception)
    if simple_name in JDK_UNCHECKED or simple_name in map(unqualified, declared):
        return False  # nearly all are, and need no look at the project
    view, place = document.view, member.name_node
    if (
        "@SneakyThrows" in member.modifiers
        or not (ours := view.exception(exception, place)).is_checked
    ):
        return False
    others = [view.exception(name, place) for name in declared]
    if not all(each.qualified_name for each in others):
        return False  # a type variable may stand for it
    return all(ours.is_subtype_of(each) is each.is_subtype_of(ours) is False for each in others)
