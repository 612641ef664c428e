"""Turns the names of fields and types into noun phrases, and joins phrases."""

import re
from collections.abc import Iterable, Sequence

from hierarchynet.project.symbols import TypeName
from hierarchynet.syntax.parsing import unqualified
from hierarchynet.text.words import WORD, name_words
from hierarchynet.writing.declarations import word_lists as english

MOST_LISTED = 3
_LONGEST_PHRASE = 5  # words
_PREFIX = re.compile(r"^(?:[ms](?=[A-Z][a-z])|[ms]_|_+)")
_ACRONYM_IN_NAME = re.compile(rb"[A-Z]{2,6}(?=[A-Z][a-z]{2})")
_PACKAGE = re.compile(rb"^package ([\w.]+)", re.MULTILINE)
_SYMBOL = re.compile(r"[a-z]\d*|self|me")
_NO_VOWEL = re.compile(r"[b-df-hj-np-tv-xz]{2,5}\d*")
_VOWEL_SOUND = re.compile(
    r"[AEFHILMNORSX](?![a-z])|Htt|Html|Xm|Ss[lh]|Sql|(?!U[A-Z])(?i:(?!uni[^nmd]|us[aeu]|uti|eu|one)[aeiou]|hour)"
)
_LINKS = english.words("of for by per")
_KINDS = english.words("matrix vector buffer array")


class Names:
    """Reads names as one file spells them: its `SMCKey` makes an acronym of `SMC_PORT`'s word."""

    def __init__(self, source: bytes) -> None:
        found = {each.decode().lower() for each in set(_ACRONYM_IN_NAME.findall(source))}
        self._acronyms = english.ACRONYMS | (found - english.PARTICLES - english.NOUNS)
        package = _PACKAGE.search(source)
        self._products = set(package[1].decode().split(".")[:3]) if package else set()

    def words(self, name: str) -> list[str]:
        """Common abbreviations are spelled out."""
        words = [self._spelled(word) for word in name_words(_PREFIX.sub("", name))]
        for at in reversed(range(len(words) - 1)):
            whole = "".join(pair := words[at : at + 2]).lower()
            if len(pair) == 2 and (whole in english.PRODUCTS or whole in self._products):
                spelled = "".join(each[0].upper() + each[1:] for each in pair)
                words[at : at + 2] = [english.PRODUCTS.get(whole, spelled)]
        if len(words) > 1 and words[0] in ("max", "min"):
            words[0] += "imum"
        if "num" in words[:-1] and is_plural(words[-1]):
            at = words.index("num")
            words[at : at + 1] = ["number"] if words[at + 1] == "of" else ["number", "of"]
        return words

    def noun(self, name: str) -> str | None:
        """Without an article. None if the name is no noun phrase."""
        words = self.words(name)
        return " ".join(words) if name.isascii() and is_noun_phrase(words) else None

    def type_noun(self, name: str) -> str | None:
        """None also for a name with a variant's mark, as in `Solver_F64` or `DMatrix`."""
        words = self.words(name)
        is_marked = "_" in name or any(len(word) == 1 or word == "impl" for word in words)
        is_command = bool(words) and words[0] in english.ACTIONS and words[-1].isupper()
        ends_in_acronym = len(words) > 1 and words[-1].isupper()
        is_unclear = ends_in_acronym and words[-1].lower() not in english.ACRONYMS
        return None if is_marked or is_command or is_unclear else self.noun(name)

    def _spelled(self, word: str) -> str:
        if word in english.SPELLED_OUT or word in english.UNITS:
            return english.SPELLED_OUT.get(word, word)
        if word.endswith("s") and word[:-1] in english.ACRONYMS:
            return word[:-1].upper() + "s"
        is_acronym = word.rstrip("0123456789") in self._acronyms or _NO_VOWEL.fullmatch(word)
        return word.upper() if is_acronym and word not in english.ADJECTIVES else word


def is_noun_phrase(words: Sequence[str]) -> bool:
    lower = [word.lower() for word in words]
    if not 0 < len(words) <= _LONGEST_PHRASE or _SYMBOL.fullmatch(" ".join(lower)):
        return False
    first, last = lower[0], lower[-1]
    if any(len(w) < 3 and w.islower() and w not in english.SHORT_WORDS | _LINKS for w in words):
        return False
    if english.PARTICLES & ({*lower} - _LINKS | {first, last}) or first in english.THIRD_PERSONS:
        return False
    if last in english.NOUNS or last.removesuffix("s") in english.NOUNS:
        return True
    is_agent = len(words) > 1 and last.endswith(("er", "or"))
    is_verb = first in english.ACTIONS and first not in english.ALSO_NOUNS and not is_agent
    is_cryptic = len(words) == 1 and words[0].isupper() and last not in english.ACRONYMS
    is_adjective = last in english.ADJECTIVES or last in english.STATES or is_participle(last)
    return not (is_verb or is_cryptic or is_adjective or last.isdigit())


def is_participle(word: str) -> bool:
    is_regular = len(word) > 4 and word.endswith("ed") and not word.endswith("eed")
    return is_regular or word in ("found", "sent", "seen", "known", "written", "used", "built")


def is_plural(word: str) -> bool:
    is_regular = word.endswith("s") and not word.endswith(("ss", "us", "is", "ias"))
    return is_regular or word == "children"


def indefinite(phrase: str) -> str:
    """Puts "a" or "an" before it, unless it is a plural or cannot be counted."""
    head = re.split(" (?:of|for|by|per) ", phrase)[0].rpartition(" ")[2]
    if is_plural(head) or head in english.UNCOUNTED:
        return phrase
    return ("an " if _VOWEL_SOUND.match(phrase.lstrip("`")) else "a ") + phrase


def code(name: object) -> str:
    return f"`{name}`"


def joined(phrases: Iterable[str], conjunction: str = "and") -> str:
    *others, last = phrases
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def some_of(names: Sequence[str], conjunction: str = "and") -> str:
    """The first few names, as code."""
    return joined(map(code, names[:MOST_LISTED]), conjunction)


def introduced(noun: str, names: Sequence[str]) -> str:
    """Gives "the method `a`", "the methods `a` and `b`" or "methods such as …"."""
    if len(names) > MOST_LISTED:
        return f"{noun}s such as {some_of(names)}"
    return f"the {noun}{'s' * (len(names) > 1)} {some_of(names)}"


def simple(written: TypeName) -> TypeName:
    """Without its package, and a wildcard as its upper bound."""
    if written.name == "? extends" and written.arguments:
        written = written.arguments[0]
    name = written.name if written.name[:1].isupper() else unqualified(written.name)
    return written._replace(name=name)


def kind_of(written: TypeName) -> str | None:
    """The everyday word for a value of a type, such as "matrix" for `DenseMatrix64F`."""
    if written.dimensions:
        return "array"
    words = [word.lower() for word in WORD.findall(unqualified(written.name))]
    is_other = bool(words) and (words[-1] in english.NOUNS - _KINDS or words[-1].endswith("er"))
    kinds = [word for word in words if word in _KINDS]
    return kinds[-1] if kinds and (not is_other or words[-1] in _KINDS) else None
