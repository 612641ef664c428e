"""Clauses for conditions, with their sign."""

import re
from itertools import groupby
from typing import NamedTuple

from hierarchynet.analysis import values as v
from hierarchynet.analysis.logic import conjuncts, disjuncts, negate
from hierarchynet.text.verbs import third_person
from hierarchynet.writing.composer.call_nouns import inputs, is_own, possessed, unwrapped
from hierarchynet.writing.composer.clauses import Unsayable, attempt
from hierarchynet.writing.composer.deeds import call_deed
from hierarchynet.writing.composer.english import (
    PREPOSITIONS,
    bare,
    indefinite,
    is_adjective,
    is_plural,
    listed,
    singular,
)
from hierarchynet.writing.composer.names import as_noun, class_of, words_of
from hierarchynet.writing.composer.nouns import among, noun
from hierarchynet.writing.composer.voice import Voice

_MAX_TESTS = 6
# None of these is true of NaN, as "not positive" would be.
_SIGNS = {"<": "negative", ">": "positive", "<=": "zero or negative", ">=": "zero or positive"}
_RELATIONS = {"<": "less than", ">": "greater than", "<=": "at most", ">=": "at least"}
_NOUN_ENDING = re.compile(r"(?:er|or|ion|ment|ity|ory|ix|ay|file|node|link|list|map|type|class)$")
_LIKENESS = frozenset({"equal", "equivalent", "identical", "similar"})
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
        elif self.verb in ("can", "should"):
            verb = self.verb if self.holds else f"{self.verb} not".replace("can not", "cannot")
        elif not self.holds:
            verb = f"{'do' if many else 'does'} not {self.verb}"
        else:
            verb = self.verb if many else "has" if self.verb == "have" else third_person(self.verb)
        return f"{verb} {self.rest}".strip()


def clause(voice: Voice, condition: v.Value, opening: str = "if") -> str:
    """What follows `opening`, which is said again between cases that could be misread."""
    with voice.deeper():
        cases = _cases(voice, condition)
    if sum(map(len, cases)) > _MAX_TESTS:
        raise Unsayable
    alone = [case[0] for case in cases if len(case) == 1]
    phrases = _merged(alone, "or") + [
        " and ".join(_merged(case, "and")) for case in cases if len(case) > 1
    ]
    if len(phrases) == 1 or not any(re.search(" or | and ", each) for each in phrases):
        return ", ".join(phrases[:-1]) + " or " + phrases[-1] if phrases[1:] else phrases[0]
    return f", or {opening} ".join(phrases)


def relative(voice: Voice, element: v.Value, condition: v.Value, many: bool = False) -> str:
    """Picks elements out: "that is open", "whose name is empty" or "for which the cache has it"."""
    pronoun, own = ("they", "their") if many else ("it", "its")
    with voice.calling(element, pronoun, pronoun):
        text = clause(voice, condition)
        if not voice.mentions[element]:
            raise Unsayable
    first, rest = text.split(" ", 1)
    if many and re.search(r"(?<!and)(?<!or) they\b", text):
        raise Unsayable
    return {pronoun: f"that {rest}", own: f"whose {rest}"}.get(first, f"where {text}")


def _cases(voice: Voice, condition: v.Value) -> list[list[Test]]:
    """The condition holds if all the tests of any one case do."""
    options = disjuncts(condition)
    if len(options) > _MAX_TESTS:
        raise Unsayable
    cases = []
    for option in options:
        parts = conjuncts(option)
        if not 0 < len(parts) <= _MAX_TESTS:
            raise Unsayable
        kept = [each for each in parts if not _only_guards(each, parts)]
        is_shared = len(options) > 1
        cases.append([_test_or_choice(voice, each, is_shared) for each in kept])
    return cases


def _test_or_choice(voice: Voice, condition: v.Value, is_shared: bool) -> Test:
    """Among "and"s, an "or" can be said only of one subject."""
    if not isinstance(condition, v.Or):
        return _test(voice, condition, is_shared)
    tests = [_test(voice, each, True) for each in condition.operands]
    if len({each[:2] for each in tests}) > 1 or not all(each.holds for each in tests):
        raise Unsayable
    return tests[0]._replace(rest="either " + listed((each.rest for each in tests), "or"))


def _only_guards(test: v.Value, tests: tuple[v.Value, ...]) -> bool:
    """Whether it is a null check that another test of the same value implies."""
    match test:
        case v.Not(v.Comparison(checked, "==", v.NULL)):
            return any(
                part.parts[:1] == (checked,) and isinstance(part, v.Call | v.Field | v.InstanceOf)
                for other in tests
                if other != test
                for part in v.walk(other)
            )
    return False


def _merged(tests: list[Test], joint: str) -> list[str]:
    """Says a subject or a predicate once: "`a` or `b` is `null` or empty"."""
    predicates: dict[str, list[Test]] = {}
    for test in tests:
        predicates.setdefault(test.subject, []).append(test)
    if len(set(tests)) < len(tests) or len({test[:3] for test in tests}) < len(tests):
        raise Unsayable  # two different tests would read alike
    said = {subject: _predicates(own, joint) for subject, own in predicates.items()}
    phrases = []
    for predicate, subjects in groupby(said, said.__getitem__):
        if joint == "or":
            phrases.append(f"{listed(subjects, joint)} {predicate}")
        else:
            phrases += [f"{subject} {predicate}" for subject in subjects]
    return phrases


def _predicates(tests: list[Test], joint: str) -> str:
    first, *others = tests
    if first.subject == "there" and len({each.holds for each in tests}) == 1:
        things = (each.predicate.split(" ", 1)[1] for each in others)
        return f" {joint} ".join((first.predicate, *things))
    if first.subject == "there":
        return f" {joint} there ".join(each.predicate for each in tests)
    if joint == "and" and len(tests) == 2 and all(t.verb == "be" and not t.holds for t in tests):
        return first._replace(
            rest=f"neither {first.rest} nor {others[0].rest}", holds=True
        ).predicate
    # "not a or b" could be read as "neither", so after a negation the verb is said again.
    if all(each.verb == first.verb and each.holds for each in tests):
        return first._replace(rest=listed((each.rest for each in tests), joint)).predicate
    return f" {joint} ".join(each.predicate for each in (first, *others))


def _test(voice: Voice, condition: v.Value, is_shared: bool = False) -> Test:
    holds = not isinstance(condition, v.Not)
    positive = unwrapped(condition.operand if isinstance(condition, v.Not) else condition)
    match positive:
        case v.Some(loop, inner):
            return _quantified(voice, v.Element(loop), loop.over, inner, holds)
        case v.Call(source, "anyMatch" | "allMatch" | "noneMatch" as name, (function,)):
            element, inner = applied(function)
            inner = negate(inner) if name == "allMatch" else inner
            if not isinstance(source, v.Call) or source.name != "stream":
                raise Unsayable
            over = source.arguments[0] if source.arguments else source.receiver
            return _quantified(voice, element, over, inner, holds == (name == "anyMatch"))
        case v.Comparison():
            test = _comparison(voice, positive, is_shared)
        case v.InstanceOf(operand, name):
            test = Test(noun(voice, operand), "be", indefinite(f"`{class_of(name)}`"))
        case v.Fails():
            test = _failure(voice, positive)
        case v.Call():
            test = _asked(voice, positive, is_shared)
        case v.Field(owner, name):
            test = _flag(voice, owner, name)
        case v.Parameter(name):
            test = Test(f"`{name}`", "be", "`true`" if holds else "`false`", holds)
        case _:
            raise Unsayable
    if (
        test.subject.startswith("a new")
        or test.subject == test.rest
        or test.rest.endswith(f" {test.subject}")
    ):
        raise Unsayable
    test = test._replace(holds=test.holds == holds)
    if test.verb == "succeed" and not test.holds:
        return test._replace(verb="fail", holds=True)
    return test


def applied(function: v.Value, element: v.Value | None = None) -> tuple[v.Value, v.Value]:
    """The argument of a lambda or method reference, and its result in terms of that."""
    element = element or v.Argument("")
    match function:
        case v.Lambda((name,), result) if result:
            return v.Argument(name), result
        case v.MethodReference(v.TypeName(name), "new"):
            return element, v.New(name, (element,), 0)
        case v.MethodReference(v.TypeName("Objects"), "nonNull"):
            return element, v.Not(v.Comparison(element, "==", v.NULL))
        case v.MethodReference(v.TypeName(), name) if re.match("get|is|to[A-Z]|trim", name):
            return element, v.Call(element, name)
        case v.MethodReference(owner, name) if not isinstance(owner, v.TypeName):
            return element, v.Call(owner, name, (element,))
    raise Unsayable


def as_named(element: v.Value, within: v.Value) -> v.Value:
    """The element as the code has it, with its variable's name and type."""
    return next((part for part in v.walk(within) if part == element), element)


def _quantified(
    voice: Voice, element: v.Value, over: v.Value | None, condition: v.Value, holds: bool
) -> Test:
    quantifier = "any" if holds else "no"
    if isinstance(condition, v.Not):
        quantifier, condition = ("some", condition) if holds else ("every", condition.operand)
    element = as_named(element, condition)
    with voice.calling(element, among(voice, quantifier, element, over)), voice.deeper():
        cases = _cases(voice, condition)
        mentions = voice.mentions[element]
    if mentions != 1 or [len(case) for case in cases] != [1]:
        raise Unsayable
    test = cases[0][0]
    if not test.holds and quantifier != "some":
        raise Unsayable  # "does not have any" would turn the meaning round
    return test


def _comparison(voice: Voice, comparison: v.Comparison, is_shared: bool) -> Test:
    left, relation, right = unwrapped(comparison.left), comparison.relation, comparison.right
    if right == v.NULL:
        return _absence(voice, left, is_shared)
    bound = f"{relation} {right.text}" if isinstance(right, v.Constant) else ""
    match left:
        case v.Call(whole, "size" | "length", ()) | v.Field(whole, "length"):
            if bound in ("== 0", "<= 0", "< 1", "> 0", ">= 1"):
                empty = _emptiness(voice, whole, is_shared)
                return empty._replace(holds=empty.holds != (bound[0] == ">"))
        case v.Call(whole, "indexOf", (part,)) if bound in ("== -1", "< 0", ">= 0", "> -1"):
            return Test(noun(voice, whole), "contain", noun(voice, part), bound[0] == ">")
        case v.Call(first, "compareTo", (second,)) if bound.endswith(" 0"):
            return _comparison(voice, v.Comparison(first, relation, second), is_shared)
        case v.Operation("&", (bits, v.NamedConstant() as flag)) if bound == "== 0":
            return Test(noun(voice, bits), "have", f"{noun(voice, flag)} set", False)
    subject, other = noun(voice, left), noun(voice, right)
    if subject == other:
        raise Unsayable
    if relation == "==":
        is_constant = isinstance(right, v.Constant | v.NamedConstant)
        return Test(subject, "be", other if is_constant else f"the same as {other}")
    return Test(
        subject, "be", _SIGNS[relation] if other == "0" else f"{_RELATIONS[relation]} {other}"
    )


def _absence(voice: Voice, value: v.Value, is_shared: bool) -> Test:
    subject = noun(voice, value)
    is_simple = re.fullmatch(r"the (?!given|result)[^']*", subject) and " of " not in subject
    if is_simple and not is_shared and not isinstance(value, v.Item):
        return Test("there", "be", bare(subject), False)
    return Test(subject, "be", "`null`")


def _emptiness(voice: Voice, whole: v.Value, is_shared: bool) -> Test:
    subject = noun(voice, whole)
    if not is_shared and is_plural(subject) and re.fullmatch(r"the (?!given)[\w ]+", subject):
        return Test("there", "be", bare(subject), False)
    return Test(subject, "be", "empty")


def _failure(voice: Voice, fails: v.Fails) -> Test:
    calls = [each for each in fails.calls if isinstance(each, v.Call)]
    if len(fails.calls) == 1 and calls and (deed := attempt(call_deed, voice, calls[0])):
        if takes_all(fails) or len(fails.types) > 1:
            return Test(deed.gerund, "fail", "")
    if takes_all(fails):
        return Test("an exception", "occur", "")
    return Test(
        indefinite(listed((f"`{class_of(each)}`" for each in fails.types), "or")), "occur", ""
    )


def takes_all(fails: v.Fails) -> bool:
    return bool({"Exception", "Throwable"}.intersection(fails.types))


def _flag(voice: Voice, owner: v.Value, name: str) -> Test:
    words = words_of(name)
    if words[:1] in (("is",), ("has",), ("can",), ("should",)):
        return _asked(voice, v.Call(owner, name))
    if words and is_adjective(words[-1]) and (test := attempt(_quality, voice, owner, words, ())):
        return test
    if not is_own(owner):
        raise Unsayable
    return Test(f"`{name}`", "be", "set")


def _asked(voice: Voice, call: v.Call, is_shared: bool = True) -> Test:
    receiver, arguments = call.receiver, call.arguments
    is_static = "static" in voice.method.member.modifiers and receiver == v.THIS
    if (is_static or isinstance(receiver, v.TypeName)) and arguments:
        # A helper asks about its first argument.
        receiver, arguments = arguments[0], arguments[1:]
    match call.name, arguments:
        case "getBoolean", () if call.receiver == v.TypeName("Boolean"):
            return Test(
                noun(voice, v.Call(v.TypeName("System"), "getProperty", (receiver,))),
                "be",
                "`true`",
            )
        case "isEmpty", ():
            return _emptiness(voice, receiver, is_shared)
        case "equals" | "equalsIgnoreCase", (other,):
            if isinstance(receiver, v.Constant | v.NamedConstant | v.Parameter) and not isinstance(
                other, v.Constant | v.NamedConstant | v.Parameter
            ):
                receiver, other = other, receiver
            case = ", ignoring case" if call.name != "equals" else ""
            return Test(noun(voice, receiver), "equal", noun(voice, other) + case)
        case "containsKey", (key,):
            return Test(noun(voice, receiver), "have", f"an entry for {noun(voice, key)}")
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
    if first in ("can", "should") and rest and len(rest) <= 2:
        action = f"{rest[0]} the {rest[1]}" if rest[1:] else rest[0]
        given = None if rest[1:] else given
        return Test(noun(voice, receiver), first, f"{action} {given or ''}".strip())
    if first == "has" or first in _STATES:
        if rest and len(arguments) > 1:
            raise Unsayable
        if isinstance(receiver, v.TypeName) and first == "has":
            return Test("there", "be", bare(_object(tuple(rest), given)))
        verb = "have" if first == "has" else singular(first)
        return Test(noun(voice, receiver), verb, _object(tuple(rest), given))
    if call.is_query:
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
    if is_own(receiver) and arguments and words[-1] not in PREPOSITIONS:
        receiver, arguments = arguments[0], arguments[1:]
    given = inputs(voice, arguments, noun)
    if arguments and given is None:
        raise Unsayable
    if len(arguments) > 1 and words[-1] in _LIKENESS:
        given = noun(voice, arguments[0])
    tail = f" {'to' if words[-1] in _LIKENESS else 'for'} {given}" if given else ""
    if words[-1] in PREPOSITIONS and given:
        words, tail = words[:-1], f" {words[-1]} {given}"
    if len(words) > 1 and is_adjective(words[-1]) and (thing := as_noun(words[:-1])):
        if not is_adjective(words[0]) and not words[0].endswith("ly"):
            owner = None if is_own(receiver) else noun(voice, receiver)
            is_owner = owner and owner.endswith(thing)
            subject = (
                owner
                if owner and is_owner
                else possessed(owner, thing)
                if owner
                else f"the {thing}"
            )
            return Test(subject, "be", words[-1] + tail)
    if not words or isinstance(receiver, v.TypeName):
        raise Unsayable
    if is_adjective(words[-1]) or words[0] in PREPOSITIONS or words == ("null", "or", "empty"):
        return Test(noun(voice, receiver), "be", " ".join(words) + tail)
    if (thing := as_noun(words)) is None:
        raise Unsayable
    is_countable = words[1:] or _NOUN_ENDING.search(thing)
    return Test(noun(voice, receiver), "be", (indefinite(thing) if is_countable else thing) + tail)
