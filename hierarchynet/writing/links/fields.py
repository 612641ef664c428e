"""Turns a field's comment into words for the value that is read from it or stored in it."""

import re
from bisect import bisect_left
from typing import NamedTuple

from hierarchynet.project.scopes import Field
from hierarchynet.project.symbols import FieldKind
from hierarchynet.text.sentences import FUNCTION_WORDS
from hierarchynet.text.words import name_words, split_identifier
from hierarchynet.writing.links.passages import Passage, description_in, tag_in
from hierarchynet.writing.links.phrases import adds_to, as_noun_phrase, has_determiner, stems_of
from hierarchynet.writing.notes import ASIDE, Form, capitalized, form_of, notes_on, uncapitalized

_LEAD_IN = re.compile(
    r"""(?ix) ^(?: (?:this\ (?:field\ |variable\ )?)?
        (?:is|holds|stores|contains|specifies|represents|tracks|tells|indicates|determines|controls)
        \ (?=(?:the|an?|whether|how|which)\ )
    | (?:an?\ |the\ )?(?:boolean\ )?(?:flag|property)\ (?:indicating|that\ \w+s|to\ indicate)
        \ (?=whether)
    | (?:an?\ )?reference\ to\ (?=the\ ) )"""
)
# These speak of the variable and not of its value: how it starts, is guarded or is kept.
_OF_THE_VARIABLE = re.compile(
    r"""(?ix) \b(?: defaults? | defaulted | initial(?:ly|i[sz]e[ds]?|i[sz]ation|\ value)
    | starts?\ (?:at|as|out|with) | guard(?:ed|s) | lock(?:s|ed|ing)? | synchroni[sz]\w+ | volatile
    | protected | private | thread[-\ ]?safe | mutex | monitor | transient | final | lazy | lazily
    | cached | storage | temporary | work\ ?space | field | variable | constructor | getter | setter
    | see | above | below | overwritten | here | injected
    | (?:set|updated|accessed|written)\ by )\b"""
)
_PAUSE = re.compile(r"[,;] | - ")
_FACT = re.compile(
    r"""(?ix) \b(?: null | negative | positive | zero | (?:in|ex)clusive | range | pixels
    | between\ -?\d | (?:milli|micro|nano)?seconds | millis | ms | minutes | bytes | percent
    | at\ (?:least|most) | degrees | radians | met(?:er|re)s )\b
    | (?<![\w.])-1\b | \b0\ (?:if|means|for)\b"""
)
_ABOUT_THE_VALUE = re.compile(
    r"(?i)(?:an? |the )?(?:`?(?:null|zero|-?\d+)\b|(?:negative |positive )?values?\b|it |this is "
    r"|units? |range|valid |always |should |will be |is |set to |if (?:`?null|zero|negative|-?\d))"
)
_CHANGES = re.compile(r"(?i)\b(?:until|once|after|before|yet|so far|current(?:ly)?|last|latest)\b")
_PAIRING = re.compile(r"(?i)^(?!.*\bmap).*(?:\bto\b|[-=]>)")  # "id to name" is no one noun
_LITERAL_FIRST = re.compile(r"(?i)`?(?:true|false)\b")


class Value(NamedTuple):
    """A noun phrase, or "true if …", and sentences on its units, range and null."""

    phrase: str
    facts: tuple[str, ...]

    @property
    def text(self) -> str:
        return ". ".join((self.phrase, *self.facts))

    @property
    def can_be_set(self) -> bool:
        """Whether it reads well after "Sets"."""
        return not _LITERAL_FIRST.match(self.phrase)


def value_of(field: Field, is_incoming: bool = False) -> Value | None:
    """An incoming value is a parameter, to which the field's changes over time do not apply."""
    name, (first, *later) = field.symbol.name, _said_of(field) or [None]
    noun = _noun(name)
    phrase, qualifiers, facts = None, list[str](), list[str]()
    if first and (first := _of_the_value(_LEAD_IN.sub("", first), name)):
        if form_of(first) is Form.QUALIFIER or re.match(r"(?i)used (?:to|for|by|when) ", first):
            qualifiers.append(uncapitalized(first))
        elif not (phrase := _phrase(first, field)):
            later.insert(0, first)
    for sentence in later:
        if sentence and _FACT.search(sentence) and (fact := _of_the_value(sentence, name)):
            if form_of(fact) is Form.QUALIFIER and not facts:
                qualifiers.append(uncapitalized(fact))
            elif _ABOUT_THE_VALUE.match(fact):
                facts.append(capitalized(fact))
    if is_incoming:
        qualifiers = [each for each in qualifiers if not _CHANGES.search(each)]
        facts = [each for each in facts if not _CHANGES.search(each)]
        if phrase and re.search(r"(?i)\b(?:until|yet|so far)\b", phrase):
            return None
    if not (phrase := phrase or (noun if str(field.symbol.type) != "boolean" else None)):
        return None
    for qualifier in qualifiers:
        phrase += ", " if re.match(r"(?!may|can|m[ui]\w+t)", qualifier) else ", which "
        phrase += re.sub(
            r"^(?=`?(?:null|-?\d+)`? (?:if|when|until|unless|for)\b)", "or ", qualifier
        )
    value = Value(phrase, tuple(facts))
    return value if adds_to(value.text, name) else None


def component_tag(field: Field) -> Passage:
    """What its record's comment says of a component."""
    is_component = field.symbol.kind is FieldKind.RECORD_COMPONENT
    doc = field.owner.symbol.comments.doc if is_component else None
    return tag_in(doc, f"@param {field.symbol.name}")


def _said_of(field: Field) -> Passage:
    """The doc comment comes first, and a note may add to it."""
    comments = field.symbol.comments
    passage = component_tag(field)
    if comments.doc and not passage and not _shares_comment(field):
        passage = description_in(comments.doc)
    for prose in notes_on(field.symbol, field.owner.symbol.name):
        passage += [prose.text, *prose.later]
    return passage


def _shares_comment(field: Field) -> bool:
    """Whether it is declared with others, as in `int x, y;`."""
    fields = field.owner.symbol.fields
    at = bisect_left(fields, field.symbol.line, key=lambda each: each.line)
    near = fields[max(at - 1, 0) : at + 2]
    return sum(each.comments.doc is field.symbol.comments.doc for each in near) != 1


def _of_the_value(sentence: str, name: str) -> str | None:
    """Cuts off what is said of the variable, if that is an aside or the end of the sentence."""
    own = set(split_identifier(name))

    def strays(text: str) -> bool:
        return any(each[0].lower() not in own for each in _OF_THE_VARIABLE.finditer(text))

    sentence = ASIDE.sub(lambda aside: "" if strays(aside[0]) else aside[0], sentence)
    if not strays(sentence):
        return sentence
    pause = _PAUSE.search(sentence)
    opening = sentence[: pause.start()] if pause else ""
    is_apart = pause and strays(" ".join(sentence[pause.end() :].split()[:2]))
    is_balanced = opening.count("(") == opening.count(")") and opening.count("`") % 2 == 0
    return opening if is_apart and is_balanced and not strays(opening) else None


def _phrase(sentence: str, field: Field) -> str | None:
    """With no article, it must share a word with the name, or it may be a heading or an order."""
    is_flag = str(field.symbol.type).lower() == "boolean"
    if is_flag != bool(re.match(r"(?i)whether |`?true`? (?:if|iff|when)\b", sentence)):
        return None
    if field.symbol.type.name.endswith("Map") and _PAIRING.search(sentence):
        return None
    is_sure = is_flag or has_determiner(sentence) or bool(component_tag(field))
    named = {word[:3] for word in stems_of(field.symbol.name)}
    is_named = any(word[:3] in named for word in split_identifier(sentence))
    return as_noun_phrase(sentence) if is_sure or is_named else None


def _noun(name: str) -> str | None:
    words = name_words(re.sub("^m(?=[A-Z])", "", name))
    is_noun = name.isascii() and len("".join(words)) > 2 and words[0] not in FUNCTION_WORDS
    return " ".join(("the", *words)) if is_noun else None
