"""Inflects and joins English words."""

import re
from collections.abc import Iterable

from hierarchynet.text.verbs import third_person

PREPOSITIONS = frozenset(
    """about above after against as at before below between
    by for from in into of on onto over per since through
    to under until using via with within without""".split()
)
_DOUBLING = frozenset(
    """begin commit cut drop embed emit flip format get grab infer log map omit pad permit plot pop
    put reset run scan set skip split step stop strip submit swap tag trim unwrap unzip wrap
    ban clip forget shut transfer unpin unset zip""".split()
)
_PARTICIPLES = {
    **{verb: verb for verb in "cut put read reset run set split".split()},
    **dict(
        pair.split(":")
        for pair in """bind:bound build:built choose:chosen do:done draw:drawn find:found
        get:taken hide:hidden make:made send:sent take:taken write:written""".split()
    ),
}
_ADJECTIVES = frozenset(
    """absent absolute abstract alive anonymous async
    bad blank bound busy clean complete concurrent
    consistent current dead dense different dirty done down dynamic empty enough ephemeral equal
    equivalent even exact final finite free full good hidden identical idle infinite invalid
    known lazy legal lenient local lower main native new null odd off offline old on online open
    permanent persistent present primary private public quiet raw read ready remote required
    safe same secure sent set shallow shown shutdown silent sparse square stale strict successful
    sufficient temporary transient true uniform unique unknown up upper valid verbose
    zero""".split()
)
_ADJECTIVE_ENDING = re.compile(
    r"(?:\w{2}[^e]ed|\w{3}(?:ing|[ai]ble|ive|ous|ful|less|ic|ical|onal|ual|ial|ular)|only)$"
)
_NOUNS_LIKE_ADJECTIVES = frozenset(
    "binding credential encoding mapping metric padding setting string topic variable".split()
)
_MASS_NOUNS = frozenset("access content data information input metadata output space text".split())


def is_adjective(word: str) -> bool:
    if word in _NOUNS_LIKE_ADJECTIVES:
        return False
    return word in _ADJECTIVES or bool(_ADJECTIVE_ENDING.search(word))


def is_plural(phrase: str) -> bool:
    """Goes by the phrase's head, which is its last word before any preposition."""
    words = phrase.split()
    if words[0] in ("they", "each", "any", "every", "some", "a", "an", "this"):
        return words[0] == "they"
    ends = (i for i, word in enumerate(words) if i and (word in PREPOSITIONS or word == "that"))
    head = words[next(ends, len(words)) - 1]
    return head == "children" or (
        bool(re.fullmatch(r"\w+[^sui'`A-Z]s|[A-Z]{2,}s", head))
        and (head not in ("alias", "bias", "canvas", "series"))
    )


def singular(noun: str) -> str:
    if noun.endswith("children"):
        return noun.removesuffix("ren")
    if not is_plural(noun):
        return noun
    noun = re.sub("(ind|vert)ices$", r"\1exs", re.sub("(?<!cook)ies$", "ys", noun))
    return re.sub(r"(?:(?<=ss)|(?<=sh)|(?<=[^a]ch)|(?<=x)|(?<=alias))es$|s$", "", noun)


def plural(noun: str) -> str:
    if is_plural(noun):
        return noun
    if noun.endswith("child"):
        return noun + "ren"
    return noun + "s" if noun.endswith("o") else third_person(noun)


def indefinite(noun: str) -> str:
    """Adds "a" or "an" where English has one."""
    if is_plural(noun) or noun.split()[-1] in _MASS_NOUNS:
        return noun
    sounds_open = re.match(
        r"`?(?:(?i:[aeio]|u(?!s[ea]|ni[^nm]|r[il]|ti|ui))|[FHLMNRSX][A-Z])", noun
    )
    return f"{'an' if sounds_open else 'a'} {noun}"


def gerund(verb: str) -> str:
    if verb in _DOUBLING:
        return verb + verb[-1] + "ing"
    return re.sub("(?<=[^e])e$", "", verb) + "ing"


def participle(verb: str) -> str:
    if verb in _PARTICIPLES:
        return _PARTICIPLES[verb]
    return re.sub("(?<=[^aeiou])y$", "i", gerund(verb).removesuffix("ing")).removesuffix("e") + "ed"


def listed(phrases: Iterable[str], joint: str = "and") -> str:
    """Says a shared opening once: "the given key and value"."""
    first, *others = dict.fromkeys(phrases)
    for opening in ("the given ", "the "):
        if all(
            re.fullmatch(rf"{opening}(?!given )(?:(?!of |for |in )\w+ ?){{1,3}}", each)
            for each in (first, *others)
        ):
            others = [each.removeprefix(opening) for each in others]
            break
    *before, last = first, *others
    return f"{', '.join(before)} {joint} {last}" if before else last


def bare(phrase: str) -> str:
    """Without its article."""
    return re.sub(r"^(?:the given|the|an?|this) ", "", phrase)


def length(phrase: str) -> int:
    return len(phrase.split())
