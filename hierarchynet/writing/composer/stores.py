"""Tells how a body's assignments bear on what it returns."""

from dataclasses import replace

from hierarchynet.analysis import values as v
from hierarchynet.analysis.findings import Returns, Write
from hierarchynet.analysis.logic import conjuncts, negate
from hierarchynet.writing.composer.call_nouns import is_own, unwrapped
from hierarchynet.writing.composer.clauses import Unsayable
from hierarchynet.writing.composer.nouns import noun
from hierarchynet.writing.composer.voice import Method, Voice


def is_stored(method: Method, returns: Returns) -> bool:
    """Whether a field or an array also gets the result, or the object that it wraps."""
    made = [each for each in v.walk(returns.value) if isinstance(each, v.New | v.Call)]
    return any(write.value in made for write in _stores(method))


def overwritten(method: Method, returns: Returns) -> list[tuple[v.Value, Write]]:
    """Each field or item that is read for the result, and then assigned before it is returned."""
    reads = [each for each in v.walk(returns.value) if isinstance(each, v.Field | v.Item)]
    end = max((end for _, end in returns.spans), default=0)
    untrue = set(map(negate, conjuncts(returns.when)))
    return [
        (read, write)
        for write in (_stores(method) if reads else ())
        if untrue.isdisjoint(conjuncts(write.when))
        for read in reads
        if 0 < read.span[0] < write.span[1] and (write.span[1] <= end or write.is_cleanup)
        if replace(read, moment=0) == _place(write)
    ]


def before_or_after(voice: Voice, returns: Returns) -> str | None:
    """Gives "the previous count" for `count++`, and "the new count" for `++count`."""
    value = unwrapped(returns.value)
    if not isinstance(value, v.Field | v.Item | v.Operation):
        return None
    changes = overwritten(voice.method, returns)
    if any(read == value for read, _ in changes):
        return _at_a_time(voice, "previous", value)
    if not changes or not isinstance(value, v.Operation):
        return None
    if len(changes) == 1 and changes[0][1].value == value:
        return _at_a_time(voice, "new", changes[0][0])
    raise Unsayable


def _at_a_time(voice: Voice, time: str, place: v.Value) -> str:
    phrase = noun(replace(voice, is_brief=False), place)
    if isinstance(place, v.Field) and is_own(place.owner) and phrase.startswith("the "):
        return f"the {time} {phrase.removeprefix('the ')}"
    return f"the {time} value of {phrase}"


def _stores(method: Method) -> list[Write]:
    writes = (each for each in method.actions if isinstance(each, Write))
    return [each for each in writes if isinstance(each.target, v.Field | v.Item)]


def _place(write: Write) -> v.Value:
    target = write.target
    return replace(target, moment=0) if isinstance(target, v.Field | v.Item) else target
