"""A running server with one open file, as an editor drives it."""

from contextlib import contextmanager

import psutil

from tools.benchmarks.table import Timings
from tools.wire import Wire, place, position, selection

_URI = "file:///project/A.java"


class Session:
    """Each request is about the name of one member, and is timed without the client's own work."""

    def __init__(self, wire):
        self._wire, self.process = wire, psutil.Process(wire.process.pid)
        self._text, self._version = "", 0

    def open(self, sample):
        if self._version:
            self._wire.close(_URI)
        self._wire.received.clear()
        self._text, self._version = sample.text, 1
        self.point_at(sample.index(sample.member.name_node.start_byte))
        self._wire.open(_URI, self._text)

    def point_at(self, index):
        self._place = place(_URI, self._text, index)
        self._selection = selection(_URI, self._text, index)

    def insertion(self, index, text):
        """Returns a function that types `text`."""
        spot = position(self._text, index)
        self._text, self._version = (
            self._text[:index] + text + self._text[index:],
            self._version + 1,
        )
        return lambda: self._wire.change(_URI, self._version, spot, spot, text)

    def ask(self, method):
        return self._wire.ask(method, self._place)

    def actions(self, only=None):
        params = {**self._selection, "context": {"diagnostics": [], "only": only}}
        return {each["title"]: each for each in self._wire.ask("textDocument/codeAction", params)}

    def resolve(self, action):
        assert self._wire.ask("codeAction/resolve", action)["edit"]

    def generate(self):
        self.resolve(self.actions()["Generate Javadoc"])

    def time_generating(self, samples):
        """An editor has listed the actions by then, as it does at each move of the cursor."""
        timings = Timings()
        for sample in samples:
            self.open(sample)
            self.actions()
            with timings.timed():
                self.generate()
        return timings


@contextmanager
def start_session(sample):
    """Starts a server, and waits for its first comment."""
    with Wire(["--device", "cpu"]) as wire:
        wire.initialize()
        session = Session(wire)
        session.open(sample)
        session.generate()
        yield session
