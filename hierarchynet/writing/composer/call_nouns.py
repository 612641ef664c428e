"""Noun phrases for the results of calls. A method's name is taken at its word."""

import re
from collections.abc import Callable, Sequence

from hierarchynet.analysis import values as v
from hierarchynet.writing.composer.clauses import Unsayable, attempt
from hierarchynet.writing.composer.english import (
    PREPOSITIONS,
    bare,
    gerund,
    indefinite,
    is_plural,
    length,
    listed,
    participle,
    singular,
)
from hierarchynet.writing.composer.names import (
    as_noun,
    class_of,
    is_conventional,
    is_cryptic,
    is_verb,
    noun_of,
    type_noun,
    verb_of,
    words_of,
)
from hierarchynet.writing.composer.voice import Voice

Noun = Callable[[Voice, v.Value], str]

# By name and number of arguments. `{r}` is the receiver, and the numbers are the arguments.
_LIBRARY = {
    ("abs", 1): "the absolute value of {0}",
    ("charAt", 1): "the character at {0} in {r}",
    ("clone", 0): "a copy of {r}",
    ("copy", 0): "a copy of {r}",
    ("copyOf", 1): "a copy of {0}",
    ("copyOf", 2): "a copy of {0}",
    ("copyOfRange", 3): "a copy of part of {0}",
    ("currentThread", 0): "the current thread",
    ("currentTimeMillis", 0): "the current time in milliseconds",
    ("empty", 0): "an empty result",
    ("emptyList", 0): "an empty list",
    ("emptyMap", 0): "an empty map",
    ("emptySet", 0): "an empty set",
    ("entrySet", 0): "the entries of {r}",
    ("floor", 1): "{0}, rounded down",
    ("ceil", 1): "{0}, rounded up",
    ("getClass", 0): "the class of {r}",
    ("getOrDefault", 2): "the entry for {0} in {r}, or else {1}",
    ("hashCode", 0): "the hash code of {r}",
    ("indexOf", 1): "the index of {0} in {r}",
    ("iterator", 0): "an iterator over {r}",
    ("keySet", 0): "the keys of {r}",
    ("lastIndexOf", 1): "the last index of {0} in {r}",
    ("length", 0): "the length of {r}",
    ("max", 2): "the greater of {0} and {1}",
    ("min", 2): "the lesser of {0} and {1}",
    ("nanoTime", 0): "the current time in nanoseconds",
    ("next", 0): "the next element of {r}",
    ("now", 0): "the current time",
    ("orElse", 1): "{r}, or else {0}",
    ("peek", 0): "the head of {r}",
    ("pow", 2): "{0} to the power of {1}",
    ("replace", 2): "{r} with {0} replaced by {1}",
    ("round", 1): "{0}, rounded",
    ("singleton", 1): "a set of only {0}",
    ("singletonList", 1): "a list of only {0}",
    ("split", 1): "{r} split at {0}",
    ("sqrt", 1): "the square root of {0}",
    ("substring", 1): "part of {r}",
    ("substring", 2): "part of {r}",
    ("toArray", 0): "{r} as an array",
    ("toArray", 1): "{r} as an array",
    ("toLowerCase", 0): "{r} in lower case",
    ("toLowerCase", 1): "{r} in lower case",
    ("toUpperCase", 0): "{r} in upper case",
    ("toUpperCase", 1): "{r} in upper case",
    ("trim", 0): "{r} without surrounding whitespace",
    **{
        (f"unmodifiable{kind}", 1): "an unmodifiable view of {0}"
        for kind in ("Collection", "List", "Map", "Set", "SortedMap", "SortedSet")
    },
}
_UNBOXING = re.compile(r"(?:int|long|double|float|boolean|short|byte)Value|get|stream")
_HOLDING = re.compile("Atomic|Holder|Optional|Property|Reference|ThreadLocal")
_SUPPLYING = re.compile("Supplier|Future|Provider")
_TALLY = re.compile(r"\w*Map<[^,]*, ?(?:Integer|Long|Double)>")
_CONTAINER = re.compile(r"`|\b(?:by|cache|given|index|map|per|registry|store|table|to)\b")
_WRAPPING = frozenset("asList checkNotNull ofNullable requireNonNull".split())
_BOXES = frozenset("Boolean Double Float Integer Long Optional".split())
_MAKING = frozenset("build construct create generate make new".split())
_FINDING = frozenset(
    "calculate compute determine ensure find get look obtain peek query require retrieve".split()
)
ALSO_NOUNS = frozenset(
    """cache call commit connect count display end filter format
    hash index link list lock log map mask match prefix
    process queue record reply request retry sample scale search sign sort start sync update
    write""".split()
)
_TAKING = frozenset("decode derive deserialize extract fetch load parse read resolve".split())
_CHANGING = frozenset(
    """compile decode decrypt deserialize encode encrypt escape format normalize parse resolve
    reverse serialize sort unescape""".split()
)
_OF_TEXT = frozenset("replace split substring toLowerCase toUpperCase trim".split())
# Before an argument these are verbs, though a variable's name may open with one.
_ACTING = re.compile(
    r"\w{2,}(?:al|an|ar|er|et|im|it|on|or)ise|\w+yse|borrow|dequote|indent|intern|pad|quote|share"
    r"|shorten|unquote|widen"
)
_FUNCTION = re.compile(r"(?:Comparator|Consumer|Function|Predicate|Supplier)$")
_LINKS = frozenset("at by for from".split())
_MAX_ARGUMENTS = 3


def unwrapped(value: v.Value) -> v.Value:
    """Looks through boxing and the like, which prose does not mention."""
    while True:
        match value:
            case v.Cast("long" | "double" | "float", inner):
                value = inner
            case v.Cast(_, v.Call() | v.Field() as inner):
                value = inner
            case v.Call(v.This() | v.TypeName(), name, (inner, *_)) if name in _WRAPPING:
                if name == "asList" and len(value.arguments) > 1:
                    return value
                value = inner
            case v.Call(v.TypeName(box), "valueOf" | "of", (inner,)) if box in _BOXES:
                if box != "Optional" and _may_be_text(inner):
                    return value
                value = inner
            case v.Call(v.This() | v.TypeName()):
                return value
            case v.Call(source, "get", ()) if source.type and not _HOLDING.search(source.type):
                return value
            case v.Call(inner, name, ()) if _UNBOXING.fullmatch(name) and not isinstance(
                inner, v.New
            ):
                value = inner
            case _:
                return value


def _may_be_text(value: v.Value) -> bool:
    return value.type == "String" or (isinstance(value, v.Call) and not value.type)


def possessed(owner: str, thing: str) -> str:
    """Gives "the user's name", or where that would be clumsy, "the name of the first user"."""
    if owner in ("it", "they"):
        return f"{'its' if owner == 'it' else 'their'} {thing}"
    if bare(owner) == thing:
        raise Unsayable
    is_short = re.fullmatch(
        r"(?:the given|the|this|each|any|every|no) \w*[^s\W](?: \w*[^s\W])?", owner
    )
    if " of " in thing:
        return f"the {thing} in {owner}"
    return f"{owner}'s {thing}" if is_short else f"the {thing} of {owner}"


def is_own(receiver: v.Value) -> bool:
    """Whether a call's receiver is nothing that prose would name."""
    is_acronym = isinstance(receiver, v.NamedConstant) and len(receiver.name) < 3  # a type, surely
    return isinstance(receiver, v.This | v.TypeName) or is_acronym


def inputs(voice: Voice, arguments: Sequence[v.Value], noun: Noun) -> str | None:
    """Lists the arguments, if they are few and all have words. Bare numbers say nothing."""
    telling = [each for each in arguments if not _is_mute(each)]
    if not 0 < len(telling) <= _MAX_ARGUMENTS:
        return None
    return attempt(lambda: listed([noun(voice, each) for each in telling]))


def call_noun(voice: Voice, call: v.Call, noun: Noun) -> str:
    receiver, arguments = call.receiver, call.arguments
    if call.name == "getOrDefault" and arguments[1:] == (v.Constant("0"),) and voice.depth > 1:
        return entry_noun(voice, receiver, arguments[0], noun)
    if call.name in _OF_TEXT and is_own(receiver):
        raise Unsayable  # it is not the method of `String`
    if pattern := _LIBRARY.get((call.name, len(arguments))):
        if "," in pattern and voice.depth > 1:
            raise Unsayable
        said = [
            noun(voice, each) if f"{{{i}}}" in pattern else "" for i, each in enumerate(arguments)
        ]
        return pattern.format(*said, r=noun(voice, receiver) if "{r}" in pattern else "")
    match call:
        case v.Call(_, "size", ()):
            whole = noun(voice, receiver)
            is_counted = is_plural(whole) and re.fullmatch(r"the [\w ]+", whole)
            return f"the number of {whole[4:]}" if is_counted else f"the size of {whole}"
        case v.Call(v.This() | v.TypeName(), "asList", (_, _, *_)):
            return f"a list of {listed(noun(voice, each) for each in arguments)}"
        case v.Call(v.This(), "valueOf", (name,)):
            return f"the `{voice.method.member.owner}` for {noun(voice, name)}"
        case v.Call(v.TypeName(name), "values", ()):
            return f"the `{name}` constants"
        case v.Call(v.TypeName("System"), "getProperty" | "getenv" as source, (key,)):
            kind = "system property" if source == "getProperty" else "environment variable"
            return (
                f"the {kind} {noun(voice, key).removeprefix('the ')}"
                if isinstance(key, v.Constant | v.NamedConstant)
                else f"the {kind} named by {noun(voice, key)}"
            )
        case v.Call(_, "get", ()) if _SUPPLYING.search(receiver.type):
            return f"the result of {noun(voice, receiver)}"
        case v.Call(_, "values", ()) if not is_own(receiver):
            whole = noun(voice, receiver)
            return whole if is_plural(whole) else f"the values of {whole}"
        case v.Call(_, "get", (key,)) if not is_own(receiver):
            return entry_noun(voice, receiver, key, noun)
        case v.Call(v.TypeName("String"), "format", (_, *rest)):
            values = [noun(voice, each) for each in rest if not isinstance(each, v.Constant)]
            if values:
                return f"a string formatted from {listed(values)}"
            raise Unsayable
        case v.Call(v.TypeName("String"), "valueOf", (inner,)) | v.Call(inner, "toString", ()):
            if isinstance(inner, v.New):
                raise Unsayable
            return f"{noun(voice, inner)} as a string"
        case v.Call(v.TypeName(name), "getInstance" | "valueOf" | "of" | "from" | "newInstance"):
            kind = type_noun(name) or f"`{name}`"
            if not arguments:
                return f"an empty {kind}" if call.name == "of" else f"the {kind}"
            if any(isinstance(each, v.New) for each in arguments):
                raise Unsayable
            return f"the {kind} for {listed([noun(voice, each) for each in arguments])}"
    return attempt(_by_its_name, voice, call, noun) or _as_written(voice, call, noun)


def _as_written(voice: Voice, call: v.Call, noun: Noun) -> str:
    """A helper's call with one string, which tells where the value comes from."""
    match call:
        case v.Call(v.This() | v.TypeName(), name, (v.Constant(text) as given,)) if text[:-2]:
            if text.startswith('"'):
                return f"the result of `{name}({noun(voice, given).strip('`')})`"
    raise Unsayable


def _is_mute(argument: v.Value) -> bool:
    return isinstance(argument, v.Constant) and not argument.text.endswith(('"', "class"))


def entry_noun(voice: Voice, container: v.Value, key: v.Value, noun: Noun) -> str:
    whole, key_words = noun(voice, container), noun(voice, key)
    if _TALLY.fullmatch(container.type) and not _CONTAINER.search(whole) and not is_plural(whole):
        return f"{whole} for {key_words}"
    if key == v.Constant("0"):
        return f"the first element of {whole}"
    is_index = key.type == "int" and key_words.endswith(("index", "position", "`"))
    holds_one = container.type.count("<") < 2 and "[" not in container.type
    if holds_one and is_plural(whole) and re.fullmatch(r"the(?: (?!given|by|to|of)\w+)+", whole):
        return f"{singular(whole)} {'at' if is_index else 'for'} {key_words}"
    return f"the {'element at' if is_index else 'entry for'} {key_words} in {whole}"


def _by_its_name(voice: Voice, call: v.Call, noun: Noun) -> str:
    words = words_of(call.name)
    verb, _, rest = verb_of(call.name) or ("", "", words)
    if (
        not words
        or not is_conventional(call.name)
        or (words[0][-1].isdigit() and is_verb(words[0].rstrip("0123456789")))
        or words[0].endswith("ly")
        or words[0] in ("is", "has", "can", "with")
        or call.name in ("this", "super")
    ):
        raise Unsayable
    if words[0] in ("to", "as"):
        return _converted(voice, call, words[1:], noun)
    if words[0] in ("get", "new", "query"):
        verb, rest = words[0], words[1:]
    if not verb and len(words) == 1 and call.arguments:  # such as `lerp(a, b)`
        if call.name == voice.method.member.name or not isinstance(call.receiver, v.TypeName):
            raise Unsayable
        return f"the result of `{call.receiver.name}.{call.name}`"
    if not verb and _names_no_result(voice, call, words):
        raise Unsayable
    is_helper = is_own(call.receiver) and call.name != voice.method.member.name
    if not verb and call.arguments[1:] and (is_helper or words[0].endswith("ed")):
        raise Unsayable  # its first word may be a verb that is not known
    has_a_verb = words[1:] and is_verb(words[1]) and (words[2:] or words[1] not in ALSO_NOUNS)
    if not verb and call.arguments and has_a_verb:
        raise Unsayable  # its first word is only a prefix, as in `smcReadKey`
    if not rest:
        return _of_a_bare_verb(voice, call, verb, noun)
    link = ""
    if rest[-1] in PREPOSITIONS and call.arguments:
        link, rest = rest[-1], rest[:-1]
    elif call.arguments and (link := next((word for word in rest[1:] if word in _LINKS), "")):
        link, rest = link.replace("by", "for"), rest[: rest.index(link)]
    if (thing := as_noun(rest)) is None or (not verb and call.arguments and is_cryptic(rest[-1])):
        raise Unsayable
    if thing == "instance" and call.name != voice.method.member.name:
        if not isinstance(call.receiver, v.TypeName):
            raise Unsayable
        thing = f"`{call.receiver.name}`"
    owner = None if is_own(call.receiver) else noun(voice, call.receiver)
    given = inputs(voice, call.arguments, noun)
    if given is None and not all(map(_is_mute, call.arguments)) and not voice.is_brief:
        raise Unsayable
    if verb in _MAKING:
        made = indefinite(f"new {thing}")
        return f"{made} {link or 'for'} {given}" if given else made + _from(owner)
    if verb in _TAKING:
        source = owner or (given if len(call.arguments) == 1 else None)
        if source is None and call.name != voice.method.member.name:
            raise Unsayable
        if source and thing in source and call.name != voice.method.member.name:
            raise Unsayable  # the name tells what is read, and not what comes of it
        return f"the {thing} {participle(verb)} from {source}" if source else f"the {thing}"
    if verb and verb not in _FINDING and (call.arguments or not call.is_query):
        raise Unsayable
    if verb and verb not in _FINDING:  # as in `startTime()`
        if verb not in ALSO_NOUNS:
            raise Unsayable
        thing = noun_of(call.name) or thing
    if given is None:
        return possessed(owner, thing) if owner else f"the {thing}"
    if re.fullmatch(r'`"[\w.:\- ]+"`|`[A-Z_\d]+`', given) and not link and length(thing) == 1:
        return f"the {given} {thing}" + (f" of {owner}" if owner else "")
    if bare(given) == thing:
        raise Unsayable
    return f"the {thing} {link or 'for'} {given}" + _from(owner)


def _names_no_result(voice: Voice, call: v.Call, words: tuple[str, ...]) -> bool:
    """Whether a name that looks like a noun is that of an act, a setting or a function's result."""
    member = voice.method.member
    if call.name == member.name and is_own(call.receiver):
        function = _FUNCTION.search(class_of(member.return_type))
        if function and function[0].lower() not in words:
            return True
    if not call.arguments:
        return False
    start = call.receiver
    while isinstance(start, v.Call) and not start.name.lower().endswith("builder"):
        start = start.receiver
    kind = start.name if isinstance(start, v.New | v.Call) else start.type
    is_a_setting = class_of(kind).lower().endswith("builder")
    is_a_lookup = call.name == "valueOf" and not is_own(call.receiver)
    return is_a_setting or is_a_lookup or bool(_ACTING.fullmatch(words[0]))


def _from(owner: str | None) -> str:
    return f" from {owner}" if owner else ""


def _converted(voice: Voice, call: v.Call, form: tuple[str, ...], noun: Noun) -> str:
    sources = call.arguments[:1] if is_own(call.receiver) and call.arguments else (call.receiver,)
    if (thing := as_noun(form)) is None or (call.arguments and not is_own(call.receiver)):
        raise Unsayable
    return f"{noun(voice, sources[0])} as {thing if thing.isupper() else indefinite(thing)}"


def _of_a_bare_verb(voice: Voice, call: v.Call, verb: str, noun: Noun) -> str:
    if len(call.arguments) > 1 or (is_own(call.receiver) and not call.arguments):
        raise Unsayable
    acted_on = noun(voice, call.arguments[0] if call.arguments else call.receiver)
    if verb not in _CHANGING:
        raise Unsayable
    if call.arguments and not is_own(call.receiver):
        if isinstance(call.receiver, v.Parameter) or isinstance(call.arguments[0], v.NamedConstant):
            raise Unsayable  # either one could be what is acted on, as in `date.format(ISO)`
        return f"{acted_on} as {participle(verb)} by {noun(voice, call.receiver)}"
    if acted_on.startswith("the ") and length(bare(acted_on)) <= 2:
        return f"the {participle(verb)} {bare(acted_on)}"
    return f"the result of {gerund(verb)} {acted_on}"
