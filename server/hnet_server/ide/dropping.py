"""Tells when all that a stale tag says is about something that no longer exists."""

import re
from functools import lru_cache
from itertools import islice

from hierarchynet.javadoc.layout import Block
from hierarchynet.javadoc.sentence_end import first_stop
from hierarchynet.javadoc.tag_extent import extent_of
from hierarchynet.javadoc.triple_slashes import markdown_rule
from hierarchynet.syntax.comments import trails_code
from hierarchynet.syntax.declarations import TYPES, Declaration
from hierarchynet.syntax.members import Member, members_of
from hierarchynet.syntax.parsing import COMMENTS, ancestors, children_from, text_of, unqualified
from hierarchynet.text.words import split_identifier
from hnet_server.ide.written import Written

_COMMENTED_OUT = re.compile(r"\w\s*\(.*\)[\w\s,.]*[{;]|^\W*(?:public|protected|private)\s", re.M)
_HOLDS_ARGUMENTS = re.compile(r"\.\.\.|\b(?:(?:String|Object)[\s\w]*+\[\]|Map<|Properties\b)")
_SAYS_WHEN_IT_RETURNS = re.compile(r"(?i)(?:if|when|after|once|only|never|immediately|via)\b")
_EXCEPTION = re.compile(r"\b[A-Z]\w*(?:Exception|Error)\b")
_REPORTED_OTHERWISE = re.compile(r"(?i)\b(?:wrap|cause\b|unchecked|future|callback|listener)")
_FAILS_LATER = re.compile(
    r"Future|Stage|Promise|Stream<|Mono|Flux|Publisher|Observable|Single|Task|Call|Supplier|Try\b"
    r"|Iterator|Iterable|Result|Either"
)
_SMUGGLES = re.compile(rb"(?i)sneak|rethrow|uncheck|throwException|propagate")
_OPENS, _CLOSES = (re.compile(rf"(?i)<{slash}(?:[uod]l|table|pre)\b") for slash in ("", "/"))
_OF_THE_MEMBER = re.compile(r"(?i)\b(?:method|constructor|call(?:er)?s?|thread\w*|note|warning)\b")
_IN_PLACE_OF_A_RESULT = re.compile(r"(?i)^\W*(?:nothing|void|none)\b.*\w.* .* |\bside.effect")
_NEAR_MEMBERS = 3


def lacks_a_result(member: Declaration) -> bool:
    """Whether it is a callable with none. Other tools may read a field's `@return`."""
    return isinstance(member, Member) and member.returns_nothing


def is_all_gone(written: Written, member: Declaration, block: Block, was_declared: bool) -> bool:
    """`was_declared` if an earlier text shows that the member had the tag's parameter."""
    rest, is_clear = extent_of(written.layout, block)
    words = " ".join(written.layout.bare[block.start + block.head.end : rest].split())
    if block.runs_on or not is_clear or _says_more(block, words):
        return False
    if block.kind == "throws":
        return not _may_fail_so(member, block)
    if block.kind == "return":
        names = written.parameters.names
        is_passed_out = not names.isdisjoint(re.findall(r"[\w$]{2,}", block.words))
        return not (is_passed_out or _SAYS_WHEN_IT_RETURNS.match(block.words))
    if not block.words:
        return True
    if not written.parameters.names.isdisjoint(block.names):
        return False
    return was_declared or not _may_describe_something_else(written, member, block)


def is_anothers(written: Written, member: Declaration) -> bool:
    """Whether the comment was written for code that is commented out, or was pushed down."""
    between = written.document.source[written.end : member.start].decode(errors="replace")
    if _COMMENTED_OUT.search(between[:2000]):
        return True
    blocks, parent = written.layout.blocks, member.first_node.parent
    described = {block.name for block in blocks if block.kind == "param"}
    has_no_result = lacks_a_result(member) and any(block.kind == "return" for block in blocks)
    if parent is None or (described <= written.parameters.names and not has_no_result):
        return False
    below = (node for node in children_from(parent, member.end) if node.type not in COMMENTS)
    others = (each for node in islice(below, _NEAR_MEMBERS) for each in members_of(node))
    return any(
        described == {tag.name for tag in other.param_tags}
        and (not described <= written.parameters.names or _is_result_of(other, written, member))
        for other in others
        if not other.comment_nodes and "@Override" not in other.modifiers
    )


def is_javadoc_only_by_its_tags(written: Written, member: Declaration) -> bool:
    """Whether it has three slashes, and its description alone would be a plain note."""
    layout = written.layout
    if not (layout.is_markdown and layout.description and layout.blocks):
        return False
    rule = markdown_rule(b"", written.document.java_version)
    return not rule.accepts(layout.head) or trails_code(member.comment_nodes[0])


def _says_more(block: Block, words: str) -> bool:
    """Whether its first paragraph goes on about the member, or leaves an element open."""
    if len(_OPENS.findall(words)) != len(_CLOSES.findall(words)):
        return True
    stop = first_stop(words, 0, len(words))
    later = words[stop.end :] if stop else ""
    if block.kind == "param":
        return bool(_OF_THE_MEMBER.search(later))
    return bool(later.strip() or (block.kind == "return" and _IN_PLACE_OF_A_RESULT.search(words)))


def _is_result_of(other: Declaration, written: Written, member: Declaration) -> bool:
    said = set(split_identifier(written.layout.bare[:2000])) | {"get", "is", "has"}
    is_named = said.issuperset(split_identifier(other.name))
    return is_named and not lacks_a_result(other) and not said >= {*split_identifier(member.name)}


def _may_describe_something_else(written: Written, member: Declaration, block: Block) -> bool:
    """Such as a class's constructor, its type parameter, or the elements of `String[] args`."""
    if not block.name.startswith("<"):
        is_class = not isinstance(member, Member) and member.kind != "record_declaration"
        return is_class or bool(_HOLDS_ARGUMENTS.search(written.parameters.header))
    types = (node for node in ancestors(member.first_node.parent) if node.type in TYPES)
    lists = " ".join(text_of(node.child_by_field_name("type_parameters")) for node in types)
    return block.name.strip("<> ") in re.findall(r"[\w$]+", lists)


def _may_fail_so(member: Declaration, block: Block) -> bool:
    """The failure may still happen, and reach the caller in another way."""
    name = unqualified(block.name)
    return bool(
        (block.words and name in ("Exception", "Throwable"))  # which unchecked ones are too
        or set(_EXCEPTION.findall(block.words)) - {name}
        or _REPORTED_OTHERWISE.search(block.words)
        or _passes_failures_on(member)
    )


@lru_cache(maxsize=1)
def _passes_failures_on(member: Declaration) -> bool:
    body = b"".join(part.text or b"" for part in member.body)
    rethrows = _SMUGGLES.search(body) or (b"catch" in body and b"throw" in body)
    return bool(
        rethrows or (isinstance(member, Member) and _FAILS_LATER.search(member.return_type))
    )
