"""Sends a real server mixed requests, with edits, cancellations, closes and settings in flight.

Usage: python -m tools.stress.soak [REQUESTS [SEED]]
"""

import random
import re
import sys
from collections import Counter

import psutil

from tools.stress.typist import HEADER, Typist
from tools.wire import Wire, index_at, place

_ROUNDS = 20  # each ends with every request answered, and a reading of memory
_WARM_ROUNDS = 5  # in which the caches fill
_IN_FLIGHT = 8
# Early, as each load of a model moves the allocator's total by megabytes, up or down.
_MODEL_CHANGES_AT = (100, 1_000, 2_000, 3_000)
_ERRORS = {-32800: "cancelled", -32801: "modified", -32803: "failed"}
_ERRORS |= {-32601: "unknown method", -32602: "invalid"}
_TYPE_OR_FIELD = re.compile(r"public class |(?:private|int) [^(;]*[=;]")
_NOT_CODE = re.compile(r"//[^\r\n]*|/\*.*?\*/|\s+", re.DOTALL)


class SoakError(Exception):
    """The message starts with the check that failed."""


def require(holds, message):
    if not holds:
        raise SoakError(message)


class Soak:
    def __init__(self, wire, seed=0, patience=60):
        self.wire, self.rng, self.patience = wire, random.Random(seed), patience
        self.counts, self.megabytes = Counter(), []
        self._pending = {}  # by id: the method, the parameters and each file's version then
        wire.initialize()
        wire.answers["workspace/applyEdit"] = lambda p: {"applied": self._apply(p["edit"], {})}
        self._typist = typist = Typist(wire, self.rng)
        loading = place(typist.uri, typist.text, HEADER.search(typist.text).start())
        wire.ask("hierarchynet/heatMap", loading)

    def run(self, requests, allowed_megabytes=5):
        try:
            for _ in range(_ROUNDS):
                self._round(requests // _ROUNDS)
        except (EOFError, BrokenPipeError) as error:
            raise SoakError(f"crash: {error}") from error
        growth = min(self.megabytes[-3:]) - max(self.megabytes[:_WARM_ROUNDS])
        require(growth <= allowed_megabytes, f"growth: {growth:.0f} MB since the caches filled")

    def _round(self, requests):
        rng, typist = self.rng, self._typist
        for _ in range(requests):
            while rng.random() < 0.25:
                self.counts[f"user: {typist.act()}"] += 1
            method, params = typist.request()
            number = self.wire.send(method, params)
            self._pending[number] = method, params, dict(typist.versions)
            if number in _MODEL_CHANGES_AT:
                typist.change_model()
                self.counts["user: change the model"] += 1
            if rng.random() < 0.1:
                self.wire.notify("$/cancelRequest", {"id": rng.choice([*self._pending, 1])})
                self.counts["user: cancel"] += 1
            self._wait_until_pending(rng.randrange(_IN_FLIGHT))
        self._wait_until_pending(0)
        typist.forget_old_texts()
        require(not self.wire.log, f"crash: the server logged {self.wire.log}")
        self.megabytes.append(psutil.Process(self.wire.process.pid).memory_info().rss / 1e6)

    def _wait_until_pending(self, count):
        while len(self._pending) > count:
            try:
                message = self.wire.read(self.patience)
            except TimeoutError:
                require(self._is_alive(), "hang: the server answers nothing")
                raise SoakError(f"unanswered: {self._pending}") from None
            if "method" in message:
                self.counts[f"server: {message['method']}"] += 1
            else:
                self._check(message)

    def _is_alive(self):
        self.wire.send("$/ping")
        try:
            return self.wire.read(self.patience)
        except TimeoutError:
            return False

    def _check(self, response):
        require(response["id"] in self._pending, f"answered twice: {response}")
        method, params, versions = self._pending.pop(response["id"])
        result, error = response.get("result"), response.get("error")
        require(not error or error["code"] in _ERRORS, f"crash: {method}: {error}")
        outcome = _ERRORS[error["code"]] if error else "result" if result else "empty"
        self.counts[f"{method}: {outcome}"] += 1
        if result and method == "textDocument/codeAction":
            self._typist.offers = [action for action in result if "data" in action]
        elif result and method == "codeAction/resolve":
            self._apply(result["edit"], versions)
        elif result and method == "textDocument/hover":
            text = self._typist.texts[versions[params["textDocument"]["uri"]]]
            token = text[slice(*_span(text, result["range"]))]
            is_token = re.fullmatch(r"\w+|[^\w\s]+", token)
            require(is_token, f"stale: a hover on {token!r} in {text!r}")

    def _apply(self, workspace_edit, versions_when_asked):
        """Checks the edit against the text that it names. Like an editor, applies no late one."""
        (change,) = workspace_edit["documentChanges"]
        uri, version = change["textDocument"]["uri"], change["textDocument"]["version"]
        require(version >= versions_when_asked.get(uri, 0), f"stale: an older version: {change}")
        text, is_current = self._typist.texts[version], version == self._typist.versions[uri]
        for edit in reversed(change["edits"]):
            (start, end), new = _span(text, edit["range"]), edit["newText"]
            require(_fits(text, start, end, new), f"stale: {edit} in {text!r}")
            if is_current:
                self._typist.edit(uri, start, end, new)
            self.counts[f"edits checked, {'applied' if is_current else 'overtaken'}"] += 1
        return is_current


def _span(text, span):
    return [index_at(text, **span[side]) for side in ("start", "end")]


def _fits(text, start, end, new):
    """The code is unchanged, and a whole comment sits on a header and names its parameters."""
    if _NOT_CODE.sub("", text) != _NOT_CODE.sub("", text[:start] + new + text[end:]):
        return False
    if not new.startswith(("/**", "///")):
        return True
    header, described = HEADER.match(text, end), re.findall(r"@param (\w+)", new)
    if header is None:
        return not described and bool(_TYPE_OR_FIELD.match(text, end))
    return described in ([], re.findall(r" (\w+)(?:,|$)", header["parameters"]))


def main(requests=100_000, seed=0):
    with Wire() as wire:
        soak = Soak(wire, int(seed))
        try:
            soak.run(int(requests))
        finally:
            for name, count in sorted(soak.counts.items()):
                print(f"{count:>8,} {name}")
            print("MB after each round:", *(f"{each:.1f}" for each in soak.megabytes))
        print(f"Passed. The server took {sum(psutil.Process(wire.process.pid).cpu_times()):.0f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
