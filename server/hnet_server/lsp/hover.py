"""The hover on a member's name."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hnet_server.ide.hover import hover_markdown
from hnet_server.ide.targets import member_named_at
from hnet_server.lsp.conversion import to_offset, to_range
from hnet_server.lsp.server import JavadocServer


def register(server: JavadocServer) -> None:
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover)


async def hover(ls: JavadocServer, params: types.HoverParams) -> types.Hover | None:
    if (file := ls.file(params.text_document.uri)) is None:
        return None
    document = file.document
    if (member := member_named_at(document, to_offset(document, params.position))) is None:
        return None
    try:
        notes = document.notes_beside(member)
        description = await ls.infer(
            params.text_document.uri,
            lambda model, cancel: model.explain(member, notes, cancel=cancel),
        )
    except JsonRpcException:
        return None  # the model did not load, which the user was told at the start
    formats = ls.client_has("text_document.hover.content_format") or [types.MarkupKind.Markdown]
    kind = types.MarkupKind.Markdown if types.MarkupKind.Markdown in formats else formats[0]
    content = types.MarkupContent(kind, hover_markdown(document, description))
    return types.Hover(content, to_range(document, *member.name_node.byte_range))
