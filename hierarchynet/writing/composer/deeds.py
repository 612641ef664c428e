"""Verb phrases for calls and assignments."""

import re
from typing import NamedTuple

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Write
from hierarchynet.analysis.java_types import collection_kind
from hierarchynet.text.verbs import third_person
from hierarchynet.writing.composer.call_nouns import entry_noun, inputs, is_own, possessed
from hierarchynet.writing.composer.clauses import Unsayable, attempt
from hierarchynet.writing.composer.english import (
    PREPOSITIONS,
    bare,
    gerund,
    indefinite,
    is_adjective,
    is_plural,
)
from hierarchynet.writing.composer.names import (
    as_noun,
    class_of,
    is_verb,
    plain_noun,
    type_noun,
    verb_of,
    words_of,
)
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.voice import Method, Voice

# The verb, its object and the rest, by a method's name and number of arguments.
_LIBRARY = {
    ("accept", 1): ("pass", "{0}", "to {r}"),
    ("addAll", 1): ("add", "{0}", "to {r}"),
    ("addAndGet", 1): ("add", "{0}", "to {r}"),
    ("arraycopy", 5): ("copy", "elements", "from {0} to {2}"),
    ("await", 0): ("wait", "for {r}", ""),
    ("await", 2): ("wait", "for {r}", ""),
    ("compareAndSet", 2): ("set", "{r}", "to {1} if it is {0}"),
    ("countDown", 0): ("count", "down {r}", ""),
    ("decrementAndGet", 0): ("decrement", "{r}", ""),
    ("exit", 1): ("exit", "with status {0}", ""),
    ("getAndAdd", 1): ("add", "{0}", "to {r}"),
    ("getAndDecrement", 0): ("decrement", "{r}", ""),
    ("getAndIncrement", 0): ("increment", "{r}", ""),
    ("getAndSet", 1): ("set", "{r}", "to {0}"),
    ("incrementAndGet", 0): ("increment", "{r}", ""),
    ("join", 0): ("wait", "for {r} to end", ""),
    ("mkdirs", 0): ("create", "{r}", ""),
    ("notifyAll", 0): ("wake", "all waiting threads", ""),
    ("offer", 1): ("add", "{0}", "to {r}"),
    ("poll", 0): ("take", "the head", "of {r}"),
    ("put", 2): ("store", "{1}", "under {0} in {r}"),
    ("putAll", 1): ("add", "{0}", "to {r}"),
    ("putIfAbsent", 2): ("store", "{1}", "under {0} in {r} if absent"),
    ("remove", 0): ("remove", "an element", "from {r}"),
    ("removeAll", 1): ("remove", "{0}", "from {r}"),
    ("set", 1): ("set", "{r}", "to {0}"),
    ("setTo", 1): ("set", "{r}", "to {0}"),
    ("sleep", 1): ("sleep", "", ""),
    ("wait", 0): ("wait", "to be notified", ""),
    ("wait", 1): ("wait", "to be notified", ""),
}
# Where the receiver stands after the verb's object. Other receivers do the work "using" them.
_PLACES = {
    **dict.fromkeys("add append attach print publish push submit write".split(), "to"),
    **dict.fromkeys("delete evict fetch get load read remove take unregister".split(), "from"),
    **dict.fromkeys("cache find insert look put record save store".split(), "in"),
    **dict.fromkeys("register".split(), "with"),
}
_PLACE = re.compile(r"\b(?:archive|buffer|builder|output|registry|selector|stream|writer)$")
_BY_AN_AGENT = frozenset(
    """authenticate convert decode decompose
    decrypt deserialize dispatch encode encrypt evaluate execute
    format handle parse process render resolve schedule send serialize validate verify""".split()
)
_AGENT = re.compile(r"(?:[eo]r|channel|client|connection|engine|pool|service|socket|strategy)$")
# With these, the receiver is what is acted on, and the arguments only say how.
_ON_THE_RECEIVER = frozenset(
    """bind cancel close complete configure connect disconnect fill flush grow increment initialize
    join notify open reset reshape resize shut start stop update""".split()
)
_WITH_INPUTS = frozenset(
    "add append build call create fill initialize invoke run send set start update write".split()
)
_OF_THE_RECEIVER = frozenset(
    "cancel clear close decrement disable enable increment reset start stop update".split()
)
_INTRANSITIVE = frozenset("connect disconnect exit fail listen log respond sleep wait".split())
_NO_PHRASE_ALONE = frozenset(
    "accept apply build calculate call compute create generate get make set test".split()
)
_MAKING = frozenset("build create generate make".split())
_KEY = re.compile(r'"[\w./\-]{2,38}"', re.ASCII)
_REPLACING = frozenset({"change", "replace", "reset"})  # their argument is the new value
_NEED_AN_ARGUMENT = frozenset("add publish register remove submit unregister write".split())
_SEARCHING = frozenset("count filter find iterate scan search select sort traverse walk".split())
_MEANS = re.compile(r"(?:Callback|Comparator|Consumer|Filter|Function|Predicate|Visitor)$")
_MANNERS = frozenset({"high level", "low level"})
_QUANTIFIERS = frozenset({"all", "each", "any"})


class Deed(NamedTuple):
    """As in "add", "the key", "to the index". Deeds that differ in one part can be merged."""

    verb: str
    object: str = ""
    rest: str = ""

    @property
    def infinitive(self) -> str:
        return " ".join(filter(None, self))

    @property
    def finite(self) -> str:
        return self._replace(verb=third_person(self.verb)).infinitive

    @property
    def gerund(self) -> str:
        return self._replace(verb=gerund(self.verb)).infinitive


def call_deed(voice: Voice, call: v.Call) -> Deed:
    """Raises Unsayable unless the method's name makes a phrase."""
    with voice.deeper():
        if deed := _of_the_library(voice, call):
            return deed
        words = words_of(call.name)
        if words[:1] == ("on",) and len(words) > 1 and not is_own(call.receiver):
            event = as_noun(words[1:])
            return Deed("notify", noun(voice, call.receiver), f"of the {event}" if event else "")
        if (named := verb_of(call.name)) is None or call.receiver == v.This(True):
            raise Unsayable
        verb, particle, rest = named
        if verb == "get" or (verb == "assert" and call.name != voice.method.member.name):
            raise Unsayable
        if verb == "set" and rest and not particle and len(call.arguments) == 1:
            is_helper = (
                isinstance(call.receiver, v.TypeName) and call.name != voice.method.member.name
            )
            if is_helper and call.arguments[0].type[:1].isupper():
                raise Unsayable  # `Matrices.setIdentity(a)` changes its argument
            return _setting(voice, call.receiver, rest, call.arguments[0])
        is_keyed = not is_own(call.receiver) or call.name != voice.method.member.name
        if verb == "set" and rest and not particle and is_keyed and call.arguments:
            raise Unsayable  # with a key among its arguments, it sets nothing of the receiver's own
        deed = _with_an_object(voice, call, verb, rest) if rest else _bare(voice, call, verb)
        if particle and deed.object == "it":
            return deed._replace(object=f"it {particle}")
        return deed._replace(object=f"{particle} {deed.object}".strip())


def naming_deed(voice: Voice, call: v.Call) -> Deed:
    """Names the method, for a call that makes no phrase."""
    if call.receiver == v.This(True):
        return Deed("call", f"the superclass's `{call.name}`")
    if isinstance(call.receiver, v.TypeName):
        return Deed("call", f"`{call.receiver.name}.{call.name}`")
    on = None if is_own(call.receiver) else attempt(noun, voice, call.receiver)
    if on is None and not is_own(call.receiver) and call.name.islower():
        raise Unsayable  # "calls `add`" says nothing
    is_keyed = call.arguments[1:] and is_a_key(call.arguments[0])
    key = f" for {noun(voice, call.arguments[0])}" if is_keyed else ""
    return Deed("call", f"`{call.name}`", (f"on {on}{key}" if on else key).strip())


def is_a_key(value: v.Value) -> bool:
    """Whether it is a string without spaces, such as a property's name or a path."""
    return isinstance(value, v.Constant) and bool(_KEY.fullmatch(value.text))


def write_deed(voice: Voice, write: Write) -> Deed:
    target = write.target
    if isinstance(target, v.Item):
        while isinstance(target, v.Item):
            target = target.array
        is_storage = (
            isinstance(target, v.Field) and target.name == "data" and not is_own(target.owner)
        )
        whole = noun(voice, target.owner if is_storage and isinstance(target, v.Field) else target)
        is_plain = not write.loops and not write.operator
        stored = attempt(noun, voice, write.value) if is_plain else None
        return Deed("store", stored, f"in {whole}") if stored else Deed("write", "", f"to {whole}")
    if not isinstance(target, v.Field):
        raise Unsayable
    words = words_of(target.name)
    if isinstance(target.owner, v.Parameter) and not words:
        return Deed("write", "", f"to {noun(voice, target.owner)}")
    if marked := _marking(voice, target.owner, words[words[:1] == ("is",) :], write.value):
        return marked
    changed = noun(voice, target)
    if write.operator in ("+", "-") and write.operand:
        is_sum = write.operator == "+"
        if write.operand == v.Constant("1"):
            return Deed("increment" if is_sum else "decrement", changed)
        if amount := attempt(noun, voice, write.operand):
            if is_sum:
                return Deed("add", amount, f"to {changed}")
            return Deed("reduce", changed, f"by {amount}")
    return Deed("update", changed) if write.operator else _assigning(voice, changed, write.value)


def _assigning(voice: Voice, changed: str, value: v.Value) -> Deed:
    if value == v.NULL:
        return Deed("clear", changed)
    if isinstance(value, v.Parameter) and value.type == "boolean" and changed.startswith("the"):
        return Deed("set", f"{changed} property")
    given = attempt(noun, voice, value)
    if (
        given is None
        or (bare(changed) in given.split(" in ")[0] and " in " in given)
        or bare(changed).endswith(bare(given))
        or changed == f"`{bare(given)}`"
    ):
        return Deed("set", changed)
    if given == f"a new {bare(changed)}":
        return Deed("create", given)
    return Deed("set", changed, f"to {given}")


def _marking(voice: Voice, owner: v.Value, words: tuple[str, ...], value: v.Value) -> Deed | None:
    """Sets a flag whose name ends in an adjective, such as `closed` or `cacheEnabled`."""
    is_argument = isinstance(value, v.Parameter) and value.type in ("boolean", "Boolean")
    if not (is_argument or value in (v.TRUE, v.FALSE)) or not words or not is_adjective(words[-1]):
        return None
    if len(words) == 1 and not isinstance(owner, v.TypeName):
        marked = noun(voice, owner)
    elif (thing := as_noun(words[:-1])) and is_own(owner) and words[-1].endswith("ed"):
        marked = f"the {thing}"
    else:
        return None
    if is_argument:
        return Deed("set", f"whether {marked} {'are' if is_plural(marked) else 'is'} {words[-1]}")
    return Deed("mark", marked, f"as {'' if value == v.TRUE else 'not '}{words[-1]}")


def _setting(voice: Voice, receiver: v.Value, words: tuple[str, ...], value: v.Value) -> Deed:
    if marked := _marking(voice, receiver, words, value):
        return marked
    if (thing := as_noun(words)) is None:
        raise Unsayable
    changed = f"the {thing}" if is_own(receiver) else possessed(noun(voice, receiver), thing)
    return _assigning(voice, changed, value)


def _of_the_library(voice: Voice, call: v.Call) -> Deed | None:
    arguments = call.arguments
    match call:
        case v.Call(counts, "put", (key, v.Operation("+" | "-" as sign, (before, amount)))) if (
            isinstance(before, v.Call)
            and before.name.startswith("get")
            and before.parts[:2] == (counts, key)
        ):
            entry = entry_noun(voice, counts, key, noun)
            return Deed("increase" if sign == "+" else "reduce", entry, f"by {noun(voice, amount)}")
        case v.Call(items, "remove", (index,)) if removes_by_index(call):
            return Deed("remove", _element_at(voice, items, index), f"from {noun(voice, items)}")
        case v.Call(v.TypeName("Files"), "write" | "writeString", (file, content, *_)):
            return Deed("write", noun(voice, content), f"to {noun(voice, file)}")
        case v.Call(v.TypeName("Arrays"), "fill", (array, value)):
            return Deed("fill", noun(voice, array), f"with {noun(voice, value)}")
        case v.Call(v.TypeName("Arrays"), "fill", (array, _, _, value)):
            return Deed("fill", f"a range of {noun(voice, array)}", f"with {noun(voice, value)}")
        case v.Call(v.TypeName("Arrays" | "Collections"), "sort", (items, *_)):
            return Deed("sort", noun(voice, items))
        case v.Call(receiver, "print" | "println" | "printf") if not is_own(receiver):
            printed = attempt(noun, voice, arguments[0]) if len(arguments) == 1 else None
            is_plain = printed and not printed.startswith(("a string", '`"')) and '"' not in printed
            return Deed(
                "print", printed if printed and is_plain else "", f"to {noun(voice, receiver)}"
            )
    if (pattern := _LIBRARY.get((call.name, len(arguments)))) is None:
        return None
    whole = " ".join(pattern)
    if "{r}" in whole and is_own(call.receiver):
        return None
    receiver_words = noun(voice, call.receiver) if "{r}" in whole else ""
    said = [
        attempt(noun, voice, each) if f"{{{i}}}" in whole else ""
        for i, each in enumerate(arguments)
    ]
    if call.name == "put" and (None in said or voice.is_brief):
        entry = f"an entry for {said[0]}" if said[0] else "an entry"
        return Deed("put", entry, f"in {receiver_words}")
    if None in said:
        if pattern[0] not in ("add", "set", "remove") or "{r}" not in whole:
            raise Unsayable
        return Deed("update", receiver_words)
    return Deed(*(part.format(*said, r=receiver_words) for part in pattern))


def removes_by_index(call: v.Call) -> bool:
    """Whether it is the `remove(int)` of a list."""
    if call.name != "remove" or len(call.arguments) != 1:
        return False
    index = call.arguments[0]
    is_arithmetic = isinstance(index, v.Operation) and index.operator != "concat"
    is_index = index.type in ("int", "short", "byte", "char") or (is_arithmetic and not index.type)
    return is_index and collection_kind(call.receiver.type) == "List"


def _element_at(voice: Voice, items: v.Value, index: v.Value) -> str:
    match index:
        case v.Constant("0"):
            return "the first element"
        case v.Operation("-", (v.Call(whole, "size", ()), v.Constant("1"))) if whole == items:
            return "the last element"
        case v.Parameter() | v.Field() if place := attempt(noun, voice, index):
            return f"the element at {place}"
    return "an element"


def is_a_means(method: Method, verb: str, argument: v.Value) -> bool:
    """Whether an argument may only say how, or where, the verb acts on something else."""
    member, kind = method.member, class_of(argument.type)
    if verb == "wrap":  # an object may wrap itself in the argument
        return "static" not in member.modifiers and class_of(member.return_type) == member.owner
    if verb == "count" and kind.endswith("Iterator"):
        return True
    return verb in _SEARCHING and bool(_MEANS.search(kind))


def _is_the_doer(thing: str, verb: str) -> bool:
    """As a parser is of "parse"."""
    return bare(thing) in (gerund(verb).removesuffix("ing") + each for each in ("er", "or"))


def _bare(voice: Voice, call: v.Call, verb: str) -> Deed:
    """For a name that is only a verb, whose object is the receiver or an argument."""
    receiver, arguments = call.receiver, call.arguments
    is_set_up = call.name.lower() == "setup"
    if verb in _NO_PHRASE_ALONE and not is_set_up:
        raise Unsayable
    if is_own(receiver):
        if (
            not arguments
            and isinstance(receiver, v.This)
            and "static" not in voice.method.member.modifiers
        ):
            if (
                voice.method.this == "this object"
                and verb not in _ON_THE_RECEIVER | _OF_THE_RECEIVER
            ):
                raise Unsayable
            if verb in _INTRANSITIVE | _PLACES.keys():
                return Deed(verb)
            if _is_the_doer(voice.method.this, verb):
                raise Unsayable
            return Deed(verb, voice.method.this)
        if len(arguments) != 1 or verb in _INTRANSITIVE or isinstance(arguments[0], v.Constant):
            raise Unsayable
        if is_a_means(voice.method, verb, arguments[0]):
            raise Unsayable
        if verb not in _PLACES.keys() | _ON_THE_RECEIVER and voice.method.keeps(arguments[0]):
            raise Unsayable
        if (
            verb in _ON_THE_RECEIVER
            and isinstance(receiver, v.This)
            and verb not in ("close", "cancel")
        ):
            return Deed(verb, voice.method.this, f"with {noun(voice, arguments[0])}")
        if arguments[0].type in ("int", "long") and (
            call.name != voice.method.member.name or verb in _ON_THE_RECEIVER
        ):
            raise Unsayable  # a number is an amount or a key, and no object
        return Deed(verb, noun(voice, arguments[0]))
    target = noun(voice, receiver)
    if not arguments and verb in _NEED_AN_ARGUMENT:
        raise Unsayable  # the receiver may be where it happens
    if not arguments:
        return Deed(verb, "", f"from {target}") if verb in ("read", "take") else Deed(verb, target)
    if verb in _ON_THE_RECEIVER:
        given = None if voice.is_brief else inputs(voice, arguments, noun)
        link = {"bind": "to", "connect": "to", "notify": "of"}.get(verb, "with")
        return Deed(verb, target, f"{link} {given}" if given else "")
    acted_on = attempt(noun, voice, arguments[0]) if len(arguments) == 1 else None
    if verb in ("write", "append", "add") and acted_on is None:
        return Deed(verb, "", f"to {target}")
    if verb == "read":
        return Deed(verb, "", f"from {target}")
    if acted_on is None or arguments[0] in (v.TRUE, v.FALSE, v.NULL) or verb in _INTRANSITIVE:
        raise Unsayable
    if verb not in _PLACES and (
        isinstance(arguments[0], v.Constant) or arguments[0].type.islower()
    ):
        raise Unsayable  # a number is an amount, and no object
    is_turned = _PLACE.search(acted_on)  # as `record.write(stream)`
    if is_turned or not (verb in _PLACES or (verb in _BY_AN_AGENT and _AGENT.search(target))):
        raise Unsayable  # either one could be what is acted on
    return Deed(verb, acted_on, f"{_PLACES.get(verb, 'using')} {target}")


def _with_an_object(voice: Voice, call: v.Call, verb: str, words: tuple[str, ...]) -> Deed:
    """For a name such as `addListener` or `writeTo`."""
    given = inputs(voice, call.arguments, noun)
    target = None if is_own(call.receiver) else noun(voice, call.receiver)
    is_on_a_local = isinstance(call.receiver, v.TypeName) and any(
        isinstance(e, v.New) for e in call.arguments
    )
    if is_on_a_local or (verb == "fill" and call.arguments[1:] and not target):
        raise Unsayable  # the name says how, and an argument is what is acted on
    if words[0] in ("and", "or") and len(words) > 1 and is_verb(words[1]):
        raise Unsayable
    if words[-1] in PREPOSITIONS:
        if given is None or len(call.arguments) > 1:
            raise Unsayable
        thing = as_noun(words[:-1])
        return Deed(verb, f"the {thing}" if thing else target or "", f"{words[-1]} {given}")
    if words[0] in PREPOSITIONS:
        if (thing := as_noun(words[1:])) is None or words[0] in ("as", "by", "in", "per"):
            raise Unsayable  # it says how, as in `deleteInBatch`
        if target and (verb in _INTRANSITIVE or call.arguments[1:]):
            raise Unsayable  # the receiver is not what is acted on
        is_a_form = words[0] == "to" and thing == type_noun(voice.method.member.return_type)
        return Deed(
            verb, target or "", f"{words[0]} {indefinite(thing) if is_a_form else f'the {thing}'}"
        )
    ending = ""
    if "if" in words[1:]:
        words, ending = words[: words.index("if")], " ".join(words[words.index("if") :])
    quantifier = words[0] if words[0] in _QUANTIFIERS else ""
    if (thing := as_noun(words[bool(quantifier) :])) is None or thing in _MANNERS:
        raise Unsayable
    if thing.isupper() and not plain_noun(thing) and call.name != voice.method.member.name:
        raise Unsayable  # an unknown acronym reads better in the method's name
    is_placed = not target or thing.endswith(f" in {bare(target)}")
    place = "" if is_placed else f"{_PLACES.get(verb, 'using')} {target}"
    first = attempt(noun, voice.afresh(), call.arguments[0]) if call.arguments else None
    is_object = (
        first
        and verb not in _MAKING | _REPLACING
        and _names(first, thing)
        and not first.startswith("the given new")
    )
    if is_object and place.startswith("using") and not _AGENT.search(place):
        raise Unsayable  # `node.copyStat(stat)` may copy either way
    if first and (is_object or (len(call.arguments) == 1 and verb == "write")):
        return Deed(verb, noun(voice, call.arguments[0]), f"{place} {ending}".strip())
    if (
        len(call.arguments) == 1
        and given
        and re.match("(?:each|it|any)\\b", given)
        and verb in _PLACES
    ):
        return Deed(verb, given, place)
    is_new = verb in ("add", "append", "build", "create", "make", "generate", "send", "write")
    acted_on = (
        f"{quantifier} {thing}" if quantifier else indefinite(thing) if is_new else f"the {thing}"
    )
    if target and verb in _OF_THE_RECEIVER | {"set"} and not quantifier:
        acted_on, place = possessed(target, thing), ""
    if (
        given
        and not voice.is_brief
        and not (given.startswith("`") and all(each.type == "int" for each in call.arguments))
        and not ending
        and not any(_names(w, thing) for w in re.split(", | and ", given))
    ):
        acted_on += f" {'with' if verb in _WITH_INPUTS else 'for'} {given}"
    return Deed(verb, acted_on, f"{place} {ending}".strip())


def _names(phrase: str, thing: str) -> bool:
    """Whether an argument is the thing that the method's name speaks of."""
    head = re.split(r" (?:of|for|in|from|with) ", phrase)[0]
    is_one_noun = PREPOSITIONS.isdisjoint(thing.split())
    return is_one_noun and head.split()[-1].rstrip("s") == thing.split()[-1].rstrip("s")
