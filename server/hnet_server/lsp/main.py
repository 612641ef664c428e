"""`hnet-lsp`: the language server on standard input and output."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from hnet_server.flags import add_model_flags, flag_values
from hnet_server.lsp import (
    code_actions,
    completion,
    diagnostics,
    editor_settings,
    heat_map,
    hover,
    whole_file,
)
from hnet_server.lsp.server import JavadocServer

_FEATURES = (editor_settings, code_actions, whole_file, completion, diagnostics, hover, heat_map)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="hnet-lsp", description="The Javadoc language server.")
    parser.add_argument("--version", action="version", version=version("hierarchynet-java"))
    parser.add_argument("--stdio", action="store_true", help="the only transport, and the default")
    add_model_flags(parser)
    arguments = parser.parse_args(argv)

    # The protocol gets its own descriptor, so that nothing a library prints can break the stream.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    # Editors often cancel a request that was just answered, and show all that we log as an error.
    logging.getLogger("pygls.protocol.json_rpc").addFilter(
        lambda record: not str(record.msg).startswith("Cancel notification for unknown")
    )

    server = JavadocServer(flag_values(arguments))
    for feature in _FEATURES:
        feature.register(server)
    server.start_io(stdout=output)
    return server.protocol.exit_status
