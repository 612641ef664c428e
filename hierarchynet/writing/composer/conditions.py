"""Clauses for conditions, with their sign."""

import re
from itertools import groupby

from hierarchynet.analysis import values as v
from hierarchynet.analysis.java_types import FLOATS, UNBOXED
from hierarchynet.analysis.logic import conjuncts, disjuncts, negate
from hierarchynet.writing.composer.call_nouns import is_own, unwrapped
from hierarchynet.writing.composer.clauses import Unsayable, attempt
from hierarchynet.writing.composer.deeds import call_deed
from hierarchynet.writing.composer.english import (
    bare,
    indefinite,
    listed,
)
from hierarchynet.writing.composer.names import class_of, is_verb, words_of
from hierarchynet.writing.composer.nouns import among, noun
from hierarchynet.writing.composer.questions import Test, call_test, emptiness, flag_test
from hierarchynet.writing.composer.voice import Voice

_MAX_TESTS = 6
_KIND_FOR = re.compile(r"an? [\w ]+ for ")
# None of these is true of NaN, as "not positive" would be.
_SIGNS = {"<": "negative", ">": "positive", "<=": "zero or negative", ">=": "zero or positive"}
_OTHER_SIGNS = {_SIGNS["<="]: "positive", _SIGNS[">="]: "negative"}
_RELATIONS = {"<": "less than", ">": "greater than", "<=": "at most", ">=": "at least"}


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
    """Whether it is a check for presence that another test of the same value implies."""
    match test:
        case v.Call(container, "containsKey", key, moment):
            found = v.Call(container, "get", key, moment)
            return v.Not(v.Comparison(found, "==", v.NULL)) in tests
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
    if joint == "and" and others and all(t.verb == "be" and not t.holds for t in tests):
        return first._replace(rest=listed((each.rest for each in tests), "or")).predicate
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
            test = call_test(voice, positive, is_shared)
            if test.verb == "be" and positive.arguments and _KIND_FOR.match(test.rest):
                raise Unsayable  # it is the argument that is of that kind, or the receiver
            if test.verb == "succeed" and positive.name.endswith(("Boolean", "Flag")):
                raise Unsayable  # it gives a value, not a success
        case v.Field(owner, name) if is_own(owner) and _is_a_command(name):
            test = Test(f"`{name}`", "be", "set")
        case v.Field(owner, name):
            test = flag_test(voice, owner, name)
        case v.Parameter(name):
            test = Test(f"`{name}`", "be", "`true`" if holds else "`false`", holds)
        case _:
            raise Unsayable
    if (
        re.search(r"(?:^| of )a new ", test.subject)
        or test.subject == test.rest
        or test.rest.endswith(f" {test.subject}")
    ):
        raise Unsayable
    test = test._replace(holds=test.holds == holds)
    if isinstance(positive, v.Comparison) and not test.holds and test.rest in _OTHER_SIGNS:
        if UNBOXED.get(positive.left.type, positive.left.type) not in FLOATS:
            return test._replace(rest=f"{_RELATIONS[positive.relation]} 0")
        return test._replace(rest=f"{_OTHER_SIGNS[test.rest]} or NaN", holds=True)
    if test.verb == "succeed" and not test.holds:
        return test._replace(verb="fail", holds=True)
    return test


def _is_a_command(name: str) -> bool:
    """As `useNative` is, whose first word is no subject."""
    words = words_of(name)
    return len(words) > 1 and (words[0] == "use" or is_verb(words[0]))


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
    if re.search(r"\b(?:of|for|from) (?:no|none|every) ", f"{test.subject} {test.rest}"):
        raise Unsayable  # as in "the name of no book equals"
    return test


def _comparison(voice: Voice, comparison: v.Comparison, is_shared: bool) -> Test:
    left, relation, right = unwrapped(comparison.left), comparison.relation, comparison.right
    if right == v.NULL:
        return _absence(voice, left, is_shared)
    bound = f"{relation} {right.text}" if isinstance(right, v.Constant) else ""
    match left:
        case v.Call(whole, "size" | "length", ()) | v.Field(whole, "length"):
            if bound in ("== 0", "<= 0", "< 1", "> 0", ">= 1"):
                empty = emptiness(voice, whole, is_shared)
                return empty._replace(holds=empty.holds != (bound[0] == ">"))
        case v.Call(whole, "indexOf", (part,)) if bound in ("== -1", "< 0", ">= 0", "> -1"):
            return Test(noun(voice, whole), "contain", noun(voice, part), bound[0] == ">")
        case v.Call(first, "compareTo", (second,)) if bound.endswith(" 0"):
            return _comparison(voice, v.Comparison(first, relation, second), is_shared)
        case v.Operation("&", (bits, v.NamedConstant() as flag)) if bound == "== 0":
            return Test(noun(voice, bits), "have", f"{noun(voice, flag)} set", False)
    if isinstance(left, v.Operation) and isinstance(unwrapped(right), v.Operation):
        raise Unsayable  # words lose the casts and the overflow that such a test may be about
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


def _failure(voice: Voice, fails: v.Fails) -> Test:
    calls = [each for each in fails.calls if isinstance(each, v.Call)]
    is_one_call = len(fails.calls) == len(calls) == 1 and (takes_all(fails) or fails.types[1:])
    if is_one_call and (deed := attempt(call_deed, voice, calls[0])):
        return Test(deed.gerund, "fail", "")
    if takes_all(fails):
        return Test("an exception", "occur", "")
    return Test(
        indefinite(listed((f"`{class_of(each)}`" for each in fails.types), "or")), "occur", ""
    )


def takes_all(fails: v.Fails) -> bool:
    return bool({"Exception", "Throwable"}.intersection(fails.types))
