"""Turns down lines that stutter, break off, or say what the code plainly rules out."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hierarchynet.analysis.java_types import PRIMITIVES
from hierarchynet.javadoc.tags import Part, Tag
from hierarchynet.syntax.tag_types import declared_type
from hierarchynet.text.opposites import is_unit, sides_of
from hierarchynet.text.sentences import CLOSE, FUNCTION_WORDS, MARKS, NEUTRAL_WORDS
from hierarchynet.text.vocabulary import SPECIAL_PIECES, Pieces
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.composer.names import type_noun, words_of
from hierarchynet.writing.contradictions import NEGATIONS, contradicts
from hierarchynet.writing.facts import Facts, Words, is_said

_WRITABLE_SPECIALS = frozenset(SPECIAL_PIECES.index(mark) for mark in MARKS)
_DANGLING = frozenset(
    "a an the and or of if whether given specified that e.g , - ( / : ; . '".split()
)
_NUMBER = re.compile(r"[\d.]*\d")
_BOOLEAN_RESULT = re.compile(r"(returns )?(true|false|whether)\b")
_IDENTITY = re.compile(r"(?:this|(?:a|the) (?:new|same))\b")
_INFLECTION = re.compile(r"(i?e[sd]|s|ing|ly)$")
_FREE_WORDS = NEUTRAL_WORDS - {"all", "any", "as", "each", "into", "number", "set"} | {"s"}
_SILENT_NAME_WORDS = FUNCTION_WORDS | {"do", "get", "new"}
# Such a type is named for its methods' topic, and is no thing that they act on.
_TOOLBOX = re.compile(r"(?:Functions|Methods|Operations|Ops|Utilities|Utils?)$")
_LONG_RUN = 4
_CONDITIONALS = frozenset({"if", "when", "unless", "until", "otherwise"})
_DETAILS = NEGATIONS | set(
    "above below empty exceeds least most negative null positive than zero".split()
)
_AFTERTHOUGHT = re.compile(r" or not\b")
_ASKING = frozenset("check checks test tests determine determines called invoked".split())
_FIXED_BEHAVIOUR = re.compile(
    r"\b(?:always|nothing|no - op|noop)\b"
    r"|^(?:returns? )?(?:null|true|false|zero|(?:- ?)?\d+|an empty)\b(?!.* (?:if|when|for|on) )"
)


def may_follow(pieces: tuple[int, ...], piece: int, facts: Facts, target: Pieces) -> bool:
    """Stops early what `may_stand` would turn down, so that it takes no room in the beam."""
    if piece < len(SPECIAL_PIECES) and piece not in _WRITABLE_SPECIALS:
        return False
    text = target.texts[piece]
    if text.isdigit() and not any(word.startswith(text) for word in facts.lexicon.words):
        return False
    if is_unit(text) and _is_invented(text, facts, target):
        return False
    if piece not in pieces:
        return True
    return not (_stutters((*pieces, piece)) or _repeats_a_word(pieces, piece, target.texts))


def may_stand(words: Sequence[str], facts: Facts, tag: Part, target: Pieces) -> bool:
    """Judges the summary or one tag's description."""
    return (
        _is_whole(words)
        and facts.secrets.words.isdisjoint(set(words) - FUNCTION_WORDS)
        and not any(_is_invented(word, facts, target) for word in words)
        and not _misfits(words, facts, tag)
        and not _guesses_a_condition(words, facts, tag)
        and not _guesses_a_detail(words, facts)
        and not _binds_overrides(words, facts)
        and not contradicts(words, facts, tag)
    )


def keeps_to_the_signature(summary: str, facts: Facts) -> bool:
    """Whether it says all of the name and takes no word from the body, whose sense it may miss."""
    verb, *words = split_identifier(summary) or ("",)
    member, names = facts.member, (tag.name for tag in facts.member.param_tags)
    # Only the first parameter is likely to be what a method acts on, or takes its result from.
    types = (declared_type(member, tag) for tag in member.param_tags[:1])
    owner = "" if _TOOLBOX.search(facts.context.owner) else facts.context.owner
    spelled = " ".join((member.name, owner, member.return_type, *names, *types))
    spelled = spelled.replace("[]", " array list ")
    support = Words((*split_identifier(spelled), *words_of(member.name)))
    claims = [stem("".join(words_of(word)) or word) for word in words if word not in _FREE_WORDS]
    words_of_name = [word for word in facts.name if word not in _SILENT_NAME_WORDS]
    return (
        verb.endswith("s")
        and not (verb == "returns" and "get" in facts.name[1:] and member.return_type == "int")
        and not _skips_an_input(words, facts)
        and len(set(claims)) == len(claims)
        and all(word in _FREE_WORDS or word in support for word in words)
        and all(is_said(word, (verb, *words)) for word in words_of_name)
    )


def _skips_an_input(words: Sequence[str], facts: Facts) -> bool:
    """Catches "of a and c" where there is a `b` too."""
    tags = (tag for tag in facts.member.param_tags if not tag.name.startswith("<"))
    inputs = [tag.name for tag in tags if declared_type(facts.member, tag) not in PRIMITIVES]
    are_said = [set(split_identifier(name)[-1:]) <= set(words) for name in inputs]
    return are_said != sorted(are_said, reverse=True)


def is_grounded(text: str, facts: Facts, tag: Tag) -> bool:
    """Whether a tag's line keeps to the words of what it describes, and of linked comments."""
    member = facts.member
    kind = declared_type(member, tag) if tag.name else member.return_type
    names = [tag.name] if tag.name else [member.name, *(each.name for each in member.param_tags)]
    names += re.findall(r"\w+", kind) if type_noun(kind) else []
    own = {w.lower() for name in names for w in (*split_identifier(name), *words_of(name))}
    words = split_identifier(text)
    wholes = *facts.name[-1:], *split_identifier(member.owner)[-1:]
    if words[-1:] in (("for",), ("in",), ("with",), ("on",)) and words[-1] not in own:
        return False  # "the text to search for" is not `textToSearch`
    if words[-3:-1] == ("of", "the") and words[-1] in wholes:
        words = words[:-1]  # "the title of the book"
    claims = [word for word in words if word not in NEUTRAL_WORDS or word == "number"]
    is_clean = len(set(map(stem, claims))) == len(claims) and "[" not in text
    return is_clean and all(
        {word, word.removesuffix("s")} & own or any(word in note.words for note in facts.notes)
        for word in claims
    )


def claims_an_identity(result: str) -> bool:
    """Catches "this table" and "the new table", which only the body could prove."""
    return bool(_IDENTITY.match(result))


def _stutters(pieces: tuple[int, ...]) -> bool:
    """Whether the last piece repeats a run straight away, or a long run from anywhere."""
    if any(pieces[-size:] == pieces[-2 * size : -size] for size in range(1, _LONG_RUN)):
        return True
    last = pieces[-_LONG_RUN:]
    return any(pieces[i : i + _LONG_RUN] == last for i in range(len(pieces) - _LONG_RUN))


def _repeats_a_word(pieces: tuple[int, ...], piece: int, texts: Sequence[str]) -> bool:
    """Catches "the offset at the offset". Words inside identifiers do not count."""
    if not texts[piece].isalpha() or texts[piece] in FUNCTION_WORDS:
        return False
    in_identifier = said = False
    for earlier in pieces:
        if texts[earlier] in MARKS:
            in_identifier = texts[earlier] != CLOSE
        said |= earlier == piece and not in_identifier
    return said and not in_identifier


def _is_whole(words: Sequence[str]) -> bool:
    opened = sum(word in MARKS for word in words) - words.count(CLOSE)
    return (
        bool(words)
        and (words[0] in MARKS or words[0][0].isalnum())
        and words[-1] not in _DANGLING
        and {(CLOSE, "s"), ("the", "and"), ("the", "or")}.isdisjoint(pairwise(words))
        and opened == words.count(CLOSE)
        and words.count("(") == words.count(")")
        and words.count("[") == words.count("]")
        and words.count('"') % 2 == words.count("'") % 2 == 0
    )


def _is_invented(word: str, facts: Facts, target: Pieces) -> bool:
    """A number or unit that the input lacks, or pieces glued into a word that nothing has."""
    known = facts.lexicon.words
    if word in known:
        return False
    if _NUMBER.fullmatch(word):
        return True
    if is_unit(word):
        return sides_of(word).alike.isdisjoint(facts.stems)
    root = _INFLECTION.sub("", word)
    forms = (word, root, root + "e", root + "y")
    return not any(form in known or len(target.of_word(form)) == 1 for form in forms)


def _misfits(words: Sequence[str], facts: Facts, tag: Part) -> bool:
    """Whether it gives a result of the wrong type."""
    if tag.kind in ("param", "throws"):
        return False
    if facts.member.returns_nothing:
        return words[0] == "returns"
    return not facts.returns_boolean and bool(_BOOLEAN_RESULT.match(" ".join(words)))


def _guesses_a_condition(words: Sequence[str], facts: Facts, tag: Part) -> bool:
    """Catches "or null if there is none", unless the name or a linked comment has the condition."""
    if tag.kind == "param":
        is_flag = declared_type(facts.member, tag).lower() == "boolean"
    else:
        is_flag = facts.returns_boolean
    if is_flag:  # "true if" only says what the flag means
        return False
    return any(
        word in _CONDITIONALS
        and before not in _ASKING
        and word not in facts.name
        and not any(word in note.words.exact for note in facts.notes)
        for before, word in pairwise(("", *words))
    )


def _guesses_a_detail(words: Sequence[str], facts: Facts) -> bool:
    """Catches a number, a special value, a bound or a negation that only the body could prove."""
    claim = _AFTERTHOUGHT.sub("", " ".join(words)).split()
    return any(
        (word in _DETAILS or _NUMBER.fullmatch(word))
        and word not in facts.signature.exact
        and not (word in NEGATIONS and NEGATIONS & facts.signature.exact)
        and not any(word in note.words.exact for note in facts.notes)
        for word in claim
    )


def _binds_overrides(words: Sequence[str], facts: Facts) -> bool:
    """Catches "does nothing" and "returns 1" for a method whose overrides need not."""
    line = " ".join(word for word in words if word not in MARKS)
    return facts.is_overridable and bool(_FIXED_BEHAVIOUR.search(line))
