"""A kernel connection for JupyterLab that sends each message at once."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

OPTION = f"--ServerApp.kernel_websocket_connection_class={__name__}.PromptConnection"


class PromptConnection(ZMQChannelsWebsocketConnection):
    """With Nagle's algorithm on, a widget's reply waits some 40 ms behind the "busy" message."""

    def connect(self) -> Any:
        """Open the connection, with that algorithm off."""
        self.websocket_handler.set_nodelay(True)
        return super().connect()
