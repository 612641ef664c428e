"""Offers the generated comment when `/**` or `///` is typed above a member."""

from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hierarchynet.writing.describing import describe
from hnet_server.ide.bookmark import digest
from hnet_server.ide.completion import Site, completion_text, opening_at, site_at
from hnet_server.lsp.conversion import to_offset, to_position
from hnet_server.lsp.server import JavadocServer

_ITEM = "text_document.completion.completion_item"


def register(server: JavadocServer) -> None:
    options = types.CompletionOptions(trigger_characters=["*", "/"])
    server.feature(types.TEXT_DOCUMENT_COMPLETION, options)(complete)


async def complete(ls: JavadocServer, params: types.CompletionParams) -> list[types.CompletionItem]:
    uri = params.text_document.uri
    if (asked := await _site(ls, params)) is None:
        return []
    tags = () if asked.inherits else None
    try:
        description = await ls.infer(
            uri, partial(describe, asked.document, asked.member, tags=tags)
        )
    except JsonRpcException:
        return []  # a broken model was reported already
    site = await _site(ls, params)  # the user may have typed meanwhile
    if site is None or digest(site.member) != digest(asked.member):
        return []
    as_snippet = bool(ls.client_has(f"{_ITEM}.snippet_support"))
    modes = ls.client_has(f"{_ITEM}.insert_text_mode_support.value_set") or ()
    as_is = types.InsertTextMode.AsIs in modes
    # An editor that has no say in the matter indents a snippet's lines, and not plain text's.
    text = completion_text(
        site, description, ls.settings(uri), as_snippet=as_snippet, indented=as_is or not as_snippet
    )
    formats = types.InsertTextFormat
    item = types.CompletionItem(
        "Javadoc (HierarchyNet)",
        kind=types.CompletionItemKind.Snippet,
        detail=description.summary,
        preselect=ls.client_has(f"{_ITEM}.preselect_support"),
        sort_text="!",  # before the digits that jdtls gives its stub
        filter_text=site.typed,
        insert_text_format=formats.Snippet if as_snippet else formats.PlainText,
        insert_text_mode=types.InsertTextMode.AsIs if as_is else None,
        text_edit=types.TextEdit(_typed_range(site, params.position), text),
    )
    return [item]


async def _site(ls: JavadocServer, params: types.CompletionParams) -> Site | None:
    uri, cursor = params.text_document.uri, params.position
    file = ls.protocol.files.get(uri)
    if not (file and opening_at(file.document, to_offset(file.document, cursor))):
        return None
    found = await ls.in_newest(uri, lambda document: site_at(document, to_offset(document, cursor)))
    return found[1] if found else None


def _typed_range(site: Site, cursor: types.Position) -> types.Range:
    return types.Range(to_position(site.document, site.start), cursor)
