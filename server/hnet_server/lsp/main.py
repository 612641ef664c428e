"""`hnet-lsp`: the language server on standard input and output."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from hierarchynet import __version__
from hierarchynet.streams import replace_closed_streams
from hnet_server.flags import add_model_flags, flag_values
from hnet_server.lsp.heap import share_one_heap
from hnet_server.lsp.worker import InferenceWorker
from hnet_server.model_choice import ModelChoice
from hnet_server.settings_layers import combined


def main(argv: Sequence[str] | None = None) -> NoReturn:
    can_answer = sys.stdout is not None
    replace_closed_streams(output_may_be_lost=True)
    parser = argparse.ArgumentParser(prog="hnet-lsp", description="The Javadoc language server.")
    parser.add_argument("--version", action="version", version=__version__)
    parser.add_argument("--stdio", action="store_true", help="the only transport, and the default")
    add_model_flags(parser)
    flags = flag_values(parser.parse_args(argv))
    if not can_answer:
        parser.exit(2, "hnet-lsp: standard output is closed, so no editor can be answered\n")

    # The protocol gets its own descriptor, so that nothing a library prints can break the stream.
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.setswitchinterval(0.001)  # how long a thread waits while another runs Python
    share_one_heap()

    # The protocol's classes are slow to import, so the model loads meanwhile. They are no garbage.
    worker = InferenceWorker()
    worker.load(ModelChoice.of(combined(flags)))
    gc.disable()
    from hnet_server.lsp.serving import serve

    gc.freeze()
    gc.enable()
    serve(flags, worker, output)
