"""Proves a parameter's new name from the declaration's earlier text."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache

from hierarchynet.project.history import History, Signature, Version
from hierarchynet.syntax.comments import doc_comment_before
from hierarchynet.syntax.declarations import Declaration
from hierarchynet.syntax.document import Document
from hierarchynet.syntax.members import CLOSING, OPENING
from hierarchynet.syntax.outline import declaration_at
from hierarchynet.syntax.parsing import leaves, text_of
from hierarchynet.text.opposites import sides_of
from hierarchynet.text.words import split_identifier, stem

_ANY_PARAMETER = "\0"
_EXTENTS = frozenset({"length", "len", "count", "size"})
_ARGUMENT_ENDS = {",": ")"}  # an argument that another follows is used as before


class Shape:
    """How a declaration declares and uses its parameters."""

    def __init__(self, member: Declaration) -> None:
        self.member = member
        self.names = [tag.name for tag in member.param_tags]

    @cached_property
    def types(self) -> dict[str, tuple[str, ...]]:
        """The tokens of each one's type, in which all type variables are alike."""
        tokens = [token for part in self.member.header for token in leaves(part)]
        places = {token.start_byte: index for index, token in enumerate(tokens)}
        variables = {name.strip("<>") for name in self.names if name[0] == "<"}
        texts = [_ANY_PARAMETER if (t := text_of(each)) in variables else t for each in tokens]
        types, previous = {}, 0
        for tag in self.member.param_tags:
            place = places[tag.start]
            types[tag.name] = () if tag.name[0] == "<" else _type_in(texts[previous:place])
            previous = place + 1
        return types

    @cached_property
    def code(self) -> list[str]:
        return [text_of(token) for part in self.member.body for token in leaves(part)]

    @cached_property
    def uses(self) -> dict[str, Counter[tuple[str, ...]]]:
        """For each word of the body, the tokens beside it, and the callee or target before it."""
        uses: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        code, lead = ["", *self.code, "", ""], ""
        for before, word, after, next_word in zip(code, code[1:], code[2:], code[3:], strict=False):
            if before != "." and after != "(":
                selected = next_word if after == "." else ""
                uses[word][lead, before, _ARGUMENT_ENDS.get(after, after), selected] += 1
            if word in (";", "{", "}") or after in ("(", "="):
                lead = word if after in ("(", "=") else ""
        return uses


def _type_in(tokens: list[str]) -> tuple[str, ...]:
    """The type that ends a run of tokens, without its modifiers."""
    depth = 0
    for index in reversed(range(len(tokens))):
        depth += (tokens[index] == ">") - (tokens[index] == "<")
        if depth <= 0 and tokens[index] not in ("<", "[", "]", "..."):
            return tuple(tokens[index:])
    return ()


class Earlier:
    """A declaration, and what it was before."""

    def __init__(self, document: Document, member: Declaration, history: History) -> None:
        self._document, self._history, self._now = document, history, Shape(member)
        self._shapes: dict[Version, Shape | None] = {}

    def with_parameter(self, name: str) -> Shape | None:
        """Half-way through a rename by hand, the body has the new name and the header the old."""
        unused = None
        for versions in self._history.versions_with(name.strip("<>")):
            shape = self._shape_among(versions, name)
            if shape and (name in shape.uses or name[0] == "<" or not shape.member.body):
                return shape
            unused = unused or shape
        return unused

    def successors(self, old: str, before: Shape) -> list[str]:
        """The parameters that may be `old` now. One alone is proof."""
        now, kept = self._now, set(before.names)
        alike = [name for name in now.names if (name[0] == "<") == (old[0] == "<")]
        is_flag = before.types[old] in (("boolean",), ("Boolean",))
        alike = [name for name in alike if now.types[name] == before.types[old]]
        if (used := before.uses.get(old)) and old not in now.uses:
            found = [name for name in alike if used <= now.uses.get(name, Counter())]
            found = [name for name in found if name not in kept] or found
            if len(found) > 1 or is_flag:
                found = [name for name in found if self._is_only_change(old, name, before)]
        else:  # nothing uses it, or the body is still to be changed
            place = _places(before.names, set(now.names))[old]
            places = _places(now.names, kept)
            found = [name for name in alike if places.get(name) == place]
            found = [name for name in found if not _qualify_differently(old, name)]
            if is_flag and not used:  # a flag in the same place often means the opposite
                found = [name for name in found if are_alike(old, name)]
        spelled_out = {name for name in alike if name not in kept and _abbreviates(old, name)}
        is_crossed = len(old) < 3 and spelled_out and spelled_out.isdisjoint(found)
        return [] if is_crossed else [name for name in found if not mean_otherwise(old, name)]

    def _is_only_change(self, old: str, new: str, before: Shape) -> bool:
        """Whether the bodies differ in names alone, with `new` wherever `old` was."""
        now = self._now
        gone, added = {*before.names} - {*now.names}, {*now.names} - {*before.names}
        pairs = zip(before.code, now.code, strict=False)
        return len(before.code) == len(now.code) and all(
            a == b or (a in gone and b in added and (a == old) == (b == new)) for a, b in pairs
        )

    def _shape_among(self, versions: list[Version], name: str) -> Shape | None:
        """An overload that is still there was only copied from."""
        member = self._now.member
        comment = (doc_comment_before(member.first_node) or "").split()
        present = _signatures(self._document)
        found = [
            version
            for version in versions
            if name.strip("<>") in version.signature.header and version.signature not in present
        ]
        namesakes = [each for each in found if each.signature[:2] == (member.owner, member.name)]
        described = [each for each in namesakes or found if each.comment.split() == comment]
        if len(chosen := described or namesakes) != 1:
            return None
        if chosen[0] not in self._shapes:
            self._shapes[chosen[0]] = _shape_of(chosen[0])
        shape = self._shapes[chosen[0]]
        return shape if shape and name in shape.names else None


def are_alike(old: str, new: str) -> bool:
    """Whether one name spells the other out or adds to it, as `bufferSize` does for `buf`."""
    short, long = sorted(map(split_identifier, (old, new)), key=lambda words: len("".join(words)))
    is_negated = not {"no", "not", "non", "without", "skip"}.isdisjoint({*long} - {*short})
    return (
        len("".join(short)) >= 3
        and not is_negated
        and all(any(other.startswith(word) for other in long) for word in short)
    )


def mean_otherwise(old: str, new: str) -> bool:
    """As `min` and `max` do, or "in seconds" and `millis`. `old` is a name or its description."""
    ours = set(split_identifier(old))
    theirs = set(map(stem, split_identifier(new))) - set(map(stem, ours))
    is_bound_and_extent = old.isidentifier() and "end" in ours and bool(theirs & _EXTENTS)
    return is_bound_and_extent or any(theirs & sides_of(word).opposed for word in ours)


def _qualify_differently(old: str, new: str) -> bool:
    """As `userId` and `fileId` do."""
    ours, theirs = set(split_identifier(old)), set(split_identifier(new))
    return bool(ours & theirs and ours - theirs and theirs - ours) and not are_alike(old, new)


def _abbreviates(old: str, new: str) -> bool:
    return new.lower().startswith(old.lower())


def _places(names: list[str], kept: set[str]) -> dict[str, str]:
    """Maps each name that is not kept to the kept one before it."""
    places, neighbour = {}, ""
    for name in names:
        if name in kept:
            neighbour = name
        else:
            places[name] = neighbour
    return places


def _shape_of(version: Version) -> Shape | None:
    """A type's header gets an empty body."""
    tree = Document(f"{OPENING}{version.code} {{}}{CLOSING}".encode()).tree
    member = declaration_at(tree, len(OPENING))
    return Shape(member) if member and member.start == len(OPENING) else None


@lru_cache(maxsize=1)
def _signatures(document: Document) -> frozenset[Signature]:
    return frozenset(map(Signature.of, document.declarations))
