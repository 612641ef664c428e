"""Noun phrases for values."""

import re

from hierarchynet.analysis import values as v
from hierarchynet.writing.composer.call_nouns import call_noun, possessed, unwrapped
from hierarchynet.writing.composer.clauses import Unsayable, attempt
from hierarchynet.writing.composer.english import (
    bare,
    indefinite,
    is_plural,
    length,
    listed,
    singular,
)
from hierarchynet.writing.composer.names import class_of, plain_noun, type_noun
from hierarchynet.writing.composer.voice import Voice

_NUMBER = re.compile(r"(-?\d[\d_]*(?:\.\d+)?)[LlFfDd]?")
_QUOTABLE = re.compile(r"(?!.*(?:/[*/]|\*/|  ))[\w$.,:;#?()\[\]<>=!&|^~+\-*/%'\" ]{1,40}", re.ASCII)
_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "divided by", "%": "modulo"}
_VAGUE_LOCALS = frozenset(
    "result ret res retval temporary out output value answer argument split".split()
)
_COLLECTION = re.compile(r"(?:List|Set|Map|Queue|Deque|Collection)$")
_MAX_SHORT_NAME = 4  # letters; a longer name says more than its type does
_RECAST = frozenset({"toArray", "toCharArray", "toList"})  # with the same elements
_MAX_BRIEF_WORDS, _MAX_INNER_WORDS, _MAX_WORDS = 3, 9, 14


def noun(voice: Voice, value: v.Value) -> str:
    """A value that is too much to spell out goes by the name of the local that held it."""
    if pronoun := voice.bound(value):
        return pronoun
    is_inner, local = voice.depth > 0, local_noun(voice, value)
    mentions = sum(voice.mentions.values())
    with voice.deeper():
        phrase = attempt(_spelled_out, voice, value)
    if phrase and sum(voice.mentions.values()) > mentions:
        return phrase  # a local's name would lose the loop's element
    most = _MAX_INNER_WORDS if is_inner else _MAX_WORDS
    if local and (voice.is_brief or (is_inner and isinstance(value, v.New))):
        most = _MAX_BRIEF_WORDS - isinstance(value, v.New)
    if phrase and length(phrase) <= most:
        return phrase
    if local:
        return voice.claim(local, value)
    raise Unsayable


def element_noun(voice: Voice, element: v.Value, collection: v.Value | None) -> str:
    """What one of a collection's elements is called, without an article."""
    name = element.name if isinstance(element, v.Element | v.Argument) else ""
    whole = attempt(noun, voice.afresh(), collection) if collection else None
    of_whole = singular(bare(whole)) if whole and _is_simple_plural(whole) else None
    return plain_noun(name, element.type) or of_whole or type_noun(element.type) or "element"


def among(voice: Voice, quantifier: str, element: v.Value, collection: v.Value | None) -> str:
    """Such as "each listener", "any of the given keys" or "the first row in the table"."""
    one = element_noun(voice, element, collection)
    if isinstance(collection, v.Call) and collection.name == "entrySet":
        return f"{quantifier} entry in {noun(voice, collection.receiver)}"
    while (
        isinstance(collection, v.Call) and collection.name in _RECAST and not collection.arguments
    ):
        collection = collection.receiver
    is_named = collection and not isinstance(collection, v.New)
    whole = attempt(noun, voice, collection) if collection and is_named else None
    if isinstance(collection, v.NamedConstant) and whole and not is_plural(whole):
        whole = f"`{collection.name}`"
    if whole is None:
        if one == "element":
            raise Unsayable
        return f"{quantifier} {one}"
    if not _is_simple_plural(whole):
        is_repeated = singular(bare(whole).split()[-1]) == one.split()[-1]
        if is_repeated and is_plural(whole):
            return f"{_PRONOUNS.get(quantifier, quantifier)} of {whole}"
        return f"{quantifier} {one} in {whole}"
    if whole.startswith("the given"):
        return f"{_PRONOUNS.get(quantifier, quantifier)} of {whole}"
    return f"{quantifier} {singular(bare(whole))}"


_PRONOUNS = {"no": "none", "every": "each", "some": "one"}


def quoted(code: str) -> str:
    if not _QUOTABLE.fullmatch(code):
        raise Unsayable
    return f"`{code}`"


def _is_simple_plural(phrase: str) -> bool:
    return bool(re.fullmatch(r"the(?: (?!of|for|in|from|by|to)\w+)+", phrase)) and is_plural(phrase)


def local_noun(voice: Voice, value: v.Value) -> str | None:
    if isinstance(value, v.Unknown | v.Varying | v.Element):
        name = value.name
    else:
        name = voice.method.findings.name_of(value)
    if name in voice.method.parameter_types and not isinstance(value, v.New):
        # A parameter that was assigned again is no longer what the caller gave.
        name = name if isinstance(value, v.Choice) else ""
    words = plain_noun(name, value.type)
    return f"the {words}" if words and words not in _VAGUE_LOCALS else None


def _spelled_out(voice: Voice, value: v.Value) -> str:
    match unwrapped(value):
        case v.Constant(text) if not voice.method.secrets.hides(text):
            return _literal(text)
        case v.Parameter(name):
            words = None if voice.quotes_parameters else voice.method.parameter_nouns.get(name)
            return f"the given {words}" if words else f"`{name}`"
        case v.This(is_super=False):
            return voice.method.this
        case v.NamedConstant() as constant:
            return _constant(voice, constant)
        case v.Field() as field:
            return _field(voice, field)
        case v.Item(array, v.Constant("0")):
            return f"the first element of {noun(voice, array)}"
        case v.Item(array, v.Parameter() | v.Field() as index):
            return f"the element of {noun(voice, array)} at {noun(voice, index)}"
        case v.Call() as call:
            return call_noun(voice, call, noun)
        case v.New() as new:
            return _new(voice, new)
        case v.Operation() as operation:
            return _operation(voice, operation)
        case v.Caught():
            return "the exception"
    raise Unsayable


def _literal(text: str) -> str:
    if number := _NUMBER.fullmatch(text):
        is_octal = re.match(r"-?0\d", text)
        return quoted(text) if is_octal else number[1].replace("_", "").removesuffix(".0")
    return "an empty string" if text == '""' else quoted(text.removesuffix(".class"))


def _constant(voice: Voice, constant: v.NamedConstant) -> str:
    if not constant.is_private:
        is_bound = constant.name in ("MAX_VALUE", "MIN_VALUE") and constant.owner
        return f"`{constant.owner}.{constant.name}`" if is_bound else f"`{constant.name}`"
    text = constant.literal.text if constant.literal else ""
    if not voice.method.secrets.hides(text, constant.name) and (literal := attempt(_literal, text)):
        return literal
    return f"the {words}" if (words := plain_noun(constant.name)) else f"`{constant.name}`"


def _field(voice: Voice, field: v.Field) -> str:
    words = plain_noun(field.name, field.type)
    if field.owner == v.TypeName("System") and field.name in ("out", "err"):
        return "standard output" if field.name == "out" else "standard error"
    is_foreign = (
        isinstance(field.owner, v.TypeName) and field.owner.name != voice.method.member.owner
    )
    if is_foreign and field.name.islower():  # most often an enum's constant
        return f"`{field.name}`"
    if isinstance(field.owner, v.This | v.TypeName):
        is_unnamed = field.type.endswith("]") or len(field.name) > _MAX_SHORT_NAME
        words = words or (None if is_unnamed else type_noun(field.type))
        return voice.claim(f"the {words}", field.name) if words else f"`{field.name}`"
    if words:
        return possessed(noun(voice, field.owner), words)
    if isinstance(field.owner, v.Parameter):
        return f"`{field.owner.name}.{field.name}`"
    raise Unsayable


def _new(voice: Voice, new: v.New) -> str:
    name = class_of(new.name)
    if new.name.endswith("[]"):
        if new.items:
            return f"an array of {listed(noun(voice, item) for item in new.items)}"
        is_empty = new.items == () or new.arguments == (v.Constant("0"),)
        return "an empty array" if is_empty else f"a new {type_noun(new.name)}"
    if collection := _COLLECTION.search(name):
        sources = [each for each in new.arguments if isinstance(each, v.Field | v.Parameter)]
        if len(new.arguments) == 1 and sources and _COLLECTION.search(class_of(sources[0].type)):
            return f"a copy of {noun(voice, sources[0])}"
        if name.startswith(("Array", "Hash", "Linked", "Concurrent", "Tree", "CopyOn")):
            return f"a new {collection[0].lower()}"
    words = type_noun(name)
    made = (
        f"a new {words}"
        if words and length(words) <= 3 and not is_plural(words)
        else f"a new `{name}`"
    )
    inputs = [each for each in new.arguments if not isinstance(each, v.Constant)]
    if voice.is_brief or voice.depth > 1 or not 0 < len(inputs) <= 3:
        return made
    phrases = [attempt(noun, voice, each) for each in inputs]
    if not all(phrases) or any(each and each.startswith("a new") for each in phrases):
        return made
    return f"{made} {'for' if len(inputs) == 1 else 'with'} {listed(map(str, phrases))}"


def _operation(voice: Voice, operation: v.Operation) -> str:
    operands, operator = operation.operands, operation.operator
    if operator == "concat":
        return joined(voice, operands)
    if operator not in _OPERATORS or len(operands) > 3:
        raise Unsayable
    # Words have no brackets, so only sums and differences may chain, and only to the left.
    for index, each in enumerate(map(unwrapped, operands)):
        if not isinstance(each, v.Operation):
            continue
        is_signed = len(operands) == 1 or len(each.operands) == 1
        if index or is_signed or not {operator, each.operator} <= {"+", "-"}:
            raise Unsayable
    phrases = [noun(voice, each) for each in operands]
    if len(phrases) == 1:
        return f"the negation of {phrases[0]}" if operator == "-" else phrases[0]
    if len(set(phrases)) < len(phrases):
        raise Unsayable
    return f" {_OPERATORS[operator]} ".join(phrases)


def joined(voice: Voice, pieces: tuple[v.Value, ...]) -> str:
    """The string that these make, one after another."""
    if len(pieces) == 2 and (both := attempt(lambda: [noun(voice, each) for each in pieces])):
        if both[0].startswith('`"') and not both[1].startswith('`"'):
            return f"{both[1]} prefixed with {both[0]}"
        return " followed by ".join(both)
    variables = [noun(voice, each) for each in pieces if not isinstance(each, v.Constant)]
    if not 0 < len(set(variables)) <= 4:
        raise Unsayable
    return f"{indefinite('string')} with {listed(variables)}"
