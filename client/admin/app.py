"""The manager's application."""

from contextlib import suppress
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.screen import Screen

from client.games.app import GameApp
from client.widgets.sizes import USUAL
from protocol.errors import Refusal

if TYPE_CHECKING:
    from client.connection import Connection
    from client.games.screen import GameScreen
    from protocol.accounts import Welcome


class AdminApp(GameApp):
    """It shows rooms so that a manager can try set work."""

    TAGLINE = "For managers"
    DOING = "Managing"
    SIGN_IN_HELP = """
        Type your manager's name, and then your password.

        If you have forgotten it, the server's host can run parlour-server reset-password NAME.
    """
    MANAGERS_ONLY = True
    LEAST_SIZES = (USUAL,)

    def connected(self, connection: "Connection") -> None:
        super().connected(connection)
        self.attendance = {}
        self.run_worker(self._offer_first_manager(), group="first manager", exclusive=True)

    def side_panels(self, screen: "GameScreen") -> ComposeResult:
        yield from ()

    def home_screen(self, welcome: "Welcome") -> Screen[None]:
        from client.admin.menu import ManagerMenu

        return ManagerMenu()

    async def _offer_first_manager(self) -> None:
        from client.admin.managers import offer_first_manager

        # Signing in reports whatever is wrong with the connection.
        with suppress(Refusal):
            if welcome := await offer_first_manager(self, self._given_name or ""):
                self.enter(welcome)
