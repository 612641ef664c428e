"""Finds names in a comment that the code no longer has."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from hierarchynet.claims.body import Body
from hierarchynet.claims.model import Contradiction, Rewrite, ThrowsIf
from hierarchynet.claims.reading import Comment
from hierarchynet.claims.subjects import words_in
from hierarchynet.javadoc.layout import Layout
from hierarchynet.project.document import ProjectDocument
from hierarchynet.syntax.declarations import TYPES, Declaration
from hierarchynet.syntax.parsing import ancestors, text_of

_OWN_LINK = re.compile(r"\{@link(?:plain)?\s+#([A-Za-z_$][\w$]*)(?=[\s(}])")
_IMPLICIT = frozenset({"values", "valueOf"})


def lost_parameters(body: Body, comment: Comment, claim: ThrowsIf) -> Iterator[Contradiction]:
    """A condition's subject that is quoted as code, and is nothing that the member can see."""
    member, parameters = body.member, list(comment.subjects.types)
    for words in claim.condition.strangers if parameters else ():
        name = words.text
        tagged = (block.name for block in comment.layout.blocks if block.kind == "param")
        if name in tagged or _has_word(text_of(member.first_node), name):
            continue  # a stale tag, or a word for something that is there
        if any(_has_word(comment.description_of(each), name) for each in parameters):
            continue
        if _has_member(body.document, member, name) is not False:
            continue
        unnamed = [each for each in parameters if each not in claim.words.text.split()]
        is_only = len(unnamed) == 1 and "null" in claim.words.text
        meant = unnamed if is_only else get_close_matches(name, unnamed, 1)
        yield Contradiction(
            words.range,
            f"'{member.name}' has no parameter `{name}`.",
            member.name_node.byte_range,
            f"Its parameters are {', '.join(parameters)}.",
            Rewrite(words.range, f"`{meant[0]}`") if meant else None,
        )


def lost_members(
    document: ProjectDocument, declaration: Declaration, layout: Layout
) -> Iterator[Contradiction]:
    """Links such as `{@link #close()}`, where all members of the type are known."""
    for link in _OWN_LINK.finditer(layout.bare):
        name = link[1]
        is_example = layout.prose[link.start()] != "{"
        if is_example or name in _IMPLICIT or _seems_declared(document.source, name.encode()):
            continue
        if _has_member(document, declaration, name) is False:
            yield Contradiction(
                link.span(1),
                f"The comment links to `{name}`, which its type does not have.",
                declaration.name_node.byte_range,
                "No type around this has such a member.",
            )


def _has_word(text: str, name: str) -> bool:
    """Also as part of a longer name."""
    return f" {' '.join(words_in(name))} " in f" {' '.join(words_in(text))} "


def _seems_declared(source: bytes, name: bytes) -> bool:
    """A search that is much quicker than resolving the name."""
    return any(b" " + name + ending in source for ending in (b"(", b" =", b";", b",", b" ("))


def _has_member(document: ProjectDocument, declaration: Declaration, name: str) -> bool | None:
    """None if a supertype is out of sight, or a processor such as Lombok may add members."""
    if b"lombok" in document.source or document.tree.root_node.has_error:
        return None
    nodes = list(ancestors(declaration.first_node))
    if any(node.type in ("object_creation_expression", "enum_constant") for node in nodes[1:]):
        return None
    types = [document.view.declared_type(node) for node in nodes if node.type in TYPES]
    for known in types:
        if known is None or not known.knows_all_members:
            return None
        for each in known.lineage:
            if name in (each.symbol.name, *each.fields, *each.methods, *each.types):
                return True
    return False if types else None
