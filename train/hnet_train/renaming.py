"""Takes a method's name away, so that only its code says what it does."""

import random
import string

from hierarchynet.syntax.members import Member, parse_member

_EMPTY_NAMES = """action apply bar baz call compute doIt doStuff doWork execute fn foo func go
handle helper impl invoke method myMethod op perform process run thing work""".split()


def with_empty_name(member: Member, code: str, rng: random.Random) -> Member:
    """`member` is `code`, parsed."""
    start, end = (offset - member.start for offset in member.name_node.byte_range)
    source = code.encode()
    renamed = source[:start].decode() + _empty_name(rng) + source[end:].decode()
    return parse_member(renamed) or member


def _empty_name(rng: random.Random) -> str:
    letters = "".join(rng.choices(string.ascii_lowercase, k=rng.choice((1, 1, 2, 3))))
    number = str(rng.randrange(10 ** rng.randint(1, 3))) * (rng.random() < 0.3)
    return (letters if rng.random() < 0.3 else rng.choice(_EMPTY_NAMES)) + number
