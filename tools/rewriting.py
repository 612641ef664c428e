"""Runs the comment-writing features with descriptions that are known beforehand."""

from hierarchynet.java.document import Document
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
    settings = Settings(**settings)
    document = Document(source.encode(), settings.java_of_comments)
    members = plan(document, settings, update=True, everything=True).members
    edits = [edit_for(document, member, settings, describe) for member in members]
    return applied(document.source, edits).decode()
