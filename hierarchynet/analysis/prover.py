"""Proves a member's findings."""

from functools import lru_cache, partial

from hierarchynet.analysis import idioms
from hierarchynet.analysis.evaluation import Evaluation
from hierarchynet.analysis.execution import Execution, Unreadable
from hierarchynet.analysis.findings import Action, Findings, Invoke, ResultKind, Write
from hierarchynet.analysis.graph import Graph
from hierarchynet.analysis.names import Names
from hierarchynet.analysis.outcomes import actions_of, does_nothing_of, thrown_paths, throws_of
from hierarchynet.analysis.paths import either
from hierarchynet.analysis.results import Result, results_of, returns_of
from hierarchynet.analysis.surroundings import Method, forget_files
from hierarchynet.analysis.trace import Summary, Trace
from hierarchynet.analysis.values import Call, New, Parameter, bounded
from hierarchynet.project.view import FileView
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.overriding import is_overridable

_HELPER_DEPTH = 2
_MAX_HELPER_BYTES = 1_500
_MAX_HELPER_THROWS = 8
_PASSED_ON = frozenset(
    ResultKind[name]
    for name in "NULL LITERAL EMPTY COPY UNMODIFIABLE_COPY UNMODIFIABLE_VIEW".split()
)


@lru_cache(maxsize=1)
def findings_of(member: Member, view: FileView | None = None) -> Findings:
    """With the `view` of its file, it also knows other files' types, exceptions and checks."""
    nullness, may_differ = tuple(idioms.nullness(member)), is_overridable(member)
    if (run := _run(member, view, _HELPER_DEPTH)) is None:
        return Findings(nullness=nullness, is_overridable=may_differ)
    trace, evaluation = run
    returns, actions = returns_of(results_of(trace)), actions_of(trace, evaluation.graph)
    return Findings(
        returns=returns,
        throws=throws_of(trace, evaluation.graph),
        does_nothing=does_nothing_of(trace) if member.return_type == "void" else None,
        creates_once=idioms.creates_once(actions, returns),
        clamps=tuple(idioms.clamps(trace, actions)),
        delegates=idioms.delegates(member, trace),
        nullness=nullness,
        actions=actions,
        is_overridable=may_differ,
        values=evaluation.values,
        local_names=trace.local_names,
    )


def forget_findings() -> None:
    """Frees the last findings, and the syntax trees that they came from."""
    findings_of.cache_clear()
    forget_files()


def _run(member: Member, view: FileView | None, depth: int) -> tuple[Trace, Evaluation] | None:
    if (
        len(member.body) != 1
        or member.first_node.has_error
        or member.end > member.first_node.end_byte
    ):
        return None
    graph = Graph(member)
    evaluation = Evaluation(graph, Names(graph, view))
    try:
        return Execution(evaluation, partial(_summary_of, depth=depth - 1)).run(), evaluation
    except Unreadable:
        return None


def _summary_of(method: Method, depth: int) -> Summary | None:
    """It is kept with the file's version, so it rests on nothing outside that file."""
    member = method.member
    if depth < 0 or member.end - member.start > _MAX_HELPER_BYTES:
        return None
    if depth not in method.summaries:
        run = _run(member, None, depth)
        method.summaries[depth] = run and _summary(run[0], method)
    return method.summaries[depth]


def _summary(trace: Trace, method: Method) -> Summary:
    thrown = thrown_paths(trace)[:_MAX_HELPER_THROWS]
    groups = results_of(trace) if method.result != "boolean" else []
    makes_exception = method.result.endswith(("Exception", "Error", "Throwable"))
    results = [
        (bounded(either([each.path for each in group]).when), group[0].value)
        for group in groups
        if _is_passed_on(group[0]) or (makes_exception and isinstance(group[0].value, New))
    ]
    return Summary(
        trace.effect,
        [(each.exception, bounded(each.path.when), each.message) for each in thrown],
        results if len(results) <= 2 else [],
        any(map(_keeps_argument, (action for _, action in trace.actions))) or not trace.actions,
    )


def _is_passed_on(result: Result) -> bool:
    """Only the helper itself shows what it put in a collection of its own."""
    return result.kind in _PASSED_ON and not isinstance(result.source, New)


def _keeps_argument(action: Action) -> bool:
    if isinstance(action, Invoke) and isinstance(action.call, Call):
        is_setter = action.call.name in ("set", "setTo", "copy", "copyFrom")
        return not is_setter and any(isinstance(each, Parameter) for each in action.call.arguments)
    return isinstance(action, Write) and isinstance(action.value, Parameter)
