"""Runs the comment-writing features with descriptions that are known beforehand."""

from hierarchynet.project.history import History
from hierarchynet.syntax.document import Document
from hierarchynet.writing.summarizer import Description
from hnet_server.ide.batch import edits_for, plan
from hnet_server.ide.edits import applied
from hnet_server.settings import Settings


def describe(member, notes=(), *, tags=None):
    return Description(
        "Summary.", [(tag, "NEW") for tag in (member.tags if tags is None else tags)]
    )


def rewritten(source, earlier=None, **settings):
    """Adds and updates every comment. The editor had the `earlier` text before."""
    settings = Settings(**settings)
    document = Document(source.encode(), settings.java_of_comments)
    todo = plan(document, settings, update=True, everything=True, history=history_of(earlier))
    return applied(document.source, edits_for(document, todo, settings, describe)).decode()


def history_of(earlier):
    history = History()
    if earlier:
        history.note_edit(earlier.encode(), None)
    return history
