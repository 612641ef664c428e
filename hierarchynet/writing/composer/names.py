"""Reads identifiers as English: a variable's or type's as a noun, a method's as a verb."""

import re
from functools import lru_cache

from hierarchynet.text.verbs import VERBS
from hierarchynet.text.words import name_words
from hierarchynet.writing.composer.english import PREPOSITIONS, is_adjective, is_plural, plural
from hierarchynet.writing.composer.short_words import MAX_LETTERS, SHORT_WORDS

_SPELLED_OUT = dict(
    pair.split(":")
    for pair in """addr:address arg:argument args:arguments arr:array attr:attribute
    attrs:attributes bool:boolean buf:buffer calc:calculate cb:callback cfg:configuration
    char:character chars:characters clazz:class cls:class cmd:command cnt:count cnxn:connection
    cnxns:connections col:column cols:columns conf:configuration config:configuration
    conn:connection ctx:context cur:current curr:current db:database del:delete dest:destination
    dir:directory dirs:directories dst:destination elem:element env:environment err:error
    exec:execute gen:generate hdr:header ids:IDs idx:index impl:implementation init:initialize
    int:integer inv:inverse
    len:length mat:matrix max:maximum mgr:manager millis:milliseconds min:minimum
    ms:milliseconds msg:message mult:multiply num:number obj:object param:parameter
    params:parameters pkt:packet pkts:packets pos:position prev:previous recv:receive prop:property
    props:properties ptr:pointer ref:reference repo:repository req:request resp:response
    rsp:response sock:socket src:source str:string tmp:temporary tol:tolerance txn:transaction
    val:value vec:vector""".split()
)
_ACRONYMS = frozenset(
    """acl api cpu dns gpu id io ip iq jid jndi json ldap oid os pid sasl udp uid uri url usb
    utf uuid xml""".split()
)
_SHORT_WORDS = frozenset("as at by do go if in is me my no of on or to up".split())
_NO_NOUNS = PREPOSITIONS | frozenset(
    """all and are can do false has if is it maybe me my myself no not or should that the this too
    true was what when where which who will""".split()
)
_MORE_VERBS = frozenset(
    """accumulate acknowledge adapt advance announce answer arrange await ban block bump cache
    capture cast choose clamp clip compact complete concatenate consolidate crop decline
    decompose decorate dedupe delegate deliver demote deny describe discover drain echo edit
    elect emulate end enforce enter evict exclude exit expire expose fail fix forget
    fork forward free
    gather grow halt hash include interpolate interrupt intersect invert kick kill leave link
    list listen map mask migrate mutate negate negotiate offer omit order
    pack permute ping poll post
    prefix preserve probe proceed
    promote prune query queue raise recover redact refuse regenerate remember
    relay
    replay reply request require resend reserve reshape respond retain retract retry rewind
    rewrite sample scale serve shift shrink shut sign signal simulate sleep splice supply sync
    terminate throttle touch track transfer transpose traverse unload unpack unpin unset upsert
    warn watch wipe withdraw""".split()
)
_PHRASAL = {
    "cleanup": ("clean", "up"),
    "login": ("log", "in"),
    "logout": ("log", "out"),
    "lookup": ("look", "up"),
    "rollback": ("roll", "back"),
    "setup": ("set", "up"),
    "shutdown": ("shut", "down"),
    "startup": ("start", "up"),
    "teardown": ("tear", "down"),
    "wakeup": ("wake", "up"),
}
_PARTICLES = frozenset({"up", "down", "out", "off", "back"})
# After another verb, the word belongs to the object, as in `parseUpTime`.
_TAKING_A_PARTICLE = frozenset(
    """back call check clean clear close count fill free give hand log look move opt pick pop print
    push read roll scale scroll send set shift shut sign slow speed start switch take tear turn
    wake warm wrap write""".split()
)
_FIELD_PREFIX = re.compile(r"^(?:[fms](?=[A-Z][a-z])|m_|_+|(?:the|my|an?)(?=[A-Z][a-z]{2}))")
_TYPE_PADDING = re.compile(r"^(?:Abstract|Default|Base|I(?=[A-Z][a-z]))(?=[A-Z])|(?:Impl|Base)$")
_ALSO_A_NOUN = re.compile(
    r"(?:ing|ive|al|ic)$|^(?:local|read|remote|set|shutdown|square)$"
    r"|^(?:call|close|draw|execut|iter|observ|runn|throw)able$"
)
_ONLY_A_VERB = re.compile(
    r"\w{3,}(?:ize|ify)|add|apply|compute|create|decode|divide|encode|execute|invert|multiply"
    r"|parse|remove|reorder|solve|subtract"
)
# A cryptic name still says more than these.
_PLAIN_TYPE = re.compile(r"^(?:Collection|List|Map|Object|Set|String)\b|\]$")
_NO_HEAD = re.compile(
    r"[a-z]{4,}\d|allocate|append|calculate|convert|enumerate|extract|generate|receive|resolve"
    r"|send|validate|one|self|around|fast|horizontal|vertical|maximal|minimal"
)
_NEVER_IN_A_NOUN = frozenset("and both contains equals exists get if is or".split())
_ONLY_GERUNDS = frozenset(
    """existing following incoming matching missing outgoing pending remaining running
    waiting""".split()
)
_NOMINALIZED = {"execute": "execution", "initialize": "initialization"}
_ADVERB = re.compile(r"\w{3,}(?<!app)(?<!supp)(?<!fami)(?<!assemb)(?<!anoma)ly|now|again|later")
_MAX_NOUN_WORDS = 7


@lru_cache(maxsize=1 << 14)
def words_of(name: str) -> tuple[str, ...]:
    """With common abbreviations spelled out. Empty unless each part can stand in a sentence."""
    words = [_spelled(word) for word in name_words(_FIELD_PREFIX.sub("", name))]
    if not name.isascii() or not all(map(_is_readable, words)):
        return ()
    return tuple(words)


def noun_of(name: str) -> str | None:
    """Without an article. None for a name such as `a`, `to` or `isOpen`."""
    return as_noun(words_of(name))


def plain_noun(name: str, java_type: str = "") -> str | None:
    """For a variable. None if its name has a cryptic word, such as `ret`, that its type lacks."""
    of_the_type = name_words(java_type)
    if len(name) > 1 and name == "".join(word[0] for word in of_the_type):
        return type_noun(java_type)  # as `OutputStream os`
    words = words_of(name)
    unclear = {word.lower() for word in words if is_cryptic(word) or _is_initials(word, words)}
    return None if unclear - {word.lower() for word in of_the_type} else noun_of(name)


def _is_initials(word: str, words: tuple[str, ...]) -> bool:
    return word.isupper() and word.lower() not in _ACRONYMS and (len(word) < 3 or not words[1:])


def is_cryptic(word: str) -> bool:
    letters = word.rstrip("0123456789")
    forms = letters, letters.removesuffix("s")
    is_known = any(each in SHORT_WORDS or each in _ACRONYMS or is_verb(each) for each in forms)
    return word.islower() and 2 < len(letters) <= MAX_LETTERS and not is_known


def as_noun(words: tuple[str, ...]) -> str | None:
    if not 0 < len(words) <= _MAX_NOUN_WORDS or {words[0], words[-1]} & (_NO_NOUNS | _PARTICLES):
        return None
    if len(words) == 1 and len(words[0]) < 3 and words[0].lower() not in _ACRONYMS:
        return None
    is_quality = is_adjective(words[-1]) and not _ALSO_A_NOUN.search(words[-1])
    if (is_quality and words[0] != "number") or _NEVER_IN_A_NOUN.intersection(words):
        return None
    if (len(words) == 1 and words[0] in _ONLY_GERUNDS) or _NO_HEAD.fullmatch(words[-1]):
        return None
    words = tuple(_NOMINALIZED.get(word, word) for word in words)
    if any(map(_ONLY_A_VERB.fullmatch, words)) or _ADVERB.fullmatch(words[-1]):
        return None
    text = " ".join(words)
    if "ignore case" in text:
        return None
    if any(is_plural(word) and word != "milliseconds" for word in words[1:]):
        text = re.sub(r"\bnumber (?!of\b)", "number of ", text)
    return re.sub(r"(?<=\w)(?<! in) milliseconds$", " in milliseconds", text)


def class_of(java_type: str) -> str:
    """The simple name, without type arguments."""
    return java_type.split("<")[0].rsplit(".", 1)[-1].strip()


def type_noun(java_type: str) -> str | None:
    """What a value of a type is called. None for a primitive number or a type variable."""
    if java_type.endswith(("[]", "...")):
        item = class_of(java_type.rstrip("[]."))
        return f"{item} array" if item in ("byte", "char", "int", "long", "double") else "array"
    name = class_of(java_type)
    if len(name) < 3 or name[0].islower() or name == "Void":
        return None
    return noun_of(_TYPE_PADDING.sub("", name) or name)


def variable_noun(name: str, java_type: str) -> str | None:
    """By its name, helped by its type: `Annotation ann` is an "annotation"."""
    words, kind = words_of(name), type_noun(java_type) or _longest_word(java_type)
    is_short = len(words) == 1 and len(name) <= 4 and name not in _SPELLED_OUT
    if kind and is_short and (full := [word for word in kind.split() if word.startswith(name)]):
        return kind if kind.endswith(" array") else full[0]
    if noun := plain_noun(name, java_type):
        return noun
    if kind and words[-1:] and is_adjective(words[-1]) and words[0] not in _NO_NOUNS:
        return " ".join((*words, kind.split()[-1]))
    if java_type in ("Double", "Float", "Long", "Short"):
        return None
    return None if len(name) > 2 and words and _PLAIN_TYPE.search(java_type) else kind


def _longest_word(java_type: str) -> str | None:
    words = [
        word.rstrip("0123456789") for word in name_words(class_of(java_type)) if word.islower()
    ]
    is_class = java_type[:1].isupper() and words and len(longest := max(words, key=len)) > 3
    return noun_of(longest) if is_class else None


def kind_of(java_type: str) -> str:
    """One word for it, as in "this connection"."""
    last = (type_noun(java_type) or "").split()[-1:]
    is_kind = (
        last
        and len(last[0]) > 3
        and last[0].islower()
        and last[0].isalpha()
        and not is_plural(last[0])
    )
    return last[0] if is_kind else "object"


def is_conventional(method_name: str) -> bool:
    """A name such as `OpenQuery` or `perfstat_cpu` follows the habits of another language."""
    return method_name[:1].islower() and "_" not in method_name


def verb_of(name: str) -> tuple[str, str, tuple[str, ...]] | None:
    """Splits `cleanUpFiles` into "clean", "up" and ("files",). None if it opens with no verb."""
    words = words_of(name)
    if words[-1:] in (("internal",), ("implementation",)) and words[1:]:
        words = words[:-1]
    if len(words) > 1 and words[0] in ("do", "internal") and is_verb(words[1]):
        words = words[1:]
    if words[1:] and name.startswith("mult") and not name.startswith("multiply"):
        return None  # what follows is seldom its object, as in `multAdd`
    if words and words[0] in _PHRASAL:
        return *_PHRASAL[words[0]], words[1:]
    if not words or words[0] == "do" or not is_verb(words[0]):
        return None
    if words[1:2] and words[1] in _PARTICLES and words[0] in _TAKING_A_PARTICLE:
        return words[0], words[1], words[2:]
    return words[0], "", words[1:]


def is_verb(word: str) -> bool:
    is_listed = word in VERBS or word in _MORE_VERBS or word in _PHRASAL
    return is_listed or bool(_ONLY_A_VERB.fullmatch(word))


def _spelled(word: str) -> str:
    if word in _SPELLED_OUT:
        return _SPELLED_OUT[word]
    if word[3:] and word.endswith("s") and word[:-1] in _SPELLED_OUT:
        return plural(_SPELLED_OUT[word[:-1]])
    has_no_vowel = word.isalpha() and not re.search("[aeiouy]", word, re.IGNORECASE)
    return word.upper() if word in _ACRONYMS or (has_no_vowel and len(word) > 1) else word


def _is_readable(word: str) -> bool:
    letters = word.rstrip("0123456789")
    is_version = bool(re.fullmatch(r"v\d+", word))
    return (
        is_version or len(letters) > 2 or word in _SHORT_WORDS or (len(word) > 1 and word.isupper())
    )
