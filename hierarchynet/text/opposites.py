"""Knows which words rule each other out."""

from collections import defaultdict
from collections.abc import Mapping, Set
from functools import lru_cache
from typing import NamedTuple

from hierarchynet.text.words import stem

# A row is one choice. Slashes part its sides, and the words of a side are alike.
_CHOICES = """
min minimum smallest lowest least lower / max maximum largest highest greatest upper
shortest / longest
first earliest oldest / last latest newest
start begin prefix head leading front / end suffix tail trailing back
start begin resume / stop finish pause suspend
next forward successor / previous prev backward predecessor
before earlier pre / after later post
left / right
top / bottom
above upper uppercase high over / below lower lowercase low under
up increase increment raise grow ++ += / down decrease decrement lower reduce shrink -- -=
add append insert put / remove delete drop discard
add plus sum / subtract minus
multiply / divide
open / close
read load / write save store
input / output
show visible / hide hidden
push / pop
send sent outgoing / receive incoming
acquire / release
accept allow grant approve / reject deny revoke refuse
success succeed / failure fail
source src / target destination dest dst
request / response
parent ancestor / child children descendant
local / remote
public / private
absolute / relative
positive / negative
even / odd
floor / ceiling ceil
ascending / descending reverse
width / height
row / column col
horizontal / vertical
latitude lat / longitude lon lng
x / y / z
red / green / blue
north / east / south / west
deposit credit / withdraw debit
buy / sell
login / logout
same equal / differ different
"""
_UNITS = """
nano nanosecond ns / micro microsecond / milli millis millisecond ms / second sec / minute / hour \
/ day / week / month / year
byte / kilobyte kb / megabyte mb / gigabyte gb
degree deg / radian rad
celsius / fahrenheit / kelvin
millimeter mm / centimeter cm / meter metre / kilometer km / inch / feet / mile
gram / kilogram kg / pound lb
"""
# "second" and "day" are mostly no units, unlike their plurals.
_UNIT_WORDS = {unit + "s" for unit in _UNITS.split()} | set(
    "ns ms millis kb mb gb mm cm km kg lb inches feet celsius fahrenheit kelvin".split()
)
_REVERSING = ("un", "de", "dis", "non", "in")  # "lock" and "unlock"
_EXCHANGED = (("en", "de"), ("en", "dis"), ("in", "de"), ("in", "ex"), ("im", "ex"), ("at", "de"))
_SHORTEST_ROOT = 4


class Sides(NamedTuple):
    """The stems that agree with a word, and those that rule it out."""

    alike: Set[str]
    opposed: Set[str]


@lru_cache(maxsize=512)
def sides_of(word: str) -> Sides:
    root = stem(word)
    listed = _listed().get(root, Sides({root}, set()))
    return Sides(listed.alike, (listed.opposed | _by_prefix(root)) - listed.alike)


def is_unit(word: str) -> bool:
    return word in _UNIT_WORDS


def _by_prefix(root: str) -> set[str]:
    pairs = [*_EXCHANGED, *(("", prefix) for prefix in _REVERSING)]
    return {
        theirs + root.removeprefix(ours)
        for pair in pairs
        for ours, theirs in (pair, pair[::-1])
        if root.startswith(ours) and len(root) - len(ours) >= _SHORTEST_ROOT - bool(ours and theirs)
    }


@lru_cache(maxsize=1)
def _listed() -> Mapping[str, Sides]:
    alike: defaultdict[str, set[str]] = defaultdict(set)
    opposed: defaultdict[str, set[str]] = defaultdict(set)
    for row in filter(None, (_CHOICES + _UNITS).splitlines()):
        sides = [set(map(stem, side.split())) for side in row.split("/")]
        for side in sides:
            for root in side:
                alike[root] |= side
                opposed[root] |= set().union(*sides) - side
    return {root: Sides(alike[root], opposed[root]) for root in alike}
