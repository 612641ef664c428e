"""Candidates for `@throws`."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Certainty, Throws
from hierarchynet.analysis.logic import disjuncts
from hierarchynet.analysis.throw_conditions import throw_condition
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.simple_bodies import only_statement
from hierarchynet.writing.composer.clauses import Candidate, Unsayable, attempt, line
from hierarchynet.writing.composer.conditions import clause
from hierarchynet.writing.composer.endings import cause, proof_of, without_failures
from hierarchynet.writing.composer.english import indefinite, is_adjective
from hierarchynet.writing.composer.headings import own_deed
from hierarchynet.writing.composer.names import as_noun, class_of, words_of
from hierarchynet.writing.composer.voice import Voice

_BY_TYPE = {
    "ClassNotFoundException": "if a class cannot be found",
    "IOException": "if an I/O error occurs",
    "InterruptedException": "if the thread is interrupted",
    "SQLException": "if a database error occurs",
    "TimeoutException": "if the wait times out",
}
_VAGUE = frozenset({"", "runtime", "illegal state", "illegal argument"})
_MESSAGE = re.compile(r'"([A-Za-z][\w ,\'()-]{8,70}?)[.!]? *"', re.ASCII)


def exception_lines(voice: Voice, exception: str) -> Iterator[Candidate]:
    name = class_of(exception)
    findings = voice.method.findings
    throws = [each for each in findings.throws if class_of(each.exception) == name]
    proof = [span for each in throws for span in proof_of(each)]
    statement = only_statement(voice.method.member)
    if throws and statement and statement.type == "throw_statement":
        yield line("always" + ", in this implementation" * findings.is_overridable, proof)
        return
    circular = "an exception occurs", f"{indefinite(f'`{name}`')} occurs"
    causes_of = ((each, attempt(cause, voice.afresh(), each)) for each in throws)
    sure = [each for each, said in causes_of if said and said not in circular]
    if len({each.exception for each in throws}) > 1:  # two packages may each have one of that name
        sure = [each for each in sure if each.exception == exception]
    for count in range(min(len(sure), 4), 0, -1):
        if causes := attempt(_causes, voice.afresh(), sure[:count]):
            others = "" if count == len(throws) else ", among other cases"
            spans = (span for each in sure[:count] for span in proof_of(each))
            yield line(f"if {causes}{others}", spans, coverage=count / len(throws))
    quoted = throw_condition(voice.method.member, Tag("throws", exception))
    if quoted:  # the code itself, for where words fail or run long
        yield line(quoted, proof, coverage=0.9)
    if len(throws) == 1 and (message := attempt(_message, throws[0])):
        yield line(message, throws[0].spans, coverage=0.2)
    if by_name := _by_its_name(name):
        yield line(by_name, source="name")
    yield line(_failure(voice, name), source="last resort")


def _causes(voice: Voice, throws: list[Throws]) -> str:
    if all(each.certainty is not Certainty.POSSIBLY for each in throws):
        whens = [without_failures(each.when) for each in throws]
        cases = [c for when in whens for c in (disjuncts(when))]
        if together := attempt(clause, voice.afresh(), v.Or(tuple(dict.fromkeys(cases)))):
            return together
    return ", or if ".join(dict.fromkeys(cause(voice, each) for each in throws))


def _message(throws: Throws) -> str:
    """The author's own words for the cause."""
    if not isinstance(throws.message, v.Constant) or not (
        said := _MESSAGE.fullmatch(throws.message.text)
    ):
        raise Unsayable
    return f'with the message "{said[1]}"'


def _by_its_name(name: str) -> str | None:
    if name in _BY_TYPE:
        return _BY_TYPE[name]
    words = words_of(re.sub("(?:Exception|Error)$", "", name))
    match words:
        case ("no", "such", *thing) | ("no", *thing) if noun := as_noun(tuple(thing)):
            return f"if there is no {'such ' * (words[1] == 'such')}{noun}"
        case ("not", *state) if state and (is_adjective(state[-1]) or state[-1] == "in"):
            return f"if not {' '.join(state)}"
        case (*thing, "not", state) if (noun := as_noun(tuple(thing))) and (
            is_adjective(state) or state == "found"
        ):
            return f"if the {noun} is not {state}"
        case ("invalid" | "unknown" | "unsupported" | "malformed" | "missing" as state, *thing):
            if noun := as_noun(tuple(thing)):
                return f"if the {noun} is {state}"
    if name.endswith("IOException"):
        return _BY_TYPE["IOException"]
    return None


def _failure(voice: Voice, name: str) -> str:
    words = words_of(re.sub("(?:Error)?(?:Exception|Error|Throwable)$", "", name))
    kind = as_noun(words) or (words[0] if len(words) == 1 else "")
    if kind in ("illegal argument", "illegal state"):
        return "if an argument is invalid" if "argument" in kind else "if called in the wrong state"
    if kind not in _VAGUE:
        return f"if {indefinite(f'{kind} error')} occurs"
    deed = own_deed(voice.afresh())
    return f"if {deed.gerund} fails" if deed else "if an error occurs"
