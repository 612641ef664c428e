"""Helpers for the tests of writing comments."""

from hierarchynet.syntax.members import Member
from hnet_server.ide.targets import is_documented


def undocumented_members(document):
    return [
        each
        for each in document.declarations
        if isinstance(each, Member) and not is_documented(each)
    ]


def comment(lines):
    """`a|b` gives a `/** */` of two lines."""
    return "".join(["/**\n", *(f" * {line}".rstrip() + "\n" for line in lines.split("|")), " */\n"])
