"""Finds each result of a body, what kind of thing it is, and when it is returned."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from hierarchynet.analysis.findings import Certainty, ResultKind, Returns
from hierarchynet.analysis.java_types import collection_kind
from hierarchynet.analysis.logic import compare, integer_of, is_never_null
from hierarchynet.analysis.outcomes import certain_part, checks_of
from hierarchynet.analysis.paths import Path, either, split
from hierarchynet.analysis.trace import Trace
from hierarchynet.analysis.values import (
    FALSE,
    NULL,
    TRUE,
    Call,
    Choice,
    Constant,
    Field,
    NamedConstant,
    New,
    Parameter,
    Span,
    This,
    TypeName,
    Value,
)

_FACTORIES = re.compile(r"(?:Immutable\w*)?(?:List|Set|Map)|(?:Int|Long|Double)?Stream")
_EMPTY_OWNERS = re.compile(r"Collections|Optional\w*|\w*Stream")
_VIEWS = frozenset({"values", "keySet", "entrySet", "asList", "subList"})
_TOLD_BY_VALUE = frozenset(
    ResultKind[name] for name in "NULL LITERAL NAMED_CONSTANT EMPTY THIS ARGUMENT".split()
)


class Result(NamedTuple):
    path: Path
    value: Value
    kind: ResultKind
    source: Value | None
    spans: tuple[Span, ...]


def results_of(trace: Trace) -> list[list[Result]]:
    """Groups the ways to return by their value."""
    groups: defaultdict[Hashable, list[Result]] = defaultdict(list)
    for returned in trace.returned:
        for path, value in _cases(returned.path, returned.value, trace):
            if value.type != "boolean" and path.decides(compare(value, "==", NULL)):
                value = NULL
            kind, source = _kind(value, returned.moment, trace)
            key = kind if kind is ResultKind.EMPTY else (kind, source or value)
            groups[key].append(Result(path, value, kind, source, (returned.span,)))
    return list(groups.values())


def returns_of(groups: list[list[Result]]) -> tuple[Returns, ...]:
    findings = []
    vague = [group for group in groups if not _is_literal(group[0].value)]
    for group in groups:
        path, value, kind, source, _ = group[0]
        when, certainty = certain_part(either([each.path for each in group]).when)
        if when == FALSE:
            continue
        if certainty is Certainty.EXACTLY and kind in _TOLD_BY_VALUE:
            rivals = vague if _is_literal(value) else groups
            if any(
                _may_be(e, value, kind) for other in rivals if other is not group for e in other
            ):
                certainty = Certainty.WHENEVER
        spans = tuple(dict.fromkeys(span for each in group for span in each.spans))
        findings.append(
            Returns(
                value=value,
                kind=kind,
                source=source,
                loops=path.loops,
                when=when,
                given=checks_of(path),
                certainty=certainty,
                spans=spans,
            )
        )
    return tuple(findings)


def _cases(path: Path, value: Value, trace: Trace) -> Iterator[tuple[Path, Value]]:
    pending = [(path, value, True)]
    while pending:
        path, value, may_expand = pending.pop()
        call, cases = trace.cases.get(value.span, (None, value))
        if may_expand and call == value and not path.has_tested(value):
            value, may_expand = cases, False
        if isinstance(value, Choice):
            arms = zip(split(path, value.condition), value.parts[1:], strict=True)
            pending += reversed([(branch, arm, may_expand) for branch, arm in arms if branch])
        else:
            yield path, value


def _is_literal(value: Value) -> bool:
    """Whether no literal that is spelled otherwise has the same value."""
    is_plain = isinstance(value, Constant) and value.text.lstrip("-").isdecimal()
    return value in (NULL, TRUE, FALSE) or (is_plain and integer_of(value) is not None)


def _may_be(other: Result, value: Value, kind: ResultKind) -> bool:
    if other.value == NULL:
        return kind in (ResultKind.ARGUMENT, ResultKind.NAMED_CONSTANT)
    if kind is ResultKind.NULL and (is_never_null(other.value) or other.source):
        return False
    if kind is ResultKind.NULL and other.kind is ResultKind.EMPTY:
        return False
    return other.path.decides(compare(other.value, "==", value)) is not False


def _kind(value: Value, moment: int, trace: Trace) -> tuple[ResultKind, Value | None]:
    """A copy or an empty collection is one only if nothing has happened since it was made."""
    made = trace.called.get(value.span)
    is_fresh = made is not None and made.moment == moment
    match value:
        case Constant("null"):
            return ResultKind.NULL, None
        case Constant(text):
            return ResultKind.EMPTY if text == '""' else ResultKind.LITERAL, None
        case NamedConstant(owner):
            is_empty = value.is_empty or owner == "Collections"
            return ResultKind.EMPTY if is_empty else ResultKind.NAMED_CONSTANT, None
        case This():
            return ResultKind.THIS, None
        case Parameter():
            return ResultKind.ARGUMENT, None
        case New(name, arguments, _, items) if name.endswith("[]"):
            if copied := _copied_into(value, moment, trace):
                return ResultKind.COPY, copied
            is_empty = items == () or (bool(arguments) and integer_of(arguments[0]) == 0)
            return ResultKind.EMPTY if is_empty else ResultKind.NEW, None
        case New():
            return _kind_of_new(value, trace) if is_fresh else (ResultKind.NEW, None)
        case Call(TypeName(owner), name, arguments):
            return _kind_of_static(
                owner.rpartition(".")[2], name, arguments, is_fresh, moment, trace
            )
        case Call(receiver, "clone", ()) if is_fresh:
            return ResultKind.COPY, This() if isinstance(receiver, This) else receiver
        case Call(receiver, "toArray") if is_fresh and _is_collection(receiver):
            if all(isinstance(each, New) for each in value.arguments):
                return ResultKind.COPY, receiver
    return ResultKind.OTHER, None


def _copied_into(array: New, moment: int, trace: Trace) -> Value | None:
    """The array that `System.arraycopy` has just put in all of a new one."""
    call = trace.bulk_copies.get(moment)
    match call.arguments if call else ():
        case (source, start, target, offset, Field(measured, "length") as length):
            is_whole = integer_of(start) == integer_of(offset) == 0 and measured == source
            if is_whole and target == array and array.arguments == (length,):
                return source
    return None


def _kind_of_new(value: New, trace: Trace) -> tuple[ResultKind, Value | None]:
    match value.arguments:
        case _ if value.is_anonymous:
            pass
        case () if collection_kind(value.type):
            return ResultKind.EMPTY, None
        case (size,) if collection_kind(value.type) and size.type == "int":
            return ResultKind.EMPTY, None
        case (source,) if collection_kind(value.type) and _is_collection(source):
            return ResultKind.COPY, source
        case (Call(source, "getTime", ()),) if value.name == source.type == "Date":
            return ResultKind.COPY, source
        case (source,) if value.span in trace.copies:
            return ResultKind.COPY, source
    return ResultKind.NEW, None


def _kind_of_static(
    owner: str, name: str, arguments: tuple[Value, ...], is_fresh: bool, moment: int, trace: Trace
) -> tuple[ResultKind, Value | None]:
    match arguments:
        case () if name.startswith("empty") and _EMPTY_OWNERS.fullmatch(owner):
            return ResultKind.EMPTY, None
        case () if name == "of" and _FACTORIES.fullmatch(owner):
            return ResultKind.EMPTY, None
        case (source,) if name == "copyOf" and _FACTORIES.fullmatch(owner):
            return ResultKind.UNMODIFIABLE_COPY, source
        case (source,) if owner == "Collections" and name.startswith("unmodifiable"):
            kind, copied = _kind(source, moment, trace)
            if kind is ResultKind.COPY:
                return ResultKind.UNMODIFIABLE_COPY, copied
            return ResultKind.UNMODIFIABLE_VIEW, source
        case (source, Field(measured, "length")) if (owner, name) == ("Arrays", "copyOf"):
            if is_fresh and source == measured:
                return ResultKind.COPY, source
    return ResultKind.OTHER, None


def _is_collection(value: Value) -> bool:
    return bool(collection_kind(value.type)) or (isinstance(value, Call) and value.name in _VIEWS)
