"""Candidates for `@throws`."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Certainty, Invoke, Throws
from hierarchynet.analysis.logic import disjuncts
from hierarchynet.analysis.throw_conditions import throw_condition
from hierarchynet.javadoc.tags import Tag
from hierarchynet.syntax.simple_bodies import only_statement
from hierarchynet.text.secrets import may_repeat_string
from hierarchynet.writing.composer.clauses import Candidate, Unsayable, attempt, line
from hierarchynet.writing.composer.conditions import clause
from hierarchynet.writing.composer.effects import effects_of
from hierarchynet.writing.composer.endings import cause, proof_of, without_failures
from hierarchynet.writing.composer.english import (
    PREPOSITIONS,
    indefinite,
    is_adjective,
    is_plural,
    length,
    listed,
)
from hierarchynet.writing.composer.names import as_noun, class_of, is_verb, words_of
from hierarchynet.writing.composer.uses import callee_name
from hierarchynet.writing.composer.voice import Voice

_BY_TYPE = {
    "ClassNotFoundException": "if a class cannot be found",
    "FileNotFoundException": "if a file cannot be opened",
    "InterruptedIOException": "if the thread is interrupted",
    "IOException": "if an I/O error occurs",
    "InterruptedException": "if the thread is interrupted",
    "SQLException": "if a database error occurs",
    "TimeoutException": "if the wait times out",
}
_VAGUE = frozenset({"", "runtime", "illegal state", "illegal argument"})
_MESSAGE = re.compile(r'"([A-Za-z][\w ,\'()-]{8,70}?)[.!:=,( ]*"', re.ASCII)
_FAULTS = frozenset("corrupt invalid malformed missing unknown".split())
_REFUSALS = frozenset("closed denied disabled exceeded expired locked refused rejected".split())
_LONGEST_CAUSE = 16  # words; a longer one gives way to the author's message
_MOST_CALLEES = 2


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
    # A callee's exception is not caused by the one whose handler makes the call.
    sure = [each for each in sure if not each.through or each.certainty is not Certainty.POSSIBLY]
    if len({each.exception for each in throws}) > 1:  # two packages may each have one of that name
        sure = [each for each in sure if each.exception == exception]
    message = attempt(_messages, throws)
    if message:  # the author's words are clearer than those for the body's own locals
        sure = [each for each in sure if _is_in_the_callers_terms(each) and not voice.is_brief]
    for count in range(min(len(sure), 4), 0, -1):
        causes = attempt(_causes, voice.afresh(), sure[:count])
        if causes and not (message and length(causes) > _LONGEST_CAUSE * count):
            others = "" if count == len(throws) else ", among other cases"
            spans = (span for each in sure[:count] for span in proof_of(each))
            yield line(f"if {causes}{others}", spans, coverage=count / len(throws))
    quoted = throw_condition(voice.method.member, Tag("throws", exception))
    # The code itself, for where words fail or run long.
    if quoted and not voice.method.secrets.are_quoted_in(quoted):
        yield line(quoted, proof, coverage=0.9)
    if message:
        yield line(message, [span for each in throws for span in each.spans], coverage=0.2)
    if by_name := _by_its_name(name):
        yield line(by_name, source="name")
    elif callees := attempt(_callees, voice, name, throws):
        yield line(callees, source="name")
    yield line(_failure(name, throws, _catches(voice)), source="last resort")


def _is_in_the_callers_terms(throws: Throws) -> bool:
    return v.is_known(throws.when) and not any(
        isinstance(part, v.New) or (isinstance(part, v.Call) and part.name in ("split", "next"))
        for part in v.walk(throws.when)
    )


def _causes(voice: Voice, throws: list[Throws]) -> str:
    failures = [each.when for each in throws if isinstance(each.when, v.Fails)]
    if len(failures) == len(throws) > 1:
        types = dict.fromkeys(name for each in failures for name in each.types)
        return clause(voice, v.Fails(tuple(types), 0))
    if all(each.certainty is not Certainty.POSSIBLY for each in throws):
        whens = [without_failures(each.when) for each in throws]
        cases = [c for when in whens for c in (disjuncts(when))]
        if together := attempt(clause, voice.afresh(), v.Or(tuple(dict.fromkeys(cases)))):
            return together
    return ", or if ".join(dict.fromkeys(cause(voice, each) for each in throws))


def _messages(throws: list[Throws]) -> str:
    """The author's own words for the cause."""
    said = dict.fromkeys(filter(None, (attempt(_message, each) for each in throws)))
    if not said:
        raise Unsayable
    first, *others = said
    if len(throws) == 1 or (len(throws) == len(said) == 2 and length(first + others[0]) < 14):
        return f"with the message {' or '.join(said)}"
    return f"with a message such as {first}"


def _message(throws: Throws) -> str:
    message, more = throws.message, ""
    if isinstance(message, v.Operation) and message.operator == "concat":
        message, more = message.operands[0], " ..."
    said = _MESSAGE.fullmatch(message.text) if isinstance(message, v.Constant) else None
    if not said or not may_repeat_string(said[1]) or (more and length(said[1]) < 2):
        raise Unsayable
    return f'"{said[1]}{more}"'


def _callees(voice: Voice, name: str, throws: list[Throws]) -> str:
    """The calls that a declared exception comes from, or the only ones that it can come from."""
    method = voice.method
    calls = [each.through for each in throws]
    if not throws and not _catches(voice):
        calls = [e for e in method.findings.values.values() if isinstance(e, v.Call | v.New)]
        calls += [each.call for each in method.findings.actions if isinstance(each, Invoke)]
    names = list(dict.fromkeys(callee_name(each) for each in calls if each))
    if not names or not any(isinstance(each, v.Call) for each in calls):
        raise Unsayable
    if not all(calls) or method.member.name in names or {"this", "super"} & {*names}:
        raise Unsayable
    is_any = name in ("Exception", "Throwable")
    if len(names) <= (_MOST_CALLEES if throws or is_any else 1):
        callees = listed((f"`{each}`" for each in names), "or")
        return f"if {callees} {'fails' if is_any else 'throws it'}"
    acts = [e.call for e in effects_of(method) if isinstance(e, Invoke)]
    if not is_any or not acts:
        raise Unsayable
    return f"if `{callee_name(acts[-1])}` or another call fails"


def _by_its_name(name: str) -> str | None:
    if name in _BY_TYPE:
        return _BY_TYPE[name]
    words = words_of(re.sub("(?:Exception|Error)$", "", name))
    match words:
        case ("no", "such", *thing) | ("no", *thing) if noun := as_noun(tuple(thing)):
            return f"if there is no {'such ' * (words[1] == 'such')}{noun}"
        case ("not", "found"):
            return "if what it asks for is not found"
        case ("cannot", verb, *thing) if is_verb(verb) and (noun := as_noun(tuple(thing))):
            return f"if it cannot {verb} the {noun}"
        case ("already", *state) if state and (is_adjective(state[-1]) or state[-1] == "in"):
            return f"if already {' '.join(state)}"
        case (*thing, "failed" | "failure") if noun := as_noun(tuple(thing)):
            return f"if {noun} fails"
        case (*thing, "already", "exists") | (*thing, "exists") if noun := as_noun(tuple(thing)):
            return f"if the {noun} already exists"
        case (*thing, state) if state in _REFUSALS and (noun := as_noun(tuple(thing))):
            return f"if the {noun} {'are' if is_plural(noun) else 'is'} {state}"
        case (*thing, "error") if noun := as_noun((*thing, "error")):
            return f"if {indefinite(noun)} occurs"
        case ("not", *state) if state and (is_adjective(state[-1]) or state[-1] == "in"):
            return f"if not {' '.join(state)}"
        case (*thing, "not", state) if (noun := as_noun(tuple(thing))) and (
            is_adjective(state) or state == "found"
        ):
            return f"if the {noun} is not {state}"
        case (state, *thing) if state in _FAULTS or re.fullmatch(
            r"un\w+ed|corrupted|expired", state
        ):
            if noun := as_noun(tuple(thing)):
                return f"if the {noun} {'are' if is_plural(noun) else 'is'} {state}"
    if name.endswith("IOException"):
        return _BY_TYPE["IOException"]
    return None


def _catches(voice: Voice) -> bool:
    return any(b"catch" in (part.text or b"") for part in voice.method.member.body)


def _failure(name: str, throws: list[Throws], catches: bool) -> str:
    words = words_of(re.sub("(?:Error)?(?:Exception|Error|Throwable)$", "", name))
    kind = as_noun(words) or (words[0] if len(words) == 1 else "")
    if kind == "illegal argument" and not throws:
        return "if an argument is invalid"
    if kind not in _VAGUE and length(kind) <= 3 and PREPOSITIONS.isdisjoint(words):
        return f"if {indefinite(f'{kind} error')} occurs"
    return "if one of its checks fails" if throws and not catches else "if an error occurs"
