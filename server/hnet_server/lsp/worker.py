"""Loads and runs the model on one thread, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from hierarchynet.java.members import Member
from hierarchynet.runtime.summarizer import Description, Summarizer
from hnet_server.ide.document import Document


class InferenceWorker:
    def __init__(self, load: Callable[[], Summarizer]) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="inference")
        self._summarizer = self._thread.submit(load)

    async def loaded(self) -> None:
        """Raises what loading raised."""
        await asyncio.wrap_future(self._thread.submit(self._summarizer.result))

    async def describe(self, document: Document, member: Member, with_tags: bool) -> Description:
        """Cancelling drops a queued job, or stops a running one at its next step."""
        cancel = Event()

        def job() -> Description:
            notes = document.notes_beside(member)
            summarizer = self._summarizer.result()
            return summarizer.describe(member, notes, with_tags=with_tags, cancel=cancel)

        try:
            return await asyncio.wrap_future(self._thread.submit(job))
        finally:
            cancel.set()
