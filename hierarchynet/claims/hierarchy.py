"""Tells whether one exception may be a kind of another."""

from hierarchynet.analysis.escapes import JDK_UNCHECKED
from hierarchynet.claims.body import Body
from hierarchynet.syntax.parsing import unqualified

NULL_POINTER = "NullPointerException"


def may_be_a(body: Body, thrown: str, claimed: str) -> bool:
    """An empty name is that of an exception which is not known."""
    if (simple := unqualified(thrown)) == claimed or not thrown:
        return True
    if simple == NULL_POINTER and claimed in JDK_UNCHECKED:
        return claimed == "RuntimeException"
    view, node = body.document.view, body.member.first_node
    is_subtype = view.exception(thrown, node).is_subtype_of(view.exception(claimed, node))
    if is_subtype is None:  # the ancestors of one of the JDK's are all known
        return simple not in JDK_UNCHECKED
    return is_subtype


def can_name(body: Body, exception: str) -> bool:
    """Whether a tag in this file can use its simple name."""
    is_imported = exception.encode() in body.document.source
    return is_imported or exception in (NULL_POINTER, "IllegalArgumentException")
