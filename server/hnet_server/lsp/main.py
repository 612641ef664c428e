"""`hnet-lsp`: the language server on standard input and output."""

import argparse
import os
import sys
from collections.abc import Sequence
from functools import partial

from lsprotocol import types

from hierarchynet.errors import HierarchyNetError
from hnet_server.lsp import code_actions, hover
from hnet_server.lsp.server import JavadocServer
from hnet_server.lsp.worker import InferenceWorker
from hnet_server.model_options import add_model_options, load_summarizer


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="hnet-lsp", description="The Javadoc language server.")
    parser.add_argument("--stdio", action="store_true", help="the only transport, and the default")
    add_model_options(parser)
    arguments = parser.parse_args(argv)

    # The protocol gets its own descriptor, so that nothing a library prints can break the stream.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    server = JavadocServer(InferenceWorker(partial(load_summarizer, arguments)))
    server.feature(types.INITIALIZED)(_report_a_broken_model)
    for feature in (code_actions, hover):
        feature.register(server)
    server.start_io(stdout=output)
    return server.protocol.exit_status


async def _report_a_broken_model(ls: JavadocServer, _: types.InitializedParams) -> None:
    try:
        await ls.worker.loaded()
    except HierarchyNetError as error:
        ls.protocol.warn(str(error))
