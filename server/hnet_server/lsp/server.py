"""The language server's state: open files, the client's abilities and the model."""

from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from hierarchynet.errors import HierarchyNetError
from hnet_server.lsp.protocol import JavaProtocol, OpenFile
from hnet_server.lsp.worker import InferenceWorker, Job, T
from hnet_server.settings import Settings


class JavadocServer(LanguageServer):
    protocol: JavaProtocol

    def __init__(self, worker: InferenceWorker) -> None:
        super().__init__("hnet-lsp", version("hierarchynet-java"), protocol_cls=JavaProtocol)
        self.worker = worker

    def file(self, uri: str) -> OpenFile | None:
        """None for a file that is not open, or too large to parse."""
        file = self.protocol.files.get(uri)
        return file if file and not file.document.refusal else None

    def client_has(self, capability: str) -> Any:
        return get_capability(self.client_capabilities, capability)

    def settings(self, uri: str) -> Settings:
        return Settings()

    async def infer(self, uri: str, job: Job[T]) -> T:
        """Runs `job` on the inference thread, with the model that the file's settings name."""
        try:
            return await self.worker.run(job)
        except HierarchyNetError as error:
            raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from error
