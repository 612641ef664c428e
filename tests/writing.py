"""Runs the comment-writing features with descriptions that are known beforehand."""

from hierarchynet.java.document import Document
from hierarchynet.java.parsing import leaves, parse
from hierarchynet.runtime.summarizer import Description
from hnet_server.ide.batch import edit_for, plan
from hnet_server.ide.edits import applied
from hnet_server.settings import Settings


def describe(member, notes=(), *, tags=None):
    return Description(
        "Summary.", [(tag, "NEW") for tag in (member.tags if tags is None else tags)]
    )


def rewritten(source, **settings):
    """Adds and updates every comment."""
    document, settings = Document(source.encode()), Settings(**settings)
    members = plan(document, settings, update=True, everything=True).members
    edits = [edit_for(document, member, settings, describe) for member in members]
    return applied(document.source, edits).decode()


def comment(lines):
    """`a|b` gives a `/** */` of two lines."""
    return "".join(["/**\n", *(f" * {line}".rstrip() + "\n" for line in lines.split("|")), " */\n"])


def tokens(source):
    return [leaf.text for leaf in leaves(parse(source.encode()).root_node)]
