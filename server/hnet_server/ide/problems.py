"""Finds stale tags, stale prose and missing comments, without the model."""

from collections.abc import Iterable, Iterator

from hierarchynet.claims.check import may_claim
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import Declaration
from hnet_server.ide.comparison import Comparison
from hnet_server.ide.dropping import lacks_a_result
from hnet_server.ide.exemptions import is_exempt
from hnet_server.ide.mends import Fault
from hnet_server.ide.prose import remarks
from hnet_server.ide.reports import Problem
from hnet_server.ide.revision import inherits
from hnet_server.ide.targets import is_documented, is_own_api, needs_comment
from hnet_server.ide.written import Written
from hnet_server.settings import Settings

_INLINE_RETURN = "{@return"


def problems(
    document: ProjectDocument,
    settings: Settings,
    everything: bool = False,
    among: Iterable[Declaration] | None = None,
) -> Iterator[Problem]:
    for member in document.declarations if among is None else among:
        yield from problems_of(document, member, settings, everything)


def problems_of(
    document: ProjectDocument, member: Declaration, settings: Settings, everything: bool = False
) -> Iterator[Problem]:
    """With `everything`, any declaration can be missing its comment."""
    found = _problems_of(document, member, settings, everything)
    return (each for each in found if not is_exempt(document, member, settings, each.code))


def _problems_of(
    document: ProjectDocument, member: Declaration, settings: Settings, everything: bool
) -> Iterator[Problem]:
    may_have_tags = any(b"@" in (node.text or b"") for node in member.comment_nodes)
    checks_tags = settings.report_stale_tags and may_have_tags
    checks_prose = settings.reads_prose and may_claim(member)
    if (checks_tags or checks_prose) and (written := Written.above(document, member)):
        yield from stale_tags(Comparison(written, member)) if checks_tags else ()
        yield from (each.problem for each in remarks(written, member, settings))
    elif (
        settings.report_missing_javadoc
        and not is_documented(member)
        and (everything or is_own_api(document, member, settings.visibility))
        and needs_comment(document, member)
    ):
        message = f"'{member.name}' has no Javadoc."
        yield Problem("missing-javadoc", *member.name_node.byte_range, message)


def stale_tags(comparison: Comparison) -> Iterator[Problem]:
    written, member = comparison.written, comparison.member
    if written.layout.has_inline_return and lacks_a_result(member):
        start = written.offset(written.layout.bare.index(_INLINE_RETURN))
        message = f"'{member.name}' returns nothing, but has a '{{@return}}'."
        yield Problem("stale-tags", start, start + len(_INLINE_RETURN), message, "warning")
    yield from (problem_of(fault, written) for fault in comparison.faults)
    yield from omitted_parameters(comparison)


def problem_of(fault: Fault, written: Written) -> Problem:
    block = fault.block
    start, end = written.offset(block.start), written.offset(block.start + block.head.end)
    return Problem("stale-tags", start, end, fault.message, "warning")


def omitted_parameters(comparison: Comparison) -> Iterator[Problem]:
    """Only in a comment that describes others like them, and has no text that may be theirs."""
    layout, member = comparison.written.layout, comparison.member
    tagged = {n for b in layout.blocks if b.kind == "param" and b.name for n in b.names}
    described = {name.startswith("<") for name in tagged}
    untagged = (tag for tag in member.param_tags if tag.name not in tagged)
    omitted = [tag for tag in untagged if tag.name.startswith("<") in described]
    # A compact constructor's parameters are described on the record.
    if (
        not omitted
        or member.kind == "compact_constructor_declaration"
        or inherits(comparison.written, member)
    ):
        return
    if comparison.reason_to_leave or any(
        fault.block.kind == "param" and not fault.proved for fault in comparison.faults
    ):
        return
    renamed = {mend.name for mend in comparison.mends}
    for tag in omitted:
        if tag.name not in renamed:
            yield Problem("stale-tags", tag.start, tag.end, f"The Javadoc has no '{tag.label}'.")
