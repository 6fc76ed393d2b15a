"""The manager's application."""

from contextlib import suppress
from typing import TYPE_CHECKING

from textual.screen import Screen

from client.shell.app import ClientApp
from protocol.errors import Refusal

if TYPE_CHECKING:
    from client.connection import Connection
    from protocol.accounts import Welcome


class AdminApp(ClientApp):
    TAGLINE = "For managers"
    DOING = "Managing"
    SIGN_IN_HELP = """
        Type your manager's name, and then your password.

        If you have forgotten it, the server's host can run parlour-server reset-password NAME.
    """
    MANAGERS_ONLY = True

    def connected(self, connection: "Connection") -> None:
        super().connected(connection)
        self.run_worker(self._offer_first_manager(), group="first manager", exclusive=True)

    def home_screen(self, welcome: "Welcome") -> Screen[None]:
        from client.admin.menu import ManagerMenu

        return ManagerMenu()

    async def _offer_first_manager(self) -> None:
        from client.admin.managers import offer_first_manager

        # Signing in reports whatever is wrong with the connection.
        with suppress(Refusal):
            if welcome := await offer_first_manager(self, self._given_name or ""):
                self.enter(welcome)
