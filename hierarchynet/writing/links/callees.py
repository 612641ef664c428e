"""Takes a callee's words for a parameter that is only passed on, or a result that is returned."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tree_sitter import Node

from hierarchynet.project.document import ProjectDocument
from hierarchynet.project.overloads import Call
from hierarchynet.project.symbols import CallableSymbol
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.text.verbs import VERBS
from hierarchynet.writing.links.mentions import in_callers_terms
from hierarchynet.writing.links.passages import tag_in, whole_text
from hierarchynet.writing.links.phrases import adds_to, as_tag_text, covers, stems_of
from hierarchynet.writing.links.uses import Argument, Uses, arguments_of

_OF_THE_RESULT = re.compile(
    r"(?i)\b(?:return\w*|this (?:method|function|call)|null\b.*\b(?:new|created|declared))\b"
)
_NOT_NULL = re.compile(r"(?i)@(?:\w+\.)*No[nt]Null")
_OF_ITS_PLACE = re.compile(r"(?i)\b(?:first|second|third|left|right|other|another)\b")
_PURPOSE = re.compile(r"\bto (\w+)")
_AROUND_A_WHOLE_CALL = ("expression_statement", "return_statement", "constructor_body")
_NULL = re.compile(r"(?i)\bnull")
_PRIMITIVES = frozenset("boolean byte short char int long float double".split())


class _Link(NamedTuple):
    """A call of something that has a doc comment."""

    call: Call
    caller: CallableSymbol
    names: dict[str, str | None]  # the caller's parameter that each of the callee's gets
    is_same_object: bool
    is_same_operation: bool  # an overload, a namesake in another type, or `this(…)` or `super(…)`

    def text(self, label: str, subject: str) -> str | None:
        text = whole_text(tag_in(self.call.callee.symbol.comments.doc, label))
        return text and in_callers_terms(text, self.names, subject, self.is_same_object)


class Callees:
    """What one member calls."""

    def __init__(self, document: ProjectDocument, member: Member, uses: Uses) -> None:
        self._document, self._member, self._uses = document, member, uses
        self._links: dict[Node, _Link | None] = {}

    def parameter_text(self, name: str) -> str | None:
        """Any other use, such as a test for null, may give the parameter another meaning."""
        uses = self._uses
        if name in uses.reassigned or name in uses.otherwise_used or name in uses.stored:
            return None
        return _agreed(self._argument_text(name, each) for each in uses.passed.get(name, ()))

    def result_text(self) -> str | None:
        returned = self._uses.returned
        if any(each.type != "method_invocation" for each in returned):
            return None
        return _agreed(map(self._returned_text, returned))

    def _argument_text(self, name: str, argument: Argument) -> str | None:
        link = self._link(argument.call)
        theirs = link.call.parameter_for(argument.position) if link else None
        text = link.text(f"@param {theirs.name}", theirs.name) if link and theirs else None
        if not (link and theirs and text and adds_to(text, name)):
            return None
        ours = [each.name for each in link.caller.parameters]
        if name not in ours:
            return None
        own_type = str(link.caller.parameters[ours.index(name)].type)
        is_same_type = own_type == str(theirs.type)
        is_moved = ours.index(name) != argument.position or not link.is_same_operation
        if (
            (name != theirs.name and not (is_same_type and _says_as_much(text, name, link)))
            or (_NULL.search(text) and (own_type in _PRIMITIVES or self._forbids_null))
            or (_OF_THE_RESULT.search(text) and argument.call not in self._uses.returned)
            or (_OF_ITS_PLACE.search(text) and is_moved and name != theirs.name)
            or self._serves_a_step(text, argument.call)
        ):
            return None
        if re.match(rf"{re.escape(name)} (?:the|an?|whether) ", text):  # the name, written twice
            text = text.partition(" ")[2]
        return as_tag_text(text, theirs.type.name)

    def _serves_a_step(self, text: str, call: Node) -> bool:
        """Whether "the key to look up" tells only of a call that feeds the member's real work."""
        is_statement = call.parent is not None and call.parent.type in _AROUND_A_WHOLE_CALL
        verbs = VERBS.intersection(_PURPOSE.findall(text)) - {"use"}
        return not is_statement and not all(covers(self._member.name, each) for each in verbs)

    @property
    def _forbids_null(self) -> bool:
        return any(_NOT_NULL.search(text_of(part)) for part in self._member.header)

    def _returned_text(self, call: Node) -> str | None:
        if (link := self._link(call)) is None:
            return None
        callee, name = link.call.callee.symbol, self._member.name
        text = link.text("@return", callee.name)
        if not (text and callee.result == link.caller.result and adds_to(text, name)):
            return None
        is_ours = link.is_same_operation or covers(f"{text} {callee.name}", name)
        return as_tag_text(text, self._member.return_type) if is_ours else None

    def _link(self, node: Node) -> _Link | None:
        if node not in self._links:
            self._links[node] = self._resolve(node)
        return self._links[node]

    def _resolve(self, node: Node) -> _Link | None:
        view = self._document.view
        call, caller = view.call(node), view.declared_method(self._member.first_node)
        if not (call and caller and call.callee.symbol.comments.doc) or call.callee is caller:
            return None
        callee = call.callee.symbol
        names: dict[str, str | None] = dict.fromkeys(each.name for each in callee.parameters)
        for position, argument in enumerate(arguments_of(node)):
            if parameter := call.parameter_for(position):
                names[parameter.name] = self._uses.unchanged(argument)
        variables = {each.name for each in caller.symbol.type_parameters}
        for each in callee.type_parameters:
            names.setdefault(each.name, each.name if each.name in variables else None)
        receiver = node.child_by_field_name("object")
        is_chained = node.type == "explicit_constructor_invocation"
        is_same_object = is_chained or (
            node.type == "method_invocation"
            and (receiver is None or receiver.type in ("this", "super"))
            and call.callee.owner in caller.owner.lineage
        )
        is_same_operation = is_chained or callee.name == caller.symbol.name
        return _Link(call, caller.symbol, names, is_same_object, is_same_operation)


def _says_as_much(text: str, name: str, link: _Link) -> bool:
    """A name of a letter or two says nothing, and so cannot show that the roles are the same."""
    is_telling = any(len(word) > 2 for word in stems_of(name))
    return covers(text, name) if is_telling else link.is_same_operation


def _agreed(texts: Iterable[str | None]) -> str | None:
    """Stops at the first that is missing or differs."""
    first = None
    for text in texts:
        if text is None or (first or text) != text:
            return None
        first = text
    return first
