"""Takes what people have written about a declaration: its note, or its accessors' comments."""

import re
from collections.abc import Iterator

from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.project.symbols import FieldSymbol
from hierarchynet.syntax.comments import comment_text
from hierarchynet.text.sentences import NEUTRAL_WORDS
from hierarchynet.text.verbs import third_person
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.declarations.owners import Owner
from hierarchynet.writing.declarations.uses import How, Use, Uses
from hierarchynet.writing.declarations.word_lists import ACTIONS
from hierarchynet.writing.notes import (
    Form,
    Prose,
    capitalized,
    form_of,
    head_of,
    is_whole,
    note_about,
    notes_on,
    uncapitalized,
)

# Checkstyle's Google rules refuse a summary that starts so.
_REFUSED = re.compile(r"(?i)this method returns |a `\w+` is a |[^\w`]")
_THIS_IS = re.compile(r"(?i)^this is (?=(?:the|an?) )")
# True of the code, perhaps, but it does not say what the declaration is.
_ASIDE = re.compile(
    r"""(?ix) ^(?:this\ is|not\ sure|use|using|define|the\ (?:below|rest)|other|we)\b
    | \b(?:probably|eventually|in\ the\ future|forces\ us|compiler|fields)\b | ==|\w\*"""
)
_DETAIL = re.compile(
    r"(?i)\d+ |(?:guarded|protected|populated) by |initiali[sz]ed |only |defaults? (?:to|is) "
)
_GETS = re.compile(r"(?i)(?:gets?|returns?|retrieves?) (?=(?:the|an?|whether|this \w+'s) )")
_SETS = re.compile(r"(?i)sets? (?=(?:the|whether) )")
_TRUE_IF = re.compile(r"(?i)(?:returns? )?`?true`? (?:if and only if|iff?|when) ")
_OTHERWISE = re.compile(
    r"(?i)[,;]? (?:and |or )?(?:`?false`? otherwise|(?:otherwise|else),? `?false`?)$"
)
_OF_A_CALL = re.compile(
    r"(?i)\b(?:methods?|returns?|returned|given|specified|supplied|provided|passed|new|to set|this "
    r"call|constructor|param\w*|arguments?|false|copy)\b|<|\bthat is,"
)
# Where an accessor's summary turns from the value to what the method does.
_BEHAVIOUR = re.compile(
    r"""(?x) ,?\ (?:and|but|or|then)\ (?:then|never|also|always|does|will|may|throws
        |[a-z]+s\ (?:the|an?|it|its|all|any|this))\b
    | ,?\ (?:without|by|after|before|while)\ [a-z]+ing\b | ,\ [a-z]+ing\ (?:the|an?|it|if|until)\b
    | ;| ,?\ (?:atomically|immediately|lazily|safely)$"""
)
_JOINED_WORD = re.compile(r" (?:and|but|or|then) (\w+)")
_DOINGS = frozenset(map(third_person, ACTIONS | {"block", "repaint", "fail"}))
_DEFINES = re.compile(r"(?i)(?:the|an?|this|whether|how|which|what|where|number of) ")
_NAMES_METHODS = re.compile(r", (?:\w+ by|as returned by|as given to) ")
_FEWEST_WORDS, _ENOUGH_WORDS = 3, 7


def note_on_type(owner: Owner) -> Prose | None:
    return _usable(note_about(owner.symbol.comments)) if owner.quotes_people else None


def note_on_field(field: FieldSymbol, owner: Owner) -> Prose | None:
    notes = notes_on(field, owner.symbol.name) if owner.quotes_people else []
    return next(filter(None, map(_usable, notes)), None)


def stands_alone(note: Prose, name: str, has_value: bool) -> bool:
    """Whether it says what the variable is. A fragment may only be a remark on its value."""
    length = len(note.text.split())
    if _DEFINES.match(note.text) or length >= _ENOUGH_WORDS:
        return True
    is_named = bool(_stems(" ".join(head_of(note.text))) & _stems(name))
    return length >= _FEWEST_WORDS and (note.form is Form.SENTENCE or is_named or not has_value)


def with_remark(line: str, note: Prose | None) -> str:
    """Adds a note that cannot stand alone, unless the line has said it all."""
    if note is None or _stems(note.text) <= _stems(line):
        return line
    end = found.start() if (found := _NAMES_METHODS.search(line)) else len(line)
    return f"{line[:end]} ({note.phrase}){line[end:]}"


def _usable(note: Prose | None) -> Prose | None:
    """One that only adds a detail, such as "guarded by this", becomes a qualifier."""
    if note is None or note.form is Form.QUALIFIER:
        return note
    text = _THIS_IS.sub("", note.text)
    if _REFUSED.match(text) or _ASIDE.search(text):
        return None
    return note._replace(text=text, form=Form.QUALIFIER if _DETAIL.match(text) else note.form)


def noted_phrase(note: Prose) -> str:
    return _as_line(note.text)


def _as_line(text: str) -> str:
    """A name at its start is marked as code, since it can take no capital."""
    if capitalized(text)[0].islower():
        return re.sub(r"^[\w.]*\w(?:\(\))?", r"`\g<0>`", text)
    return uncapitalized(text)


def accessors_words(uses: Uses, known: str, is_fixed: bool) -> str | None:
    """The first phrase that says more than the `known` names do.

    A constructor's parameter describes only the first value of a field that is not fixed.
    """
    said = _stems(known)
    for phrase in _phrases(uses, is_fixed):
        phrase = _of_the_value(_OTHERWISE.sub("", phrase.rstrip(". ")))
        is_noun = is_whole(phrase) and form_of(phrase) is Form.NOUN_PHRASE
        fits = is_noun and not _OF_A_CALL.search(phrase) and not _REFUSED.match(phrase)
        if fits and " " in phrase and _stems(phrase) - said:
            return _as_line(phrase)
    return None


def _of_the_value(phrase: str) -> str:
    """Cuts off what the method does. Empty if that cannot be told apart, or cuts a condition."""
    value = _BEHAVIOUR.split(phrase, maxsplit=1)[0]
    is_cut_condition = value != phrase and phrase.lower().startswith("whether ")
    return "" if is_cut_condition or _DOINGS & {*_JOINED_WORD.findall(value)} else value


def _phrases(uses: Uses, is_fixed: bool) -> Iterator[str]:
    for use in uses.get(How.GETS, ()):
        summary, tags = _comment(use)
        if opening := _TRUE_IF.match(summary):
            yield "whether " + summary[opening.end() :]
        elif opening := _GETS.match(summary):
            yield summary[opening.end() :]
        elif summary.startswith(("The ", "Whether ")):
            yield summary
        result = tags.get("@return", "")
        yield "whether " + result[found.end() :] if (found := _TRUE_IF.match(result)) else result
    for use in uses.get(How.SETS, ()):
        summary, _ = _comment(use)
        if (opening := _SETS.match(summary)) and not re.search(rf" to |`{use.detail}`", summary):
            yield summary[opening.end() :]
    stores = uses.get(How.STORES, ())
    if is_fixed and len(stores) == len(uses.get(How.ASSIGNS, ())):
        for use in stores:
            if use.member.is_constructor:
                yield _comment(use)[1].get(f"@param {use.detail}", "")


def _comment(use: Use) -> tuple[str, dict[str, str]]:
    nodes = use.member.comment_nodes
    if not nodes or "@Deprecated" in use.member.modifiers:
        return "", {}
    comment = read_doc_comment(comment_text(nodes))
    return comment.summary, comment.tags


def _stems(text: str) -> set[str]:
    return {stem(word) for word in split_identifier(text) if word not in NEUTRAL_WORDS}
