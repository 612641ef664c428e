"""Candidates for `@return`."""

from collections.abc import Iterator

from hierarchynet.analysis.values import NULL
from hierarchynet.writing.composer.clauses import Candidate, Clause, line
from hierarchynet.writing.composer.endings import endings
from hierarchynet.writing.composer.english import participle
from hierarchynet.writing.composer.headings import (
    named_result,
    own_deed,
    typed_result,
)
from hierarchynet.writing.composer.names import as_noun, type_noun, verb_of
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.results import results
from hierarchynet.writing.composer.summaries import certain_summary
from hierarchynet.writing.composer.voice import Voice

_MAKING = frozenset("build create decode encode generate load parse read".split())


def return_lines(voice: Voice) -> Iterator[Candidate]:
    method = voice.method
    findings = method.findings
    if certain_summary(method) and findings.returns:
        constant = line(noun(voice, findings.returns[0].value), findings.returns[0].spans)
        yield constant.ending_in(*[Clause(", in this implementation")] * findings.is_overridable)
        return
    yield from results(voice)
    named = named_result(voice.afresh()) or _what_it_makes(voice.afresh())
    base = line(named, source="name") if named else line(typed_result(voice), source="last resort")
    specials = [each for each in endings(voice, True) if each.text.startswith(", or ")]
    if method.returns_boolean and not named:  # one case says more than "the result of"
        yield from (
            line(text.removeprefix(", or "), spans, coverage=0.5) for text, spans in specials
        )
    else:
        yield from map(base.ending_in, specials)
    nulls = [span for each in findings.returns if each.value == NULL for span in each.spans]
    nulls += [each.span for each in findings.nullness if each.is_nullable and not each.parameter]
    yield base.ending_in(Clause(", or `null`", tuple(nulls))) if nulls else base


def _what_it_makes(voice: Voice) -> str | None:
    deed, kind = own_deed(voice), type_noun(voice.method.member.return_type)
    if deed is None or deed.verb not in _MAKING:
        return None
    if thing := as_noun((verb_of(voice.method.member.name) or ("", "", ()))[2]):
        return f"the {thing}"
    return kind and f"the {participle(deed.verb)} {kind}"
