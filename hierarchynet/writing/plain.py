"""Writes lines from the syntax tree alone. They say only what the code or its names do."""

import re
from contextlib import suppress

from hierarchynet.analysis.conditions import Unsayable, in_words, part_of, quotable
from hierarchynet.analysis.throw_conditions import ALWAYS, throw_condition
from hierarchynet.analysis.thrown import simple_name, thrown_type
from hierarchynet.javadoc.tags import Part, Tag
from hierarchynet.syntax.members import Member
from hierarchynet.syntax.overriding import is_overridable
from hierarchynet.syntax.parsing import text_of
from hierarchynet.syntax.simple_bodies import (
    accessed_field,
    is_empty,
    only_statement,
    returned_value,
    stored_parameter,
)
from hierarchynet.syntax.statements import run_now, statements_of
from hierarchynet.syntax.tag_types import declared_type
from hierarchynet.text.verbs import VERBS
from hierarchynet.text.words import name_words
from hierarchynet.writing.name_phrases import (
    LISTED_NAMES,
    class_name,
    given,
    listed,
    may_register,
    name_phrase,
    noun,
)

_VARIABLE = re.compile(r"(?:this\.)?(?!true$|false$|null$|this$)([a-z]\w*)")
_ASSIGNMENTS = {"=": "sets {0} to {1}", "+=": "adds {1} to {0}", "-=": "subtracts {1} from {0}"}
_UPDATES = {"++": "increments", "--": "decrements"}
_MAX_OUTLINED_BYTES = 400
_FAILURES = {
    "IOException": "if an I/O error occurs",
    "InterruptedException": "if the thread is interrupted",
    "SQLException": "if a database error occurs",
}


def certain_line(member: Member, tag: Part) -> str | None:
    """The line for a part that is never left to the model, which would guess at its meaning."""
    if tag.kind != "summary":
        return _thrown(member, tag) if tag.kind == "throws" else None
    if (statement := only_statement(member)) and statement.type == "throw_statement":
        thrown = simple_name(thrown_type(statement))
        named = f"`{thrown}`" if thrown.isidentifier() else "an exception"
        return _as_summary(member, f"always throws {named}")
    return _summary(member) if may_register(member) else None


def plain_line(member: Member, tag: Part) -> str:
    """Stands in when the model is unsure."""
    if tag.kind == "summary":
        return _summary(member)
    if tag.kind == "return":
        return _result(member)
    if tag.kind == "throws":
        return _FAILURES.get(tag.name.removeprefix("java.io."), "if the call fails")
    return "a type parameter" if tag.name.startswith("<") else _parameter(member, tag)


def _thrown(member: Member, tag: Tag) -> str | None:
    condition = throw_condition(member, tag)
    return _as_tag(member, ALWAYS) if condition == ALWAYS else condition


def _as_summary(member: Member, behaviour: str) -> str:
    return f"this implementation {behaviour}" if _may_differ(member) else behaviour


def _as_tag(member: Member, behaviour: str) -> str:
    return f"{behaviour}, in this implementation" if _may_differ(member) else behaviour


def _may_differ(member: Member) -> bool:
    """A body is no promise about its overrides, though an accessor's says what they all mean."""
    field = accessed_field(member)
    return is_overridable(member) and not (field and field[0].islower())


def _summary(member: Member) -> str:
    if member.is_constructor:
        return f"creates a new `{member.name}`"
    if is_empty(member):
        return _as_summary(member, "does nothing")
    if variable := _returned_variable(member):
        return f"returns {variable}"
    if may_register(member) and (stored := stored_parameter(member)):
        return f"stores the given `{stored[1]}`"
    value = _value(member)
    if not (value and value.startswith("whether")) and (phrase := name_phrase(member)):
        return phrase
    behaviour = f"returns {value}" if value else _effect(member)
    return _as_summary(member, behaviour) if behaviour else _outline(member)


def _returned_variable(member: Member) -> str | None:
    """The words for what a body of one `return` gives, if that is a variable and no flag."""
    variable = _VARIABLE.fullmatch(text_of(returned_value(member)))
    return noun(variable[1]) if variable and not _returns_boolean(member) else None


def _value(member: Member) -> str | None:
    """What a body of one `return` gives, as a condition or as code."""
    if (value := returned_value(member)) is None:
        return None
    if _returns_boolean(member) and (condition := in_words(value, member)):
        return "whether " + condition
    with suppress(Unsayable):
        return f"`{quotable(value)}`"
    return None


def _returns_boolean(member: Member) -> bool:
    return declared_type(member, Tag("return")) == "boolean"


def _effect(member: Member) -> str | None:
    """What a body of one call or assignment does."""
    if (statement := only_statement(member)) is None or statement.type != "expression_statement":
        return None
    effect = statements_of(statement)[0]
    with suppress(Unsayable):
        if effect.type == "method_invocation":
            return f"calls `{quotable(effect)}`"
        if effect.type == "update_expression":
            verb = next(_UPDATES[part.type] for part in effect.children if part.type in _UPDATES)
            return f"{verb} `{quotable(statements_of(effect)[0])}`"
        if pattern := _ASSIGNMENTS.get(text_of(effect.child_by_field_name("operator"))):
            return pattern.format(*(f"`{quotable(part_of(effect, s))}`" for s in ("left", "right")))
    return None


def _outline(member: Member) -> str:
    """The name's words, or where it has one alone, what the method uses."""
    words = name_words(member.name)
    if len(words) > 1 and member.name.isascii():
        return " ".join(words)
    if member.return_type == "void" or VERBS.issuperset(words):
        opening = f"performs the `{member.name}` operation"
    else:
        opening = f"returns {_result(member)}"
    calls = _calls(member)
    return opening + (f" using {listed(calls)}" if calls else given(member, words))


def _calls(member: Member) -> list[str]:
    """The last few other methods that a short body names."""
    if member.end - member.start > _MAX_OUTLINED_BYTES:
        return []
    nodes = (node for part in member.body for node in run_now(part, {"throw_statement"}))
    names = (node.child_by_field_name("name") for node in nodes if node.type == "method_invocation")
    others = (name for name in map(text_of, names) if name != member.name)
    return list(dict.fromkeys(others))[-LISTED_NAMES:]


def _result(member: Member) -> str:
    if variable := _returned_variable(member):
        return variable
    if value := _value(member):
        return _as_tag(member, value)
    kind = class_name(declared_type(member, Tag("return")))
    return f"the resulting `{kind}`" if kind else "the result"


def _parameter(member: Member, tag: Tag) -> str:
    if (declared := declared_type(member, tag)) == "boolean":
        return f"the `{tag.name}` flag"
    kind = class_name(declared)
    return noun(tag.name) or (f"the `{kind}`" if kind else f"the `{tag.name}` argument")
