"""Tells the editor which model is in use, and the user, once, when it is broken."""

import asyncio

from hierarchynet.errors import HierarchyNetError
from hnet_server.lsp.protocol import JavaProtocol
from hnet_server.lsp.worker import InferenceWorker
from hnet_server.model_choice import ModelChoice

STATUS = "hierarchynet/status"


class ModelStatus:
    def __init__(self, protocol: JavaProtocol, worker: InferenceWorker) -> None:
        self.is_wanted = False
        self._protocol, self._worker = protocol, worker
        self._shown: ModelChoice | None = None
        self._waiting: asyncio.Task[None] | None = None
        self._failures: set[tuple[ModelChoice, str]] = set()

    def show(self, choice: ModelChoice) -> None:
        """Loads the model if need be."""
        if choice != self._shown:
            self._shown = choice
            if self._waiting:
                self._waiting.cancel()
            self._send("loading", choice, choice.device)
            self._waiting = asyncio.create_task(self._report(choice))

    async def _report(self, choice: ModelChoice) -> None:
        try:
            device = await self._worker.run(choice, lambda model, _: model.backend.device)
        except HierarchyNetError as error:
            if (choice, str(error)) not in self._failures:
                self._failures.add((choice, str(error)))
                self._protocol.warn(str(error))
            self._send("failed", choice, choice.device, str(error))
        else:
            self._send("ready", choice, device)

    def _send(self, state: str, choice: ModelChoice, device: str, message: str = "") -> None:
        if self.is_wanted:
            described = {"model": choice.model, "backend": choice.backend, "device": device}
            self._protocol.notify(STATUS, {"state": state, **described, "message": message})
