"""A Jupyter Server extension that sends each message from a kernel to the browser at once."""

from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

_SETTING = "kernel_websocket_connection_class"


class PromptConnection(ZMQChannelsWebsocketConnection):
    """With Nagle's algorithm on, a widget's reply waits some 40 ms behind the "busy" message."""

    def connect(self) -> Any:
        """Open the connection, with that algorithm off."""
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    settings = server.web_app.settings
    if settings[_SETTING] is ZMQChannelsWebsocketConnection:  # a gateway keeps its own
        settings[_SETTING] = PromptConnection
