"""A bare JSON-RPC client of `hnet-lsp`. It costs next to nothing, and can send anything."""

import itertools
import json
import os
import re
import select
import subprocess
import tempfile
from contextlib import suppress

from tools.paths import installed

CAPABILITIES = {
    "workspace": {
        "applyEdit": True,
        "configuration": True,
        "workspaceEdit": {"documentChanges": True},
    },
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
            "dataSupport": True,
            "resolveSupport": {"properties": ["edit"]},
        },
    },
}
_HEADER = re.compile(rb"Content-Length: (\d+)\r\n(?:[^\r]+\r\n)*\r\n")
_LINE_END = re.compile(r"\r\n|\r|\n")


def position(text, index):
    *above, line = _LINE_END.split(text[:index])
    return {"line": len(above), "character": len(line.encode("utf-16-le", "surrogatepass")) // 2}


def index_at(text, line, character):
    start = [0, *(end.end() for end in _LINE_END.finditer(text))][line]
    return start + len(text[start:].encode("utf-16-le")[: 2 * character].decode("utf-16-le"))


def place(uri, text, index):
    """The parameters of a hover, a completion or a heat map."""
    return {"textDocument": {"uri": uri}, "position": position(text, index)}


def selection(uri, text, index, **context):
    """The parameters for listing code actions."""
    span = dict.fromkeys(("start", "end"), position(text, index))
    return {"textDocument": {"uri": uri}, "range": span, "context": {"diagnostics": [], **context}}


class Wire:
    """`answers` has a function for each request of the server's that is to be answered."""

    def __init__(self, arguments=(), command=None):
        self.answers = {"workspace/configuration": lambda params: [{} for _ in params["items"]]}
        self.received = []  # what `response` has passed over
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._ids, self._buffer = itertools.count(1), b""
        self.process = subprocess.Popen(
            [*(command or [installed("hnet-lsp")]), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with suppress(BrokenPipeError), self._log, self.process:
            self.process.kill()

    @property
    def log(self):
        return os.pread(self._log.fileno(), 10_000, 0).decode(errors="replace")

    def initialize(self, capabilities=CAPABILITIES, **params):
        result = self.ask("initialize", {"capabilities": capabilities, **params})
        self.notify("initialized", {})
        return result

    def open(self, uri, text, version=1):
        item = {"uri": uri, "languageId": "java", "version": version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def close(self, uri):
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def change(self, uri, version, start, end, text):
        changes = [{"range": {"start": start, "end": end}, "text": text}]
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
        self.notify("textDocument/didChange", params)

    def notify(self, method, params=None):
        self.post(method=method, params=params)

    def send(self, method, params=None):
        """Returns the request's id."""
        self.post(id=(number := next(self._ids)), method=method, params=params)
        return number

    def post(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def write(self, body, header=b"Content-Length"):
        self.process.stdin.write(b"%s: %d\r\n\r\n%s" % (header, len(body), body))
        self.process.stdin.flush()

    def ask(self, method, params=None):
        response = self.response(self.send(method, params))
        assert "error" not in response, response["error"]
        return response["result"]

    def response(self, number):
        return self._wait_for(lambda message: "method" not in message and message["id"] == number)

    def message(self, method):
        return self._wait_for(lambda message: message.get("method") == method)

    def take(self, method):
        """Returns the parameters of those that have been passed over, and forgets them."""
        taken = [each["params"] for each in self.received if each.get("method") == method]
        self.received = [each for each in self.received if each.get("method") != method]
        return taken

    def warnings(self):
        return [params["message"] for params in self.take("window/showMessage")]

    def _wait_for(self, is_wanted):
        """Takes the first such message, whether it has been passed over or is yet to come."""
        for message in filter(is_wanted, self.received):
            self.received.remove(message)
            return message
        while not is_wanted(message := self.read()):
            self.received.append(message)
        return message

    def read(self, seconds=60):
        """Returns the next message. Raises TimeoutError, or EOFError once the server has gone."""
        while not (
            (header := _HEADER.match(self._buffer))
            and len(self._buffer) >= (end := header.end() + int(header[1]))
        ):
            if not select.select([self.process.stdout], [], [], seconds)[0]:
                raise TimeoutError(f"the server was silent for {seconds} s")
            if not (data := os.read(self.process.stdout.fileno(), 1 << 16)):
                raise EOFError(f"the server has gone. {self.log}")
            self._buffer += data
        message, self._buffer = json.loads(self._buffer[header.end() : end]), self._buffer[end:]
        if answer := self.answers.get(message.get("method")):
            self.post(id=message["id"], result=answer(message["params"]))
        return message
