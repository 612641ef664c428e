"""Words what a flag or a boolean method asks, by its name."""

import re
from typing import NamedTuple

from hierarchynet.analysis import values as v
from hierarchynet.text.verbs import third_person
from hierarchynet.writing.composer.call_nouns import ALSO_NOUNS, inputs, is_own, possessed
from hierarchynet.writing.composer.clauses import Unsayable, attempt
from hierarchynet.writing.composer.deeds import call_deed
from hierarchynet.writing.composer.english import (
    PREPOSITIONS,
    bare,
    indefinite,
    is_adjective,
    is_plural,
    singular,
)
from hierarchynet.writing.composer.names import as_noun, is_verb, words_of
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.voice import Voice

_NOUN_ENDING = re.compile(r"(?:er|or|ion|ment|ity|ory|ix|ay|file|node|link|list|map|type|class)$")
_LIKENESS = frozenset({"equal", "equivalent", "identical", "similar"})
_ORDERS = frozenset("allow disable enable force ignore include keep show skip use".split())
_ASKING = frozenset("accept check compare display filter match test".split())
_MAX_QUALITY_WORDS = 3
_MODALS = ("can", "must", "should", "will", "would")
_STATES = frozenset(
    """accepts allows contains ends equals exceeds exists implies includes intersects matches needs
    overlaps requires starts supports uses""".split()
)


class Test(NamedTuple):
    """Reads `subject verb rest`, where the verb is "be", a modal, or an infinitive."""

    subject: str
    verb: str
    rest: str
    holds: bool = True

    @property
    def predicate(self) -> str:
        many = is_plural(self.rest if self.subject == "there" else self.subject)
        many = many and self.verb not in ("fail", "succeed")  # whose subject is a gerund
        if self.subject == "there":
            thing = indefinite(self.rest) if self.holds else f"no {self.rest}"
            return f"{'are' if many else 'is'} {thing}"
        if self.verb == "be":
            verb = ("are" if many else "is") + ("" if self.holds else " not")
        elif self.verb in _MODALS:
            verb = self.verb if self.holds else f"{self.verb} not".replace("can not", "cannot")
        elif not self.holds:
            verb = f"{'do' if many else 'does'} not {self.verb}"
        else:
            verb = self.verb if many else "has" if self.verb == "have" else third_person(self.verb)
        return f"{verb} {self.rest}".strip()


def emptiness(voice: Voice, whole: v.Value, is_shared: bool) -> Test:
    subject = noun(voice, whole)
    if not is_shared and is_plural(subject) and re.fullmatch(r"the (?!given)[\w ]+", subject):
        return Test("there", "be", bare(subject), False)
    return Test(subject, "be", "empty")


def flag_test(voice: Voice, owner: v.Value, name: str) -> Test:
    words = words_of(name)
    if words[:1] in (("is",), ("has",), ("can",), ("should",)):
        return call_test(voice, v.Call(owner, name))
    lacks_a_subject = words[1:] and (words[0] in _ORDERS or is_adjective(words[0]))
    is_a_quality = words and is_adjective(words[-1]) and not lacks_a_subject
    if is_a_quality and (test := attempt(_quality, voice, owner, words, ())):
        return test
    if not is_own(owner):
        raise Unsayable
    return Test(f"`{name}`", "be", "set")


def call_test(voice: Voice, call: v.Call, is_shared: bool = True) -> Test:
    receiver, arguments = call.receiver, call.arguments
    is_static = "static" in voice.method.member.modifiers and receiver == v.THIS
    if (is_static or isinstance(receiver, v.TypeName)) and arguments:
        # A helper asks about its first argument.
        receiver, arguments = arguments[0], arguments[1:]
        named = words_of(call.name)
        if named[:1] == ("is",) and named[2:] and named[-1].endswith("ed"):
            receiver, arguments = call.receiver, call.arguments
    match call.name, arguments:
        case "getBoolean", () if call.receiver == v.TypeName("Boolean"):
            return Test(
                noun(voice, v.Call(v.TypeName("System"), "getProperty", (receiver,))),
                "be",
                "`true`",
            )
        case "isEmpty", ():
            return emptiness(voice, receiver, is_shared)
        case "equals" | "equalsIgnoreCase", (other,):
            if (
                isinstance(receiver, v.Constant | v.NamedConstant | v.Parameter)
                and not isinstance(other, v.Constant | v.NamedConstant | v.Parameter)
            ) or isinstance(receiver, v.Constant | v.NamedConstant):
                receiver, other = other, receiver
            case = ", ignoring case" if call.name != "equals" else ""
            return Test(noun(voice, receiver), "equal", noun(voice, other) + case)
        case "containsKey", (key,):
            whole, entry = noun(voice, receiver), f"entry for {noun(voice, key)}"
            if is_plural(whole):
                return Test("there", "be", f"{entry} in {whole}")
            return Test(whole, "have", f"an {entry}")
        case "notExists", ():
            return Test(noun(voice, receiver), "exist", "", False)
        case "hasNext", ():
            return Test(noun(voice, receiver), "have", "more elements")
        case "isInstance", (other,):
            return Test(noun(voice, other), "be", f"an instance of {noun(voice, receiver)}")
        case "isAssignableFrom", (other,):
            return Test(noun(voice, other), "be", f"assignable to {noun(voice, receiver)}")
    first, *rest = words_of(call.name) or ("",)
    if first in ("is", "are") and rest:
        return _quality(voice, receiver, tuple(rest), arguments)
    given = inputs(voice, arguments, noun)
    if arguments and given is None:
        raise Unsayable
    if first in _MODALS and rest and len(rest) <= 2:
        action = f"{rest[0]} the {rest[1]}" if rest[1:] else rest[0]
        given = None if rest[1:] else given
        return Test(noun(voice, receiver), first, f"{action} {given or ''}".strip())
    if first == "has" or first in _STATES:
        if rest and len(arguments) > 1:
            raise Unsayable
        if isinstance(receiver, v.TypeName) and first == "has":
            return Test("there", "be", bare(_object(tuple(rest), given)))
        verb = "have" if first == "has" else singular(first)
        thing = _object(tuple(rest), given)
        is_abstract = first != "has" and rest and not given  # as in "supports moderation"
        return Test(noun(voice, receiver), verb, bare(thing) if is_abstract else thing)
    if call.is_query or first in _ORDERS | _ASKING:
        raise Unsayable
    return Test(call_deed(voice, call).gerund, "succeed", "")


def _object(words: tuple[str, ...], given: str | None) -> str:
    """What a name such as `hasRole` or `startsWith` asks for, after its verb."""
    if not words or (len(words) == 1 and words[0] in PREPOSITIONS and given):
        return " ".join((*words, given or "")).strip()
    if words[0] == "all" and given:
        return f"all of {given}"
    if len(words) == 1 and words[0].endswith("ed") and not given:
        return words[0]
    if (thing := as_noun(words)) is None:
        raise Unsayable
    if given is None:
        return indefinite(thing)
    if thing.split()[-1] in given:
        return given
    return f"the {thing} {given}" if given[0] == "`" else f"{indefinite(thing)} for {given}"


def _quality(
    voice: Voice, receiver: v.Value, words: tuple[str, ...], arguments: tuple[v.Value, ...]
) -> Test:
    """For the words after "is": "open", "directory", "cache enabled" or "instance of"."""
    if words[0] == "not" and words[1:]:
        test = _quality(voice, receiver, words[1:], arguments)
        return test._replace(holds=not test.holds)
    has_a_subject = len(words) > 1 and is_adjective(words[-1]) and not is_adjective(words[0])
    if is_own(receiver) and arguments and words[-1] not in PREPOSITIONS and not has_a_subject:
        if arguments[0].type in ("int", "long") and (words[1:] or not is_adjective(words[0])):
            raise Unsayable  # the number may be only the index of what is asked about
        receiver, arguments = arguments[0], arguments[1:]
    given = inputs(voice, arguments, noun)
    if arguments and given is None:
        raise Unsayable
    if len(arguments) > 1 and words[-1] in _LIKENESS:
        given = noun(voice, arguments[0])
    tail = f" {'to' if words[-1] in _LIKENESS else 'for'} {given}" if given else ""
    if words[-1] in PREPOSITIONS and given:
        words, tail = words[:-1], f" {words[-1]} {given}"
    if has_a_subject and not words[0].endswith("ly") and (thing := as_noun(words[:-1])):
        subject = f"the {thing}"
        if not is_own(receiver):
            owner = noun(voice, receiver)
            subject = owner if owner.endswith(thing) else possessed(owner, thing)
        return Test(subject, "be", words[-1] + tail)
    if not words or isinstance(receiver, v.TypeName) or len(words) > _MAX_QUALITY_WORDS:
        raise Unsayable
    if words[1:] and is_verb(words[0]) and words[0] not in ALSO_NOUNS:
        raise Unsayable  # it is an option, as in `isBlockSemicolon`
    if is_adjective(words[-1]) or words[0] in PREPOSITIONS or words == ("null", "or", "empty"):
        return Test(noun(voice, receiver), "be", " ".join(words) + tail)
    most = 3 if isinstance(receiver, v.Parameter) else 2
    if (thing := as_noun(words)) is None or len(words) > most or is_plural(thing):
        raise Unsayable
    if arguments:
        raise Unsayable  # an argument could be what is asked about, as in `rules.isLogin(request)`
    is_countable = words[1:] or _NOUN_ENDING.search(thing)
    return Test(noun(voice, receiver), "be", (indefinite(thing) if is_countable else thing) + tail)
