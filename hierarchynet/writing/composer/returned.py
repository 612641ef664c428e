"""Candidates for `@return`."""

import re
from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.code import Unsayable as UnsayableAsCode
from hierarchynet.analysis.code import code_of
from hierarchynet.analysis.findings import Findings, Returns
from hierarchynet.writing.composer.call_nouns import is_own
from hierarchynet.writing.composer.clauses import Candidate, Clause, attempt, line
from hierarchynet.writing.composer.effects import effects_of
from hierarchynet.writing.composer.elements import element_noun, is_element
from hierarchynet.writing.composer.endings import endings, is_special, special_noun
from hierarchynet.writing.composer.english import indefinite, participle
from hierarchynet.writing.composer.headings import (
    named_result,
    own_deed,
    typed_result,
)
from hierarchynet.writing.composer.names import (
    as_noun,
    class_of,
    is_verb,
    type_noun,
    verb_of,
    words_of,
)
from hierarchynet.writing.composer.nouns import local_noun, noun, quoted
from hierarchynet.writing.composer.results import results
from hierarchynet.writing.composer.summaries import certain_summary
from hierarchynet.writing.composer.uses import callee_name, mentions
from hierarchynet.writing.composer.voice import Voice

_MAKING = frozenset("build create decode encode generate load parse read".split())
_FETCHING = frozenset("as calculate compute count fetch find from get of query to".split())
_BARE_TYPES = frozenset({"Boolean", "Object", "String"})
_TAKEN = re.compile(r"the (.+) (\w+) from `(\w+)`")
_INPUTS = re.compile(r" for `\w+`(?:(?:,| and) `\w+`)*$")
# An argument that is returned where it is not `null` holds the result, and is no other case.
_OTHER_CASE = re.compile(r", or (?!the |(`\w+`) if \1 is not `null`)")


def return_lines(voice: Voice) -> Iterator[Candidate]:
    method = voice.method
    findings = method.findings
    if is_element(method.member):
        yield line(element_noun(voice), source="name")
        return
    if certain_summary(method) and findings.returns:
        constant = line(noun(voice, findings.returns[0].value), findings.returns[0].spans)
        yield constant.ending_in(*[Clause(", in this implementation")] * findings.is_overridable)
        return
    yield from results(voice)
    named = _by_the_name(voice.afresh()) or _what_it_makes(voice.afresh())

    def ending_in(*ending: Clause) -> Candidate:
        if named:
            return line(named, source="name").ending_in(*ending)
        return line(_unnamed(voice, ending), source="last resort").ending_in(*ending)

    specials = [each for each in endings(voice, True) if _OTHER_CASE.match(each.text)]
    if method.returns_boolean and not named:  # one case says more than "the result of"
        yield from (
            line(text.removeprefix(", or "), spans, coverage=0.5) for text, spans in specials
        )
    else:
        yield from map(ending_in, specials)
    nulls = [span for each in findings.returns if _is_null(each, findings) for span in each.spans]
    nulls += [each.span for each in findings.nullness if each.is_nullable and not each.parameter]
    yield ending_in(Clause(", or `null`", tuple(nulls))) if nulls else ending_in()


def _is_null(returns: Returns, findings: Findings) -> bool:
    """A map may give `null`, but among other results the body has most likely seen to that."""
    return returns.value == v.NULL and (returns.value.span != (0, 0) or len(findings.returns) <= 2)


def _by_the_name(voice: Voice) -> str | None:
    """`int openQuery(…)` may give a status: a name that asks for nothing must match the type."""
    method, named = voice.method, named_result(voice)
    if named is None:
        return _kind_of_argument(voice) or _ability(voice)
    words = words_of(method.member.name)
    is_given = words[0] == "list" or (words[0] == "ensure" and not method.parameter_types)
    if is_given and not method.returns_boolean:
        thing = as_noun(words[1:])
        return thing and f"the {thing}"
    is_asked = words[0] in _FETCHING | _MAKING or not method.parameter_types
    is_the_type = words[-1] in words_of(class_of(method.member.return_type))
    if method.returns_boolean:
        is_asked, is_the_type = named.startswith("whether"), False
    if not (is_asked or is_the_type or named.startswith("the converted")):
        return None
    if taken := _TAKEN.fullmatch(named):
        if method.parameter_types.get(taken[3]) == "boolean":
            return f"the {taken[1]}"
        if taken[1].replace(" ", "").lower() == taken[3].lower():
            return f"the value {taken[2]} from `{taken[3]}`"
    return _INPUTS.sub("", named) if len(method.parameter_types) > 1 else named


def _kind_of_argument(voice: Voice) -> str | None:
    """For `isFanSpeedKey(key)`, whose name ends in what its one argument is."""
    words, names = words_of(voice.method.member.name), list(voice.method.parameter_types)
    if words[:1] != ("is",) or len(names) != 1 or words[-1] not in words_of(names[0]):
        return None
    kind = as_noun(words[1:])
    return kind and f"whether `{names[0]}` is {indefinite(kind)}"


def _ability(voice: Voice) -> str | None:
    """For `canCreateNodesAndPublishItems`, which is already a clause."""
    modal, verb, *rest = *words_of(voice.method.member.name), "", ""
    if modal not in ("can", "should") or not is_verb(verb) or not voice.method.returns_boolean:
        return None
    return " ".join(filter(None, ("whether it", modal, verb, *rest)))


def _unnamed(voice: Voice, ending: tuple[Clause, ...]) -> str:
    """By its type, or else by where it comes from, if `ending` tells of all other results."""
    method = voice.method
    returns, kind = method.findings.returns, method.member.return_type
    if kind[:1].isupper() and kind[2:] and class_of(kind) not in _BARE_TYPES:
        return typed_result(voice)
    usual = [each for each in returns if method.returns_boolean or not is_special(each)]
    if len(usual) == 1 and (origin := _origin(voice, usual[0].value)):
        others = (each for each in returns if not _comes_from(each, usual[0]))
        is_a_name = origin == local_noun(voice, usual[0].value)  # which fits any result
        if is_a_name or all(_is_told(voice, each, ending) for each in others):
            return origin
    if [each.value for each in returns] == [v.FALSE, v.TRUE] and effects_of(method):
        failures, successes = (each.spans for each in returns)
        if max(failures) < min(successes) and len(successes) == 1 and not returns[1].loops:
            return "`true` if it runs to the end, or `false` if it stops early"
    return typed_result(voice)


def _comes_from(returns: Returns, usual: Returns) -> bool:
    """Whether it is the usual result, or only one that its call can give."""
    return returns.spans == usual.spans and returns.value.span in (usual.value.span, (0, 0))


def _is_told(voice: Voice, special: Returns, ending: tuple[Clause, ...]) -> bool:
    said = attempt(special_noun, voice.afresh(), special)
    return any(f"{each.text} ".startswith(f", or {said} ") for each in ending)


def _origin(voice: Voice, value: v.Value) -> str | None:
    method, call = voice.method, value.operand if isinstance(value, v.Cast) else value
    if isinstance(value, v.Varying) and not method.returns_boolean:
        return local_noun(voice, value)
    if any(mentions(each, call) and getattr(each, "call", None) != call for each in method.actions):
        return None  # the work only starts there
    if isinstance(call, v.Call) and call.name not in (
        "toString",
        "build",
        "get",
        "orElse",
        "valueOf",
    ):
        if callee_name(call) != method.member.name:
            return f"what `{callee_name(call)}` returns"
        if not is_own(call.receiver) and (owner := attempt(noun, voice, call.receiver)):
            return f"what {owner} returns"
        delegates = method.findings.delegates
        if delegates and not delegates.is_private:
            return f"what `{delegates.link}` returns"
    if not method.returns_boolean and (local := local_noun(voice, value)):
        return local
    try:
        code = code_of(value, method.parameter_types)
    except UnsayableAsCode:
        return None
    if isinstance(value, v.Constant | v.Parameter):
        return attempt(noun, voice, value)
    is_plain = v.is_as_at_the_call(value, presuming=True) and not method.secrets.are_quoted_in(code)
    shown = attempt(quoted, code) if is_plain else None
    return shown and f"the value of {shown}"


def _what_it_makes(voice: Voice) -> str | None:
    deed, kind = own_deed(voice), type_noun(voice.method.member.return_type)
    if deed is None or deed.verb not in _MAKING or voice.method.returns_boolean:
        return None
    if thing := as_noun((verb_of(voice.method.member.name) or ("", "", ()))[2]):
        return f"the {thing}"
    return kind and f"the {participle(deed.verb)} {kind}"
