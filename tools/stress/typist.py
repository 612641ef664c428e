"""The user and editor of the soak run: random typing, closing, settings and requests."""

import itertools
import re

from hierarchynet.bundle.folder import DEFAULT_BUNDLE
from tools.paths import EXAMPLE
from tools.wire import place, position, selection

HEADER = re.compile(r"public (?:[\w<>]+ )?(?P<name>\w+)\((?P<parameters>[^()]*)\)")
_URIS = ["file:///a%20b/%C3%A9/A.java", "file:///c%3A/A.java", "untitled:A", "file:///B.java"]
_LINE_START = re.compile(r"(?<=[\r\n])(?= {4})")
_LINES = ["// 🚲 é\u2028", "\f", "", "if (count <", "int x =", "/**"]
_NAMES = "name key count limit index target size path value label".split()
_UNDO_DEPTH = 5
_SETTINGS = {
    "commentStyle": ["auto", "javadoc", "markdown"],
    "lineWidth": [40, 100, "wide"],
    "reportMissingJavadoc": [True, False],
    "visibility": ["public", "private"],
}


class Typist:
    """Versions count up across all files, so a version alone names a text."""

    def __init__(self, wire, rng):
        self.wire, self.rng = wire, rng
        self.versions, self.texts, self.offers = {}, {}, []
        self._clock, self._undo, self._settings = itertools.count(1), {}, {}
        wire.answers["workspace/configuration"] = lambda p: [self._settings] * len(p["items"])
        for uri in _URIS:
            self._open(uri)
        self.uri = _URIS[0]

    @property
    def text(self):
        return self.texts[self.versions[self.uri]]

    def act(self):
        """Does what needs no answer, and returns its name."""
        weights = {self.type: 600, self.switch: 15, self.reopen: 15, self.configure: 15}
        (deed,) = self.rng.choices(list(weights), weights.values())
        deed()
        return deed.__name__

    def request(self):
        """Returns the method and parameters of a request."""
        if self.rng.random() < 0.01:
            return "textDocument/completion", self._open_a_comment()
        rng, uri, text = self.rng, self.uri, self.text
        name = rng.choice(list(HEADER.finditer(text))).start("name")
        index = name if rng.random() < 0.7 else rng.randrange(len(text))
        document = {"command": "hierarchynet.documentFile", "arguments": [uri]}
        summaries = ["refactor.rewrite.summary"]
        mix = [
            (450, "textDocument/codeAction", selection(uri, text, index)),
            (1, "textDocument/codeAction", selection(uri, text, name, only=summaries)),
            (280, "textDocument/hover", place(uri, text, index)),
            (140, "textDocument/completion", place(uri, text, index)),
            (60 * bool(self.offers), "codeAction/resolve", self.offers and rng.choice(self.offers)),
            (15, "hierarchynet/heatMap", place(uri, text, index)),
            (3, "workspace/executeCommand", document),
            (10, "textDocument/hover", place("file:///NeverOpened.java", text, index)),
            (10, "textDocument/hover", {"position": "nowhere"}),
            (10, "textDocument/definition", place(uri, text, index)),
        ]
        return rng.choices(mix, [weight for weight, *_ in mix])[0][1:]

    def type(self):
        rng, text, undo = self.rng, self.text, self._undo[self.uri]
        if rng.random() < len(undo) / _UNDO_DEPTH:
            self._replace(self.uri, *undo.pop())
        elif rng.random() < 0.02:
            end = rng.choice(list(HEADER.finditer(text))).end("parameters")
            self.edit(self.uri, text.rindex(" ", 0, end) + 1, end, rng.choice(_NAMES))
        else:
            start = rng.choice(list(_LINE_START.finditer(text))).start()
            (line,) = rng.choices(_LINES, [20, 10, 10, 1, 1, 2])
            self.edit(self.uri, start, start, "    " + line + rng.choice(["\n", "\r\n", "\r"]))

    def switch(self):
        self.uri = self.rng.choice(_URIS)

    def reopen(self):
        self.wire.close(self.uri)
        self._open(self.uri)

    def configure(self):
        self._settings |= {key: self.rng.choice(values) for key, values in _SETTINGS.items()}
        self.wire.notify("workspace/didChangeConfiguration", {"settings": None})

    def change_model(self):
        self._settings["model"] = "" if self._settings.get("model") else str(DEFAULT_BUNDLE)
        self.configure()

    def edit(self, uri, start, end, new):
        old = self.texts[self.versions[uri]][start:end]
        self._undo[uri].append((start, start + len(new), old))
        self._replace(uri, start, end, new)

    def forget_old_texts(self):
        self.texts = {version: self.texts[version] for version in self.versions.values()}

    def _open_a_comment(self):
        start = self.rng.choice(list(HEADER.finditer(self.text))).start()
        self.edit(self.uri, start, start, "/** */\n    ")
        return place(self.uri, self.text, start + 3)

    def _open(self, uri):
        self._undo[uri], text = [], EXAMPLE.read_text()
        self.wire.open(uri, text, self._record(uri, text))

    def _replace(self, uri, start, end, new):
        text = self.texts[self.versions[uri]]
        version = self._record(uri, text[:start] + new + text[end:])
        self.wire.change(uri, version, position(text, start), position(text, end), new)

    def _record(self, uri, text):
        self.versions[uri] = version = next(self._clock)
        self.texts[version] = text
        return version
