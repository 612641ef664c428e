"""Loads and runs models on one thread, off the event loop."""

import asyncio
import gc
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from hierarchynet.analysis.prover import forget_findings
from hierarchynet.errors import HierarchyNetError
from hierarchynet.writing.summarizer import Summarizer
from hnet_server.lsp.heap import give_back_memory
from hnet_server.model_choice import ModelChoice

T = TypeVar("T")
Job = Callable[[Summarizer, Event], T]

_SECONDS_TO_REST = 0.5


class InferenceWorker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="inference")
        self._models: dict[ModelChoice, Future[Summarizer]] = {}
        self.jobs = 0  # waiting or running
        self._rest: asyncio.TimerHandle | None = None

    def load(self, choice: ModelChoice) -> Future[Summarizer]:
        """Starts loading, unless that has been done. A failure is kept too."""
        if choice not in self._models:
            self._models[choice] = self._thread.submit(choice.load)
        return self._models[choice]

    def keep_only(self, choices: Collection[ModelChoice]) -> None:
        """Frees the other models, once the jobs that are queued for them have run."""
        if unused := self._models.keys() - choices:
            for choice in unused:
                del self._models[choice]
            gc.unfreeze()  # the first model may have been frozen with the imports
            self._thread.submit(gc.collect)

    async def run(self, choice: ModelChoice, job: Job[T]) -> T:
        """Cancelling drops a queued job, or sets the event that stops a running one."""
        model, cancel = self.load(choice), Event()

        def work() -> T:
            if error := model.exception():  # raising it again would lengthen its traceback
                raise HierarchyNetError(str(error))
            return job(model.result(), cancel)

        self.jobs += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self.jobs -= 1
            cancel.set()
            if self._rest:
                self._rest.cancel()
            later = asyncio.get_running_loop().call_later
            self._rest = later(_SECONDS_TO_REST, self._thread.submit, _rest)


def _rest() -> None:
    forget_findings()
    give_back_memory()
