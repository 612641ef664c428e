"""Puts the features on a server, and runs it on standard input until the editor leaves."""

import asyncio
import logging
import sys
from contextlib import suppress
from typing import Any, BinaryIO, NoReturn

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter

from hnet_server.lsp import (
    code_actions,
    completion,
    diagnostics,
    editor_settings,
    heat_map,
    hover,
    indexing,
    whole_file,
)
from hnet_server.lsp.server import JavadocServer
from hnet_server.lsp.transport import read_messages
from hnet_server.lsp.worker import InferenceWorker

_FEATURES = (
    editor_settings,
    code_actions,
    whole_file,
    completion,
    diagnostics,
    hover,
    heat_map,
    indexing,
)


def serve(flags: dict[str, Any], worker: InferenceWorker, output: BinaryIO) -> NoReturn:
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_fault)
    server = JavadocServer(flags, worker)
    for feature in _FEATURES:
        feature.register(server)
    server.protocol.set_writer(StdoutWriter(output))
    with suppress(KeyboardInterrupt, BrokenPipeError):
        asyncio.run(read_messages(sys.stdin.buffer, server.protocol.receive))
    server.protocol.lsp_exit()


def _is_fault(record: logging.LogRecord) -> bool:
    """Editors show all that we log as an error, and pygls logs late answers and refusals too."""
    error = record.exc_info and record.exc_info[1]
    if isinstance(error, JsonRpcException):
        return error.code == types.ErrorCodes.InternalError
    return bool(error)
