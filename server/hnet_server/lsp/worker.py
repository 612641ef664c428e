"""Loads and runs the model on one thread, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from hierarchynet.runtime.summarizer import Summarizer

T = TypeVar("T")
Job = Callable[[Summarizer, Event], T]


class InferenceWorker:
    def __init__(self, load: Callable[[], Summarizer]) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="inference")
        self._summarizer = self._thread.submit(load)

    async def loaded(self) -> None:
        """Raises what loading raised."""
        await asyncio.wrap_future(self._thread.submit(self._summarizer.result))

    async def run(self, job: Job[T]) -> T:
        """Cancelling drops a queued job, or sets the event that stops a running one."""
        cancel = Event()
        try:
            submitted = self._thread.submit(lambda: job(self._summarizer.result(), cancel))
            return await asyncio.wrap_future(submitted)
        finally:
            cancel.set()
