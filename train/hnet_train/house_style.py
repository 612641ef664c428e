"""Brings training sentences to one voice: "Returns", not "Get" or "This method returns"."""

import re

_VERBS = """accept add adjust allocate allow append apply ask assert assign attach attempt begin
bind build calculate call cancel change check clean clear clone close collect combine compare
compile compute configure connect construct convert copy count create decode define delete
deserialize destroy detect determine disable dispatch display dispose do draw dump emit enable
encode ensure escape evaluate execute export extract fetch fill filter find finish fire flush force
format generate get give handle indicate initialise initialize insert install instantiate invoke
iterate load locate log look make mark merge modify move multiply normalize notify obtain open
parse perform populate prepare print process produce provide publish push put read receive record
refresh register release remove rename render replace report reset resolve restore retrieve return
run save scan schedule search select send serialize set show skip sort specify split start stop
store submit subtract take tell test throw transform translate try unregister update use validate
verify visit wait walk wrap write"""
_VERB = "|".join(_VERBS.split())
_PREAMBLE = re.compile(r"^(?:this|the) (?:method|function|routine|constructor) (?:will )?", re.I)
_OPENING = re.compile(rf"({_VERB})\b(?![-/']| (?:of|method|methods|is|constructor)\b)", re.I)
_SECOND_VERB = re.compile(rf"\b(and|or|then) ({_VERB})(?= (?:a|an|the|it|its|them|all|this)\b)")
_GETTER = re.compile(
    r"^(?:gets? (?!and |or |method|called|rid )|getter (?:method )?for (?=the ))", re.I
)
_SETTER = re.compile(r"^setter (?:method )?for (?=the )", re.I)
_RETURNS = re.compile(r"^returns? (?!value|type|code)", re.I)


def styled_summary(sentence: str, has_result: bool) -> str:
    sentence = _SETTER.sub("Sets ", _PREAMBLE.sub("", sentence).rstrip(".:, "))
    if has_result:
        sentence = _GETTER.sub("Returns ", sentence)
    if opening := _OPENING.match(sentence):
        rest = _SECOND_VERB.sub(
            lambda m: f"{m[1]} {_third_person(m[2])}", sentence[opening.end() :]
        )
        return _third_person(opening[1]) + rest
    return sentence


def styled_tag(description: str) -> str:
    return _RETURNS.sub("", description).rstrip(".:, ")


def _third_person(verb: str) -> str:
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")
