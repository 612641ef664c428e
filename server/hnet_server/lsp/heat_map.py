"""The request `hierarchynet/heatMap`, which docs/explanations.md describes."""

from dataclasses import dataclass

from lsprotocol import types

from hierarchynet.explain.heat import heat_spans
from hnet_server.ide.explained import member_around
from hnet_server.lsp.conversion import to_offset, to_range
from hnet_server.lsp.server import JavadocServer

HEAT_MAP = "hierarchynet/heatMap"


@dataclass
class HeatMapRequest:
    id: int | str
    params: types.TextDocumentPositionParams
    method: str
    jsonrpc: str


@dataclass
class RankedRange:
    range: types.Range
    rank: int
    share: float


@dataclass
class HeatRange:
    range: types.Range
    level: int


@dataclass
class HeatMap:
    version: int
    range: types.Range
    summary: str
    subtrees: list[RankedRange]
    spans: list[HeatRange]


def register(server: JavadocServer) -> None:
    server.protocol.own_requests[HEAT_MAP] = HeatMapRequest
    server.feature(HEAT_MAP)(heat_map)


async def heat_map(ls: JavadocServer, params: types.TextDocumentPositionParams) -> HeatMap | None:
    uri = params.text_document.uri
    if (file := await ls.file(uri)) is None:
        return None
    document = file.document
    if (member := member_around(document, to_offset(document, params.position))) is None:
        return None
    notes = document.notes_beside(member)
    explanation = await ls.infer(
        uri, lambda model, cancel: model.explain(member, notes, view=document.view, cancel=cancel)
    )
    return HeatMap(
        file.version,
        to_range(document, member.start, member.end),
        explanation.summary,
        [
            RankedRange(to_range(document, subtree.start, subtree.end), rank, subtree.share)
            for rank, subtree in enumerate(explanation.subtrees, 1)
        ],
        [
            HeatRange(to_range(document, span.start, span.end), span.level)
            for span in heat_spans(document.source, member, explanation)
        ],
    )
