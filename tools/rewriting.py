"""Runs the comment-writing features with descriptions that are known beforehand."""

from hierarchynet.analysis.complete_tags import complete_tags
from hierarchynet.project.document import ProjectDocument
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.batch import edits_for, plan
from hnet_server.ide.edits import applied
from hnet_server.settings import Settings

WRAPPER = "Z"  # a class that only holds the code in question, and gets no comment


def describe(member, *, tags=None):
    return Description(
        "Summary.", [(tag, "NEW") for tag in (complete_tags(member) if tags is None else tags)]
    )


def rewritten(source, earlier=None, **settings):
    """Adds and updates every comment. The editor had the `earlier` text before."""
    settings = Settings(**settings)
    document = document_after(earlier, source, settings.java_of_comments)
    among = [each for each in document.declarations if each.name != WRAPPER]
    todo = plan(document, settings, update=True, everything=True, among=among)
    return applied(document.source, edits_for(document, todo, settings, describe)).decode()


def document_after(earlier, source, java_version=0):
    document = ProjectDocument(source.encode(), java_version)
    if earlier:
        document.origin.history.note_edit(earlier.encode(), None)
    return document
