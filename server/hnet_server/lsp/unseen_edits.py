"""Holds a file's next edit back until the editor has shown what became of the last.

Some editors apply an edit whatever its version, so two that were made for one text would damage it.
"""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from time import monotonic

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from hnet_server.lsp.protocol import JavaProtocol, OpenFile

_GRACE_SECONDS = 1.0  # in which an editor reports an edit that it has applied
_PATIENCE_SECONDS = 5.0  # before a request that cannot safely go on is refused


class Fate(Enum):
    OFFERED = auto()  # in a code action, which the editor may only be previewing
    SENT = auto()  # in a `workspace/applyEdit` that has no answer yet
    APPLIED = auto()


@dataclass
class _Unseen:
    file: OpenFile  # the newest that the editor has reported
    results: Collection[bytes]  # the text after the edit, or after each of several alternatives
    fate: Fate
    news_at: float = field(default_factory=monotonic)  # the handing over, the answer, or a change
    has_changed: bool = False  # into something else: the user typed, or the edit comes in parts

    def calm_at(self) -> float:
        return self.news_at + (_PATIENCE_SECONDS if self.fate is Fate.SENT else _GRACE_SECONDS)

    def hold(self, asked_at: float, ready_at: float) -> tuple[float, bool]:
        """Until when a request waits if there is no more news, and whether it then goes on."""
        is_later = asked_at > self.news_at
        if self.has_changed:
            return (0 if is_later and self.fate is Fate.OFFERED else self.calm_at()), True
        if self.fate is Fate.APPLIED:
            return ready_at + _PATIENCE_SECONDS, False  # our text is known to be behind
        if self.fate is Fate.SENT:
            return self.calm_at(), asked_at > self.calm_at()
        if is_later:
            return self.calm_at(), True  # the earlier one was a preview
        given_up_at = self.news_at + _PATIENCE_SECONDS  # the editor may apply both answers
        return given_up_at, ready_at > given_up_at


class UnseenEdits:
    def __init__(self, protocol: JavaProtocol) -> None:
        self._files = protocol.files
        self._unseen: dict[str, _Unseen] = {}
        self._news = asyncio.Event()
        protocol.listeners.append(self._compare)

    def expect(self, uri: str, results: Collection[bytes], fate: Fate) -> Callable[[bool], None]:
        """Notes an edit of the newest text. Returns a function for whether it was applied."""
        unseen = _Unseen(self._files[uri], results, fate)
        if any(result != unseen.file.document.source for result in results):
            self._unseen[uri] = unseen

        def answered(is_applied: bool) -> None:
            if is_applied:
                unseen.fate, unseen.news_at = Fate.APPLIED, monotonic()
            elif self._unseen.get(uri) is unseen:
                del self._unseen[uri]
            self._wake()

        return answered

    def is_behind(self, uri: str) -> bool:
        """Whether the editor has applied an edit, and has reported no change since."""
        unseen = self._unseen.get(uri)
        return unseen is not None and unseen.fate is Fate.APPLIED and not unseen.has_changed

    async def wait(self, uri: str, asked_at: float) -> None:
        """Returns when a request that came at `asked_at` may have an edit, or else raises."""
        ready_at = monotonic()
        while unseen := self._unseen.get(uri):
            until, may_go_on = unseen.hold(asked_at, ready_at)
            if (seconds := until - monotonic()) > 0:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), seconds)
            elif may_go_on:
                return
            else:
                message = (
                    "The editor has not shown what became of an earlier edit, "
                    "so nothing was written. Ask again."
                )
                raise JsonRpcException(message, types.LSPErrorCodes.ContentModified)

    def _compare(self, uri: str) -> None:
        file, unseen = self._files.get(uri), self._unseen.get(uri)
        if unseen is None or file is unseen.file:
            return
        is_awaited = monotonic() < unseen.calm_at() or not unseen.has_changed
        if file and is_awaited and file.document.source not in unseen.results:
            unseen.file, unseen.has_changed, unseen.news_at = file, True, monotonic()
        else:
            del self._unseen[uri]
        self._wake()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()
