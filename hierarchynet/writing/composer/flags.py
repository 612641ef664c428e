"""Candidates for the `@param` of a boolean."""

from collections.abc import Iterator

from hierarchynet.analysis import values as v
from hierarchynet.analysis.logic import conjuncts
from hierarchynet.writing.composer.clauses import Candidate, attempt, line
from hierarchynet.writing.composer.conditions import clause
from hierarchynet.writing.composer.effects import deed_of, effects_of
from hierarchynet.writing.composer.english import PREPOSITIONS, is_adjective, is_plural, listed
from hierarchynet.writing.composer.names import (
    as_noun,
    class_of,
    is_verb,
    noun_of,
    verb_of,
    words_of,
)
from hierarchynet.writing.composer.uses import passed_on
from hierarchynet.writing.composer.voice import Voice

# After a noun, any other adjective may be half of a compound, as in `presenceBased`.
_STATES = frozenset(
    """active allowed available changed closed disabled empty enabled expected needed open
    permitted present ready required supported valid visible""".split()
)
_COMPOUNDING = frozenset("based insensitive only safe sensitive".split())
_CHOOSING = frozenset("allow force ignore include keep log return skip use".split())


def flag_lines(voice: Voice, parameter: v.Parameter) -> Iterator[Candidate]:
    method = voice.method
    decided = [each for each in effects_of(method) if parameter in conjuncts(each.when)]
    if 0 < len(decided) <= 2 and not any(each.loops for each in decided):
        deeds = [attempt(deed_of, voice, each) for each in decided]
        phrases = [each.infinitive for each in deeds if each and each.verb != "call"]
        if len(phrases) == len(decided) and not any(
            v.Not(parameter) in conjuncts(e.when) for e in method.actions
        ):
            yield line(f"whether to {listed(phrases)}", [each.span for each in decided])
    names = [parameter.name]
    if method.member.name.startswith("set") and len(method.parameter_types) == 1:
        names.insert(0, method.member.name[3:])
    elif (
        len(method.parameter_types) == 1
        and class_of(method.member.return_type) == method.member.owner
    ):
        names.append(method.member.name)  # a builder's method is named for its setting
    if meaning := next(filter(None, (flag_meaning(voice, name) for name in names)), None):
        yield line(meaning, source="name")
    elif use := attempt(passed_on, voice, parameter, "the flag"):
        yield Candidate((use,))
    else:
        named = names[-1] if len(parameter.name) < 3 else parameter.name
        yield line(f"the `{named}` option", source="last resort")


def flag_meaning(voice: Voice, name: str) -> str | None:
    """What a flag's name asks: `closeStream` is "whether to close the stream"."""
    words = words_of(name)
    if words[:1] == ("should",):
        name, words = name[len("should") :], words[1:]
    if not words:
        return None
    if words[2:] and words[-1] == "enabled" and is_verb(words[0]):
        name, words = name[: -len("enabled")], words[:-1]
    if len(words) == 2 and words[0] in _CHOOSING and is_adjective(words[1]):
        return f"whether to {' '.join(words)}"
    if not (is_adjective(words[-1]) and words[1:]) and (named := verb_of(name)):
        verb, particle, rest = named
        if particle == "back" and rest:  # as in `replaceBackSlash`
            return f"whether to {' '.join(words)}"
        if rest and rest[0] not in PREPOSITIONS and not as_noun(rest):
            return None
        article = "the" if as_noun(rest) and rest[0] not in {*PREPOSITIONS, "both"} else ""
        return " ".join(filter(None, ("whether to", verb, particle, article, *rest)))
    *thing, state = words[1:] if words[0] == "is" and words[1:] else words
    if is_adjective(state):
        if not thing:
            return f"whether it is {state}"
        if state in _COMPOUNDING and len(thing) == 1:
            return f"whether it is {thing[0]}-{state}"
        if state in _STATES and len(thing) == 1 and thing[0].isupper():
            return f"whether {thing[0]} is {state}"
        if state not in _STATES or is_verb(thing[0]) or not as_noun(tuple(thing)):
            return None
        return f"whether {_subject_and_verb(tuple(thing))} {state}"
    if words[0] in ("is", "has", "can") and len(words) > 1:
        asked = attempt(clause, voice, v.Field(v.THIS, name))
        is_plain = asked and "`" not in asked and (thing or words[0] != "is")
        return f"whether {asked.replace(voice.method.this, 'it')}" if asked and is_plain else None
    return f"`true` for {noun}" if words[-1] == "mode" and (noun := noun_of(name)) else None


def _subject_and_verb(words: tuple[str, ...]) -> str:
    subject = f"the {as_noun(words)}"
    return f"{subject} {'are' if is_plural(subject) else 'is'}"
