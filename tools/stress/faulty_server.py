"""The real server with one fault, to show that the soak run finds it.

Usage: python -m tools.stress.faulty_server FAULT
"""

import os
import sys
import time

from hnet_server.lsp.main import main
from hnet_server.lsp.protocol import JavaProtocol

_AT_REQUEST = b'"id": 5,'
_leaked = []


def crash(body):
    return os._exit(9) if _AT_REQUEST in body else body


def hang(body):
    return time.sleep(600) if _AT_REQUEST in body else body


def unanswered(body):
    return body.replace(_AT_REQUEST, b"")


def stale(body):
    """Takes each edit's version, and not its text."""
    is_edit = b"textDocument/didChange" in body
    return body.replace(b'"contentChanges"', b'"contentChanges": [], "x"') if is_edit else body


def growth(body):
    _leaked.append(b"x" * 2_000_000)
    return body


if __name__ == "__main__":
    fault, receive = globals()[sys.argv[1]], JavaProtocol.receive
    JavaProtocol.receive = lambda protocol, body: receive(protocol, fault(body))
    main([])
