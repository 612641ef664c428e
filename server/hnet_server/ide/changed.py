"""Finds the declarations whose own code or comment differs from an earlier text of their file."""

from collections import Counter
from collections.abc import Sequence

from hierarchynet.project.history import Signature
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import Document


def changed_declarations(document: Document, earlier: Sequence[Document]) -> list[Declaration]:
    """Those that differ from every earlier text, as a merge has several.

    Indentation, line ends and order do not count, and a type's members are not its own code.
    """
    changed = document.declarations
    for before in earlier:
        if not before.refusal:
            starts = {each.start for each in _new_in(document, before)}
            changed = [each for each in changed if each.start in starts]
    return changed


def counterparts(members: Sequence[Declaration], document: Document) -> list[Declaration]:
    """The same declarations in another text of their file."""
    wanted = {(each.kind, Signature.of(each)) for each in members}
    return [each for each in document.declarations if (each.kind, Signature.of(each)) in wanted]


def _new_in(document: Document, before: Document) -> list[Declaration]:
    """Each old one accounts for one new one: in the same type if it can, else in a renamed one."""
    old = Counter((each.owner, _words(before, each)) for each in before.declarations)
    strays = []
    for each in document.declarations:
        if old[key := (each.owner, _words(document, each))]:
            old[key] -= 1
        else:
            strays.append((each, key[1]))
    left = Counter(words for _, words in old.elements())
    new = []
    for each, words in strays:
        left[words] -= 1
        if left[words] < 0:
            new.append(each)
    return new


def _words(document: Document, member: Declaration) -> bytes:
    spans = [*(node.byte_range for node in member.comment_nodes), (member.start, member.end)]
    return b" ".join(word for start, end in spans for word in document.source[start:end].split())
