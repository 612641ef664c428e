"""Lines for an annotation's element, which is written like a method but is a setting."""

from hierarchynet.syntax.members import Member
from hierarchynet.syntax.parsing import text_of
from hierarchynet.writing.composer.clauses import Candidate, Clause, line
from hierarchynet.writing.composer.flags import flag_meaning
from hierarchynet.writing.composer.names import noun_of
from hierarchynet.writing.composer.voice import Voice
from hierarchynet.writing.declarations.values import shown


def is_element(member: Member) -> bool:
    return member.kind == "annotation_type_element_declaration"


def element_summary(voice: Voice) -> Candidate:
    member = voice.method.member
    named = element_noun(voice)
    named += "" if named.startswith("whether") else f" of `@{member.owner}`"
    declaration = member.name_node.parent
    default = declaration and declaration.child_by_field_name("value")
    if default is None:
        return line(f"{named}; it must be given", source="name")
    is_empty = "".join(text_of(default).split()) in ("{}", '""')
    value = "empty" if is_empty else shown(default, member.name, member.owner)
    ending = f"; {value} by default" if value else "; it may be left out"
    return line(named, source="name").ending_in(Clause(ending, (default.byte_range,)))


def element_noun(voice: Voice) -> str:
    name = voice.method.member.name
    if voice.method.returns_boolean and (meaning := flag_meaning(voice, name)):
        return meaning
    return f"the {words}" if (words := noun_of(name)) else f"the `{name}` element"
