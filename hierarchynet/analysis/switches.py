"""The condition under which a switch enters at each of its labels."""

from collections.abc import Sequence

from hierarchynet.analysis.evaluation import Evaluation
from hierarchynet.analysis.flow.tree import Syntax
from hierarchynet.analysis.java_types import erased
from hierarchynet.analysis.logic import all_of, any_of, compare, negate
from hierarchynet.analysis.values import Call, InstanceOf, NamedConstant, Value, bounded, unknown

_MAX_PATTERNS = 12


def case_conditions(
    labels: Sequence[Syntax], selected: Value, evaluation: Evaluation
) -> list[Value]:
    """The switch itself stands among the labels where it has no `default`."""
    matches = [
        bounded(any_of(_test(part, selected, evaluation) for part in _cases(label)))
        for label in labels
    ]
    conditions = list(matches)
    for index, label in enumerate(labels):
        if len(_cases(label)) < len(label.children) or not label.children:
            others = matches[:index] + matches[index + 1 :]
            conditions[index] = bounded(all_of(map(negate, others)))
        elif any(part.kind == "pattern" for part in label.children):  # an earlier one may overlap
            earlier = map(negate, matches[:index]) if index < _MAX_PATTERNS else [unknown()]
            conditions[index] = bounded(all_of((*earlier, matches[index])))
    return conditions


def _cases(label: Syntax) -> list[Syntax]:
    """Its constants and patterns."""
    return (
        [e for e in label.children if e.text != "default"] if label.kind == "switch_label" else []
    )


def _test(case: Syntax, selected: Value, evaluation: Evaluation) -> Value:
    written, span = evaluation.names.written, case.span
    match case.kind:
        case "pattern" if case.children[0].kind == "type_pattern":
            tested = erased(written(case.children[0].children[0]))
            return InstanceOf(selected, tested, span=span, type="boolean")
        case "pattern":
            return unknown()
        case "string_literal":
            return Call(selected, "equals", (evaluation.value(case),), span=span, type="boolean")
        case "identifier" | "field_access":
            owner, _, name = written(case).rpartition(".")
            return compare(selected, "==", NamedConstant(owner, name, span=span), span)
    return compare(selected, "==", evaluation.value(case), span)
