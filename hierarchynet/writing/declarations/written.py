"""Takes what people have written about a declaration: its note, or its accessors' comments."""

import re
from collections.abc import Iterator

from hierarchynet.javadoc.reading import read_doc_comment
from hierarchynet.project.symbols import Comments
from hierarchynet.syntax.comments import comment_text
from hierarchynet.text.sentences import NEUTRAL_WORDS
from hierarchynet.text.words import split_identifier, stem
from hierarchynet.writing.declarations.uses import How, Use, Uses
from hierarchynet.writing.notes import (
    Form,
    Prose,
    capitalized,
    form_of,
    is_whole,
    note_about,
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


def note_of(comments: Comments, *names: str) -> Prose | None:
    """One that only adds a detail, such as "guarded by this", becomes a qualifier."""
    note = note_about(comments, names)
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
        phrase = _OTHERWISE.sub("", phrase.rstrip(". "))
        is_noun = is_whole(phrase) and form_of(phrase) is Form.NOUN_PHRASE
        fits = is_noun and not _OF_A_CALL.search(phrase) and not _REFUSED.match(phrase)
        if fits and " " in phrase and _stems(phrase) - said:
            return _as_line(phrase)
    return None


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
