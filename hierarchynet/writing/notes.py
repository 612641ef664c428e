"""Reads a plain `//` note as prose about its declaration, if that is what it is."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from hierarchynet.javadoc.sentence_end import first_stop
from hierarchynet.javadoc.triple_slashes import is_note
from hierarchynet.project.symbols import Comments, FieldKind, FieldSymbol
from hierarchynet.syntax.directives import is_directive
from hierarchynet.text.secrets import may_repeat_note
from hierarchynet.text.verbs import VERBS, third_person
from hierarchynet.text.words import split_identifier

_LONGEST_NOTE = 2_000  # characters, as is the next
_LONGEST_SENTENCE = 240

_NOT_PROSE = re.compile(
    r"""(?x) \b(?:TODO|FIXME|XXX|TBD)\b | ([-=*\#~_+/<>])\1\1
    | ^(?!-\d)[-=*\#~+/<>|@$\\!] | [-=*\#~]$
    | ^[A-Z\d_\W]+$ | ^\w+:// | ^[\w.]+(?:\(.*\))?\ ?[-+*/|&]?=[^=]
    | (?i: copyright | \blicen[cs]ed?\ (?:under|to)\b | spdx- | all\ rights\ reserved
        | ^(?:end)?region\b | editor-fold | ^(?:begin|end)(?:\ of)?\ [\w\ ]*(?:code|section)\b )"""
)
_HEADING = re.compile(
    r"""(?ix) (?:[\w.-]+,?\ ){0,3}
    (?: getters? | setters? | accessors | mutators | methods | constructors? | fields | constants
      | variables | members | helpers | utilities | overrides | implementations? | interface | api
      | functions | classes | stuff | section | operations )
    (?:\ (?:for|of|from|to|that|used|below|and)\b.*)?[.:]?$
    | (?:methods?|inherited|implemented|overridden|overrides?|implements?|implementation)
      \ (?:from|of)\b
    | from\ (?-i:[A-Z])[\w.]+(?:\ interface)?\.?$
    | (?:these|those|both|the\ following|following|the\ next\ (?:two|three|few|\d))\b"""
)
# What one maintainer tells another, about the code's history, its access or its faults.
_REMARK = re.compile(
    r"""(?ix) ^(?:since|see|c\.?f|n\.?b|note|warning|hack|workaround|fix(?:e[sd])?\ for|bug|issue
        |deprecated|unused|ignored?|no-?op|nothing|empty$|do\ not|don't|never|please|maybe|perhaps
        |probably|ugly|sorry|copied|taken\ from|adapted|borrowed|based\ on|added|generated|must\ be
        \ (?:public|static|first|last)|keep\ in\ sync|serialization|needs?\ to|no\ need)\b
    | ^(?:(?:is|are|should|can|does|did|has|will|was)\ (?:it|we|this|there|the))\b
    | ^(?:was|were|used\ to\ be|formerly|previously|originally|(?:changed|renamed)\ from)\b
    | ^(?:keep|leave|add|put|insert)\b.*\b(?:these|sorted|in\ order|alphabetical\w*|here|last$)\b
    | ^\w+\ \w+:// | \bcan\ be\ (?:speed|sped|improved|optimi)
    | visible\ ?for | \bfor\ (?:unit\ )?test(?:s|ing)?\b | \bpackage[-\ ](?:private|protected|local)
    | ^(?:not\ |non-|made\ )?(?:public|protected|private|static|final|volatile|synchronized)
      (?:$|\ (?:for|so|because|to|as|since|only)\b)
    | \b(?:above|below)(?:[.,;)]|$) | \bfor\ now\b | (?-i:\bI\b(?![/.])|\b[A-Z]{3,}-\d{3,}\b)"""
)
_QUALIFIER = re.compile(
    r"""(?ix) (?:in|per|between|from|relative\ to|measured\ in|at\ (?:least|most)|up\ to|as\ an?
        |(?:(?:in|ex)clusive|optional|nullable|(?:zero|one|0|1)-(?:based|indexed))(?!\ \w)
        |(?:in|ex)cluding
        |(?:may|can|might|must|cannot)\ (?:not\ )?be|(?:never|not|non|possibly)[-\ ](?:null|empty
        |negative)|(?:or\ )?`?(?:null|-?\d+)`?\ (?:if|when|until|unless|for|means))\b"""
)
_UNIT = re.compile(
    r"(?i)(?:(?:milli|micro|nano)?seconds|millis|nanos|ms|ns|minutes|hours|days|bytes|bits|[kmg]b"
    r"|pixels|degrees|radians|(?:kilo)?met(?:er|re)s|percent)"
)
_OPENS_CLAUSE = re.compile(
    r"(?i)(?:if|when|this|it|we|you|there|is|are|can|should|does|will|must|only|by|for|to|on|after"
    r"|before|[a-z]+ed (?:by|to|for|when|in|if|as|on|from|with|at|during)|true|false|holds?|keeps?"
    r"|tracks?|contains?|represents?|controls?|considers?|each|using)\b"
)
ASIDE = re.compile(r"\s*\([^()]*\)")
_CLAUSE_STARTS = re.compile(r"(?i)[,;(]| (?:that|which|who|whose|when|where|if|whether|while|as) ")
_FINITE_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|will|can|may|must|should|does|means"
    r"|(?!as\b|plus|minus|times|across|towards|versus)[a-z]+s(?= (?:the|an?|whether|how) ))\b"
)
_VERB_FORMS = VERBS | {third_person(verb) for verb in VERBS}
_FIRST_WORD = re.compile(r"[A-Za-z][a-z]*(?:-[a-z]+)*(?![\w.(\[-])")
_DANGLING = re.compile(
    r"(?i)(?:\b(?:the|an|and|or|of|but|unless|because|e\.g|i\.e)|[:,;?({\[])\.?$"
)
_AFTER_HEAD = re.compile(
    r"(?i)[,;:(]| (?:of|in|for|to|by|from|on|at|per|with|that|which|when|if|as|\w{2,}ed|sent) "
)
_PLURAL = re.compile(r"(?!(?:this|has|was|does|alias|bias|canvas|series)$)[a-z]{2,}[^sui]s")
_COUNTS = frozenset("count total num number size length n max min limit sum".split())
_SINGLE_VALUES = frozenset("String Integer Long Short Byte Double Float Boolean Character".split())
_MARKS_A_PLACE = re.compile(
    r"(?i)(end|start|begin)(?:ning)? (?:of (?!the |an? |this )|\w+(?: \w+)?$)"
)
_INLINE_CODE = re.compile(r"\{@(?:code|link) #?([^{}`\s]+)\}")


class Form(Enum):
    SENTENCE = auto()  # "Closes the file", "If set, nothing is sent"
    NOUN_PHRASE = auto()  # "number of rows", "how wide it is"
    QUALIFIER = auto()  # "in bytes", "null until it is opened": it follows a noun and a comma


class Prose(NamedTuple):
    """Plain text on one line, with code in backticks, and with no full stop at its end."""

    form: Form
    text: str  # the first sentence, with its first letter as it was written
    later: tuple[str, ...] = ()

    @property
    def sentence(self) -> str:
        """With a capital, unless it starts with a name from the code, and a full stop."""
        return capitalized(self.text) + "."

    @property
    def phrase(self) -> str:
        """As it would stand inside a sentence."""
        return uncapitalized(self.text)


def note_about(comments: Comments) -> Prose | None:
    """Reads the note above a type, or else the one beside it."""
    return read_note(comments.note_above) or read_note(comments.note_beside)


def notes_on(field: FieldSymbol, owner: str) -> list[Prose]:
    """Those above and beside it, unless they head a group of fields or mark a place among them."""
    is_plain = field.type.name.islower() or field.type.name in _SINGLE_VALUES
    names = (field.name, owner) if is_plain or field.kind is FieldKind.ENUM_CONSTANT else ()
    above = read_note(field.comments.note_above, names)
    beside = read_note(field.comments.note_beside, names)
    notes = filter(None, (None if above and _is_of_several(above, field) else above, beside))
    return [each for each in notes if not _marks_a_place(each, field)]


def head_of(text: str) -> tuple[str, ...]:
    """The words of a noun phrase, up to the one that it is about."""
    return split_identifier(_AFTER_HEAD.split(text, maxsplit=1)[0])


def _is_of_several(note: Prose, field: FieldSymbol) -> bool:
    """As "error codes" is, above one number. "Bytes sent" may describe a `total`."""
    head, words = "".join(head_of(note.text)[-1:]), split_identifier(field.name)
    if note.form is Form.QUALIFIER or not _PLURAL.fullmatch(head) or _UNIT.fullmatch(head):
        return False
    opening = head_of(note.text)
    is_verb = len(opening) > 1 and _PLURAL.fullmatch(opening[0])
    if len(opening) > 4 or is_verb or opening[0] in ("whether", "how", "if", "true"):
        return False
    written = field.type
    is_single = written.name.islower() or written.name in _SINGLE_VALUES
    is_single |= "static" in field.modifiers and not written.arguments
    is_named = any(map(_PLURAL.fullmatch, words)) or not _COUNTS.isdisjoint(words)
    return is_single and not written.dimensions and not is_named


def _marks_a_place(note: Prose, field: FieldSymbol) -> bool:
    found = _MARKS_A_PLACE.match(note.text)
    return found is not None and found[1].lower() not in split_identifier(field.name)


def read_note(note: str | None, names: Sequence[str] = ()) -> Prose | None:
    """`note` has no slashes. Reminders, headings, directives, code and licences give None.

    So does one that may tell a secret. `names` are those of the variable and of its type.
    """
    lines = (note or "")[:_LONGEST_NOTE].split("\n")
    lines = [line for line in lines if not is_directive(f"// {line}")]
    lines = list(takewhile(_is_prose, (_INLINE_CODE.sub(r"`\1`", line) for line in lines)))
    first, *later = list(sentences_of(_joined(lines))) or [""]
    if _HEADING.match(first) or _REMARK.search(first) or not is_whole(first):
        return None
    if not may_repeat_note(first, names):
        return None
    later = [each for each in later if may_repeat_note(each, names)]
    if _UNIT.fullmatch(first):
        first = f"in {first}"
    form = form_of(first)
    if form is not Form.QUALIFIER and " " not in first:
        return None
    return Prose(form, first, tuple(each for each in later if is_whole(each)))


def form_of(text: str) -> Form:
    opening = _CLAUSE_STARTS.split(ASIDE.sub("", text), maxsplit=1)[0]
    if _QUALIFIER.match(text):
        has_subject = text.lower().startswith(("in ", "from ")) and _FINITE_VERB.search(text)
        return Form.SENTENCE if has_subject or text.count(" ") > 12 else Form.QUALIFIER
    first, second, third, *_ = (*text.lower().split(), "", "", "")
    if first in ("whether", "how", "which", "what", "where"):
        return Form.NOUN_PHRASE
    is_verb = first in _VERB_FORMS and second != "of"
    is_verb |= second in _VERB_FORMS - VERBS and third in ("for", "to", "that") and first != "the"
    is_clause = is_verb or _OPENS_CLAUSE.match(text) or _FINITE_VERB.search(opening)
    return Form.SENTENCE if is_clause else Form.NOUN_PHRASE


def sentences_of(text: str) -> Iterator[str]:
    """Splits plain text, and drops the full stops."""
    start = 0
    while start < len(text):
        stop = first_stop(text, start, len(text))
        while stop and text.count("(", start, stop.end) > text.count(")", start, stop.end):
            stop = first_stop(text, stop.end, len(text))
        end = stop.end if stop else len(text)
        if sentence := text[start:end].strip().rstrip(".!\u3002 "):
            yield sentence
        start = end


def is_whole(sentence: str) -> bool:
    """Whether it can stand alone: it is not cut off, a question, markup or very long."""
    return (
        0 < len(sentence) <= _LONGEST_SENTENCE
        and sentence.isprintable()
        and not _DANGLING.search(sentence)
        and "{@" not in sentence
        and sentence.count("`") % 2 == 0
        and sum(map(sentence.count, "([")) == sum(map(sentence.count, ")]"))
    )


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:] if _FIRST_WORD.match(text) else text


def uncapitalized(text: str) -> str:
    is_word = _FIRST_WORD.match(text) and (text[1:2].islower() or re.match("A [a-zA-Z]{3}", text))
    is_name = re.search(rf"\w {re.escape(text.partition(' ')[0])}\b", text)
    return text[0].lower() + text[1:] if is_word and not is_name else text


def _is_prose(line: str) -> bool:
    is_wrapped_code = is_note(line) and not re.search(r"(?:\b[a-z]+,? ){4}.*[^;{}]$", line)
    return bool(line) and not is_wrapped_code and not _NOT_PROSE.search(line)


def _joined(lines: list[str]) -> str:
    """A line that starts like a sentence ends the one before, if that can end there."""
    text = ""
    for line in lines:
        opener = line.partition(" ")[0]
        is_new = opener.istitle() and (form_of(line) is Form.SENTENCE or opener in ("The", "A"))
        text += ". " if is_new and text[-1:].isalnum() and not _DANGLING.search(text) else " "
        text += line
    return " ".join(text.split())
