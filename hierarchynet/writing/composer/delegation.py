"""Words a body that hands its work, or its arguments, on."""

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Invoke, Write
from hierarchynet.writing.composer.call_nouns import is_own, unwrapped
from hierarchynet.writing.composer.clauses import Candidate, Clause, Unsayable, attempt, line
from hierarchynet.writing.composer.deeds import call_deed, naming_deed
from hierarchynet.writing.composer.effects import (
    effects_of,
)
from hierarchynet.writing.composer.english import bare, listed
from hierarchynet.writing.composer.names import noun_of
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.results import results
from hierarchynet.writing.composer.voice import Method, Voice


def _only_call(method: Method) -> v.Call:
    """The call that does all of the work."""
    findings = method.findings
    calls = [each.call for each in effects_of(method) if isinstance(each, Invoke)]
    if len(calls) != len(effects_of(method)) or any(
        e.when != v.TRUE or e.loops for e in effects_of(method)
    ):
        raise Unsayable
    values = {*calls, *(unwrapped(each.value) for each in findings.returns if each.value != v.THIS)}
    if len(values) != 1 or not isinstance(call := values.pop(), v.Call):
        raise Unsayable
    return call


def delegation(voice: Voice) -> Clause:
    call = _only_call(voice.method)
    if (
        voice.method.member.is_constructor
        or voice.method.findings.delegates
        or call.name == "toString"
    ):
        raise Unsayable
    if isinstance(call.receiver, v.TypeName) and call.name == voice.method.member.name:
        return Clause(f", by delegating to `{call.receiver.name}`", (call.span,))
    if isinstance(call.receiver, v.Parameter) and call.name == voice.method.member.name:
        raise Unsayable
    if not is_own(call.receiver) and call.name == voice.method.member.name:
        return Clause(f", by delegating to {noun(voice, call.receiver)}", (call.span,))
    if call.name == voice.method.member.name:
        raise Unsayable
    if attempt(call_deed, voice.afresh(), call) and voice.method.member.returns_nothing:
        raise Unsayable  # it has words of its own
    if call.name == "invokeExact":
        return Clause(", through a method handle", (call.span,))
    is_telling = not call.name.islower() and not call.name.startswith(("to", "orElse"))
    if not (is_telling or isinstance(call.receiver, v.TypeName)) or any(results(voice)):
        raise Unsayable
    return Clause(f", by {naming_deed(voice, call).gerund}", (call.span,))


def passing_on(voice: Voice) -> Candidate:
    """For a name that makes no phrase, on a body that is one call."""
    call = _only_call(voice.method)
    if is_own(call.receiver) or call.name != voice.method.member.name:
        if voice.method.member.returns_nothing or (call.receiver, call.name) == (
            v.THIS,
            voice.method.member.name,
        ):
            raise Unsayable
        if call.name == "invokeExact" and isinstance(call.receiver, v.Field | v.NamedConstant):
            return line(f"invokes the method handle `{call.receiver.name}`", (call.span,))
        deed = naming_deed(voice, call)
        return line(f"returns the result of {deed.gerund}", (call.span,), "last resort", 0.1)
    return line(f"delegates to {noun(voice, call.receiver)}", (call.span,), coverage=0.5)


def overload_defaults(voice: Voice) -> Clause:
    """What an overload passes for the parameters that it lacks."""
    delegates = voice.method.findings.delegates
    if delegates is None or not 0 < len(delegates.defaults) <= 3:
        raise Unsayable
    settings = []
    for name, value in delegates.defaults:
        words = noun_of(name)
        if value == v.NULL and words:
            settings.append(f"no {words}")
        elif value.type == "boolean" or value in (v.TRUE, v.FALSE) or not words:
            settings.append(f"`{name}` set to {noun(voice, value)}")
        elif bare(given := noun(voice, value)).endswith(words):
            settings.append(given)
        else:
            settings.append(f"{given} as the {words}")
    is_linked = not delegates.is_private and not voice.is_brief
    opening = f", calling `{delegates.link}`" if is_linked else ","
    return Clause(f"{opening} with {listed(settings)}", (delegates.call.span,))


def stored_arguments(voice: Voice) -> Clause:
    """What a constructor keeps."""
    if not voice.method.member.is_constructor:
        raise Unsayable
    writes = [each for each in voice.method.actions if isinstance(each, Write)]
    kept = [each for each in writes if isinstance(each.value, v.Parameter) and each.when == v.TRUE]
    if not 0 < len(kept) == len(voice.method.parameter_types) <= 4:
        raise Unsayable
    phrases = [noun(voice, each.value) for each in kept]
    if any("`" in each for each in phrases):
        raise Unsayable
    return Clause(f" with {listed(phrases)}", tuple(each.span for each in kept))
