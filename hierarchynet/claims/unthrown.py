"""Finds a `@throws` whose exception is gone from the body, whatever its condition says."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from hierarchynet.analysis.thrown import plainly_thrown
from hierarchynet.claims.body import Body
from hierarchynet.claims.hierarchy import may_be_a
from hierarchynet.claims.model import Contradiction, Rewrite, ThrowsIf
from hierarchynet.claims.subjects import words_in
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.overriding import is_overridable
from hierarchynet.syntax.parsing import ancestors, text_of, unqualified
from hierarchynet.text.sentences import FUNCTION_WORDS

# The JVM throws these with no `throw`.
_IMPLICIT = re.compile(
    r"NullPointer|OutOfBounds|ClassCast|Arithmetic|ArrayStore|NegativeArray|Monitor"
    r"|^(?:Runtime)?Exception$|Concurrent"
)
_THROW = re.compile(r"\bthrow\s+(?:new\s+([\w$.]+))?")
_HARMLESS = re.compile(rb"(?:requireNonNull|isNaN|isInfinite)\(|(?:length|size|isEmpty)\(\)")
_EMPTY_WORDS = FUNCTION_WORDS | set(
    """if when not no cannot can does do thrown throw specified given either any be been has have
    was exception error occurs invalid illegal argument parameter value""".split()
)
_STEM = 4


def unthrown(body: Body, claim: ThrowsIf, claims: Sequence[ThrowsIf]) -> Iterator[Contradiction]:
    member, exception = body.member, claim.exception
    is_named = exception.endswith("Exception")  # and not the first word of a sentence
    if exception.encode() in body.text or not is_named or _IMPLICIT.search(exception):
        return
    if any(unqualified(tag.name) == exception for tag in member.declared_tags):
        return
    thrown = _THROW.findall(text_of(body.node))
    tagged = {each.exception for each in claims}
    is_closed = all(_HARMLESS.match(body.document.source, call.start_byte) for call in body.calls())
    has_rival = any(each and unqualified(each) not in tagged for each in thrown)
    if not all(thrown) or not (is_closed or has_rival):
        return
    rivals = [each for each in plainly_thrown(member) if unqualified(each.name) not in tagged]
    if not is_closed:
        rivals = [each for each in rivals if _has_that_cause(body, each, claim)]
    if not (rivals or (is_closed and _speaks_for_itself(body))):
        return
    is_checked = body.document.view.exception(exception, member.first_node).is_checked
    declares = any(tag.kind == "throws" for tag in member.declared_tags)
    if is_checked or (is_checked is None and declares):
        return  # a stale tag, or else a kind of what is declared
    if any(may_be_a(body, each, exception) for each in thrown):
        return
    rivals = [e for e in rivals if not any(may_be_a(body, e.name, other) for other in tagged)]
    if rivals:
        name, is_only = rivals[0].name, len({each.name for each in rivals}) == 1
        yield Contradiction(
            claim.name,
            f"The comment names {exception}, but the code throws {unqualified(name)}.",
            (rivals[0].start, rivals[0].end),
            "This is what it throws.",
            Rewrite(claim.name, name) if is_only else None,
        )
    elif is_closed and _speaks_for_itself(body):
        yield Contradiction(
            claim.name,
            f"Nothing in '{member.name}' can throw {exception}.",
            member.name_node.byte_range,
            "Its body has no such throw, and calls nothing that could.",
            Rewrite(claim.tag, ""),
        )


def _speaks_for_itself(body: Body) -> bool:
    """Its comment is no contract for others, and it runs no iterator or constructor unseen."""
    member = body.member
    if is_overridable(member) or member.is_constructor or re.search(rb"\bfor\b", body.text):
        return False
    return "@Override" not in member.modifiers and not body.document.overridden(member).methods


def _has_that_cause(body: Body, rival: Tag, claim: ThrowsIf) -> bool:
    """Whether the `throw` and its guard have at least half of the tag's words."""
    node = body.node.descendant_for_byte_range(rival.start, rival.end)
    throw = next(each for each in ancestors(node) if each.type == "throw_statement")
    said = _stems(claim.words.text)
    shared = said & _stems(f"{text_of(throw)} {text_of(_guard_of(throw))}")
    return len(shared) >= max(1, len(said) / 2)


def _guard_of(throw: Node) -> Node | None:
    branch = next((each for each in ancestors(throw) if each.type == "if_statement"), None)
    return branch and branch.child_by_field_name("condition")


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in words_in(text) if word not in _EMPTY_WORDS}
