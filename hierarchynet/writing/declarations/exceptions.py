"""Describes an exception by what its name reports, and by what it carries."""

from hierarchynet.writing.declarations import word_lists as english
from hierarchynet.writing.declarations.phrases import code, indefinite, is_noun_phrase
from hierarchynet.writing.declarations.surfaces import Surface

_FAULTS = english.words(
    """bad corrupt disabled duplicate expired illegal incompatible incorrect invalid locked
    malformed missing unavailable unexpected unknown unrecognized unsupported"""
)
_OUTCOMES = {
    "not found": "was not found", "failed": "failed", "expired": "has expired",
    "closed": "is closed", "not supported": "is not supported", "exists": "exists",
    "already exists": "already exists", "exceeded": "was exceeded", "denied": "was denied",
    "not available": "is not available", "not empty": "is not empty",
}  # fmt: skip
_GENERAL = english.words("Exception RuntimeException Error Throwable")


def describe_exception(surface: Surface) -> str | None:
    symbol = surface.symbol
    is_named = symbol.superclass and symbol.superclass.name.endswith(tuple(_GENERAL))
    known = surface.known if is_named else None
    ancestors = {each.qualified_name for each in known.lineage} if known else set()
    if "java.lang.Throwable" not in ancestors:
        return None
    is_error = "java.lang.Error" in ancestors
    is_unchecked = is_error or "java.lang.RuntimeException" in ancestors
    parent = surface.supertypes[0].name
    kind = code(parent) if parent not in _GENERAL else "error" if is_error else "exception"
    head = f"{'an unchecked' if is_unchecked else 'a checked'} {kind}"
    *words, last = surface.owner.names.words(symbol.name) or [""]
    if last in ("exception", "error") and (report := _report(words)):
        return f"{head} that signals {report}"
    if last == "exception" and is_noun_phrase(words) and not _FAULTS & {*words}:
        head += f" for {' '.join(words)}" + (
            "s" if words[-1] in ("error", "failure") else " errors"
        )
    return f"{head}, with {surface.listed_properties}" if surface.properties else head


def _report(words: list[str]) -> str | None:
    if words[:2] == ["no", "such"] and is_noun_phrase(words[2:]):
        return f"that there is {' '.join(words)}"
    if words[1:] and words[0] in _FAULTS and is_noun_phrase(words[1:]):
        return indefinite(" ".join(words))
    for length in (2, 1):
        outcome = _OUTCOMES.get(" ".join(words[-length:]))
        if outcome and is_noun_phrase(subject := words[:-length]):
            is_one = (phrase := indefinite(" ".join(subject))).startswith(("a ", "an "))
            return f"that {phrase} {outcome}" if is_one else None
    return None
