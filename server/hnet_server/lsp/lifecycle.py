"""The rules of the base protocol that pygls leaves out. Above all, each request is answered."""

import json
import logging
from collections.abc import Callable, Generator
from enum import EnumType
from typing import Any, NoReturn

from cattrs import Converter, transform_error
from lsprotocol import types
from pygls import exceptions as errors
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from hnet_server.lsp.transport import leave, leave_with

Message = dict[str, Any]


class StrictProtocol(LanguageServerProtocol):
    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        self.on_message: list[Callable[[], None]] = []  # called before each is handled
        self.own_requests: dict[str, type] = {}  # by method, those that the protocol lacks
        self._is_initialized = False
        for kind in types.ALL_TYPES_MAP.values():
            if isinstance(kind, EnumType):
                converter.register_structure_hook(kind, _member_or_value)

    def receive(self, body: bytes) -> None:
        try:
            # Neovim sends a binary buffer's stray bytes as they are, and counts each as one unit.
            message = json.loads(body.decode(errors="surrogateescape"))
        except (ValueError, RecursionError) as error:
            return self.refuse({"id": None}, errors.JsonRpcParseError.of(error))
        if not _is_well_formed(message):
            return self.refuse({"id": None}, errors.JsonRpcInvalidRequest())
        try:
            for listener in self.on_message:
                listener()
            if "method" in message:
                self._admit(message["method"])
            structured = self.structure_message(message)
            if "id" in message and not hasattr(structured, "id"):
                raise errors.JsonRpcMethodNotFound.of(f"{message['method']} is a notification")
            self.handle_message(structured)
        except errors.JsonRpcException as error:
            self.refuse(message, _explained(error))
        except Exception as error:  # a fault of ours must not end the editor's session
            logging.exception("A message could not be handled")
            self.refuse(message, errors.JsonRpcInternalError(repr(error)))

    def refuse(self, message: Message, error: errors.JsonRpcException) -> None:
        """A request gets the error, as does our own if this is its answer."""
        if "method" not in message and message.get("id") is not None:
            self._handle_response(message["id"], error=error.to_response_error())
        elif "id" in message:  # pygls would leave a null id out
            self._send_data(
                {"jsonrpc": "2.0", "id": message["id"], "error": error.to_response_error()}
            )
        elif isinstance(error, errors.JsonRpcInvalidParams):
            text = f"Ignored {message.get('method')}. {error}"
            self.notify(
                types.WINDOW_LOG_MESSAGE, types.LogMessageParams(types.MessageType.Error, text)
            )

    def get_message_type(self, method: str) -> type[Any] | None:
        return self.own_requests.get(method) or super().get_message_type(method)

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(
        self, params: types.InitializeParams
    ) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        self._is_initialized = True
        if params.process_id and params.process_id > 0:
            leave_with(params.process_id)
        return result

    @lsp_method(types.EXIT)
    def lsp_exit(self, *_: object) -> NoReturn:
        leave(0 if self._shutdown else 1)

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Any:
        """pygls would run it as a task apart, which goes on when the request is cancelled."""
        params.arguments = list(params.arguments or ())
        if params.work_done_token is not None:
            params.arguments.append(params.work_done_token)  # a command gets only its arguments
        command, arguments, _ = next(super().lsp_workspace__execute_command(params))
        return await command(*arguments)

    def _execute_handler(self, msg_id: int | str, *arguments: Any, **keywords: Any) -> None:
        """pygls keeps the future of a notification's handler for ever."""
        super()._execute_handler(msg_id, *arguments, **keywords)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))

    def _admit(self, method: str) -> None:
        if method == types.EXIT:
            self.lsp_exit()
        if self._shutdown:
            raise errors.JsonRpcInvalidRequest("The server has been shut down.")
        if method == types.INITIALIZE:
            if self._is_initialized:
                raise errors.JsonRpcInvalidRequest("The server is initialized already.")
        elif not self._is_initialized:
            raise errors.JsonRpcServerNotInitialized()
        elif method != types.CANCEL_REQUEST:
            self._get_handler(method)


def _is_well_formed(message: object) -> bool:
    return (
        isinstance(message, dict)
        and message.get("jsonrpc") == "2.0"
        and isinstance(message.get("method", ""), str)
        and isinstance(message.get("id"), int | str | None)
    )


def _member_or_value(value: object, kind: Any) -> object:
    """A newer editor may name kinds that this version of the protocol lacks."""
    return next((member for member in kind if member.value == value), value)


def _explained(error: errors.JsonRpcException) -> errors.JsonRpcException:
    """Names the fields that could not be read."""
    if error.__cause__ is None:
        return error
    return errors.JsonRpcInvalidParams.of("; ".join(transform_error(error.__cause__)))
