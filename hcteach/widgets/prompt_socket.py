"""A Jupyter Server extension that gets a widget's answers to the screen sooner."""

import json
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

_SETTING = "kernel_websocket_connection_class"
_BINARY_PROTOCOL = "v1.kernel.websocket.jupyter.org"
_REQUEST_KEY = b'"hcteach_action"'  # as js/parts/shell.js sends it


class PromptConnection(ZMQChannelsWebsocketConnection):
    """The kernel's socket, less two delays that come from the "busy" message before each answer.

    With Nagle's algorithm on, the answer waits some 40 ms behind that message. And JupyterLab
    spends a frame on showing it, so it is withheld for our widgets, which have their own sign.
    """

    def connect(self) -> Any:
        """Open the connection, with Nagle's algorithm off."""
        self._requests: set[str] = set()
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        """Pass a message to the kernel, and note its id if it is a widget's request."""
        if self.subprotocol == _BINARY_PROTOCOL and _REQUEST_KEY in incoming_msg:
            _, parts = deserialize_msg_from_ws_v1(incoming_msg)
            header = json.loads(parts[0])
            if header["msg_type"] == "comm_msg":
                self._requests.add(header["msg_id"])
        super().handle_incoming_message(incoming_msg)

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        """Pass a message to the browser, unless it says "busy" with a widget's request."""
        if self._requests:
            parts: list[Any] = self.session.feed_identities(outgoing_msg)[1]
            _signature, _header, parent, _metadata, content, *_ = parts
            if (cause := json.loads(parent).get("msg_id")) in self._requests:
                self._requests.remove(cause)
                if json.loads(content).get("execution_state") == "busy":
                    return
        super().handle_outgoing_message(stream, outgoing_msg)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    settings = server.web_app.settings
    if settings[_SETTING] is ZMQChannelsWebsocketConnection:  # a gateway keeps its own
        settings[_SETTING] = PromptConnection
