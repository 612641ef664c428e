"""Makes a member's summary from its own `@return` text, or from the note above it."""

import re

from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.comments import comment_text
from hierarchynet.syntax.members import Member
from hierarchynet.writing.links.passages import description_in, tag_in
from hierarchynet.writing.links.phrases import as_noun_phrase, without_type
from hierarchynet.writing.notes import Form, read_note

_RETURNS = re.compile(r"(?i)^(?:(?:it|this method) )?(?:will )?returns? ")
# A note like this gives a reason or a rule for the code, and does not say what the member does.
_EXPLAINS = re.compile(
    r"(?i)(?:if|when|on|because|as|so|but|and|also|otherwise|there|it|only|for|we|you|will|must"
    r"|should|required|needed|necessary|safe|the (?:synchroniz\w+|cast|annotation|suppress\w+)"
    r"|this (?:method )?(?:is|was|can|should|has|must|needs))\b"
)
_A_PROMISE = re.compile(r"(?:[,;] | \()(?:but )?(?:never|not) `?null\b.*")  # said once, in the tag
_FEWEST_WORDS = {Form.SENTENCE: 2, Form.NOUN_PHRASE: 4}


def summary_from_result(member: Member) -> str | None:
    """For a comment that has only tags."""
    comment = comment_text(member.comment_nodes) if member.comment_nodes else None
    if member.returns_nothing or description_in(comment):
        return None
    first, *later = tag_in(comment, "@return") or [None]
    phrase = first and as_noun_phrase(_RETURNS.sub("", without_type(first, member.return_type)))
    phrase = phrase and _A_PROMISE.sub("", phrase)
    is_cut_short = later and phrase and len(phrase.split()) < 2
    return f"Returns {phrase}." if phrase and not is_cut_short else None


def summary_from_note(document: ProjectDocument, member: Member) -> str | None:
    above = member.first_node.prev_sibling
    if above is None or above.type != "line_comment":
        return None
    method = document.view.declared_method(member.first_node)
    prose = read_note(method.symbol.comments.note_above) if method else None
    if not prose or prose.form not in _FEWEST_WORDS or _EXPLAINS.match(prose.text):
        return None
    may_be_an_excuse = "@SuppressWarnings" in member.modifiers and not re.match(
        r"\w+s (?:the|an?) ", prose.text
    )
    is_enough = len(prose.text.split()) >= _FEWEST_WORDS[prose.form]
    return prose.sentence if is_enough and not may_be_an_excuse else None
