"""What the player's and the manager's applications share."""

import asyncio
import importlib
import io
import sys
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from rich.console import Console
from textual.binding import Binding
from textual.events import AppBlur, DescendantFocus, Event
from textual.filter import LineFilter
from textual.geometry import Size
from textual.reactive import var
from textual.screen import Screen
from textual.widgets import Input

from client.errors import Unreachable
from client.files import write_private
from client.keyring import FileKeyring, Keyring
from client.net.address import Endpoint
from client.settings import Settings
from client.shell.sign_in import SignInScreen
from client.shell.type_ahead import TypeAhead
from client.widgets.glyphs import AsciiOnly
from client.widgets.look import Look, Scheme, ThemedApp
from client.widgets.sizes import NARROW, SHORT
from client.widgets.textual_adapter import fault_of
from protocol.errors import Refusal
from protocol.local import data_folder
from protocol.text import printable

if TYPE_CHECKING:
    from client.connection import Connection
    from protocol.accounts import Announcement, Welcome
    from protocol.base import Request

ANNOUNCEMENT_SECONDS = 30
SIGN_OUT_SECONDS = 2


class ClientApp(ThemedApp):
    """Holds the connection and the look, and signs in. A subclass says what comes next.

    `server` is an address, an endpoint, or None for this machine's own. With a `name` it signs
    in at once; `password` answers the first password prompt. A `guest` runs on someone else's
    machine, and so reads and writes none of its settings, tokens or files.
    """

    TITLE = "Parlour"
    TAGLINE: ClassVar[str] = ""
    SIGN_IN_HELP: ClassVar[str] = ""
    DOING: ClassVar[str] = "Playing on"
    MANAGERS_ONLY: ClassVar[bool] = False
    LEAST_SIZES: ClassVar[Sequence[Size]] = (NARROW, SHORT)
    CSS_PATH = Path(__file__).with_name("app.tcss")
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [
        Binding("ctrl+q", "ask_to_quit", "Exit", tooltip="Exit; games are kept", priority=True),
        Binding("ctrl+c", "quit", show=False, priority=True),
    ]

    banner = var("")
    """While it is not empty, every page shows it in place of its title."""

    def __init__(
        self,
        server: str | Endpoint | None = None,
        *,
        name: str | None = None,
        password: str | None = None,
        guest: bool = False,
        keyring: Keyring | None = None,
    ) -> None:
        super().__init__()
        self.server = server
        self.guest = guest
        self.keyring = keyring or (Keyring() if guest else FileKeyring())
        self.settings = Settings() if guest else Settings.load()
        self.player: Welcome | None = None
        self.animation_level = "none"
        self._given_name, self._given_password = name, password
        self._connection: Connection | None = None
        self._connected_to = server
        self._connecting = asyncio.Lock()
        self._ascii_only = AsciiOnly()
        self._sign_in = SignInScreen()
        self.type_ahead = TypeAhead(self, super().on_event)
        self._apply_look()

    @property
    def can_remember(self) -> bool:
        """Whether a token that is saved now will be there next time."""
        return True

    @property
    def takes_passwords(self) -> bool:
        """Whether the keys that are typed reach this program unseen."""
        return not self.guest

    def home_screen(self, welcome: "Welcome") -> Screen[None]:
        """Where signing in leads."""
        raise NotImplementedError

    def connected(self, connection: "Connection") -> None:
        """Called with each new connection before it signs in: the place to `listen`."""
        from protocol.accounts import Announcement

        connection.listen(Announcement, self._announce)

    def launch(self) -> int:
        """Run, and return the exit status. A fault is logged and reported in one line."""
        # Textual would print a traceback here, with local variables that may hold a password.
        self.error_console = Console(file=io.StringIO())
        self.run()
        if fault := fault_of(self):
            print(self._report(fault), file=sys.stderr)
        return self.return_code or 0

    def _report(self, fault: BaseException) -> str:
        apology = "Parlour stopped on a fault of its own. Your games are kept."
        if not self.guest:
            path = data_folder() / "client-fault.log"
            with suppress(OSError):
                cause = getattr(fault, "error", fault)  # A worker's fault comes wrapped.
                write_private(path, "".join(traceback.format_exception(cause)))
                return f"{apology} The details are in {path}."
        return apology

    def get_default_screen(self) -> Screen[None]:
        return self._sign_in

    def on_ready(self) -> None:
        self._sign_in.begin(self._given_name or self.settings.name, submit=bool(self._given_name))

    async def on_event(self, event: Event) -> None:
        await self.type_ahead.receive(event)

    def on_descendant_focus(self, event: DescendantFocus) -> None:
        if isinstance(event.widget, Input):
            event.widget.cursor_blink = False  # Blinking would cost a host CPU for every guest.

    def on_app_blur(self, event: AppBlur) -> None:
        # Textual would drop the focus, and a game that opened meanwhile would never take keys.
        event.prevent_default()

    async def on_unmount(self) -> None:
        await self._disconnect()

    @property
    def connection(self) -> "Connection":
        if self._connection is None:
            raise Unreachable("Not connected.")
        return self._connection

    @property
    def server_revision(self) -> int:
        """The server's `protocol.codec.REVISION`, once signed in. Offer only what it has."""
        return self.player.revision if self.player else 0

    @property
    def server_label(self) -> str:
        if self.guest:
            return "the host's server"
        if self.server is None:
            return "this computer"
        return self.server if isinstance(self.server, str) else self.server.place

    async def connect(self) -> None:
        """Have a connection, opening one if need be. Raises `Unreachable`."""
        async with self._connecting:
            if self._connection and self._connection.online and self._connected_to == self.server:
                return
            await self._disconnect()
            # In a thread, so that the first screen takes keys while the libraries load.
            await asyncio.to_thread(importlib.import_module, "client.connection")
            from client.connection import Connection

            self._connected_to = self.server
            connection = Connection(self.server, keyring=self.keyring, on_change=self._link_changed)
            try:
                await connection.open()
            except asyncio.CancelledError:
                await connection.close()
                raise
            self._connection = connection
            self.connected(connection)

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.close()

    def send_quietly(self, request: "Request[Any]") -> None:
        """Send it in the background, even if its page has closed, and ignore a refusal."""

        async def send() -> None:
            with suppress(Refusal):
                await self.connection.request(request)

        if self.player and self.is_running:
            self.run_worker(send)  # type: ignore[arg-type]

    def take_password(self) -> str | None:
        """The password given at the start. It is offered once."""
        password, self._given_password = self._given_password, None
        return password

    def enter(self, welcome: "Welcome") -> None:
        """Go on from the sign-in screen."""
        self.player = welcome
        self.change_settings(name=welcome.name if welcome.keep_token else "")
        if isinstance(self.server, str):
            self.change_settings(servers=self.settings.with_server(self.server))
        self.push_screen(self.home_screen(welcome))
        self._link_changed()  # It may have ended while a question was being asked.

    def sign_out(self, message: str = "") -> None:
        """Return to the sign-in screen. A sign-in that is not remembered ends."""
        self.player = None
        self.call_later(self._start_again, "", message)

    def switch_server(self, address: str | None) -> None:
        """Return to the sign-in screen of another server, or with None of this machine's own."""
        if not self.guest:
            name = self.settings.name if self.player else self._sign_in.typed_name
            self.server, self.player = address, None
            self._given_password = None  # It was meant for the server named at the start.
            self.call_later(self._start_again, name, "")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not (self.guest and action in ("find_server", "host"))

    async def action_quit(self) -> None:
        if self._connection:
            await _end_sitting(self._connection)
        self.exit()

    def action_ask_to_quit(self) -> None:
        """Asked twice, it exits."""
        from client.shell.dialogs import ExitQuestion

        if isinstance(self.screen, ExitQuestion):
            self.screen.action_yes()
        else:
            self.push_screen(ExitQuestion())

    def action_find_server(self) -> None:
        from client.shell.servers.find import FindScreen

        self._sign_in.cancel_connecting()
        self.push_screen(FindScreen())

    def action_host(self) -> None:
        from client.shell.servers.host import HostScreen

        self._sign_in.cancel_connecting()
        self.push_screen(HostScreen())

    async def _start_again(self, name: str, message: str) -> None:
        self.banner = ""
        self.clear_notifications()
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        # The connection is dropped whole, so that nothing of one player's reaches the next.
        leaving, self._connection = self._connection, None
        self._sign_in.begin(name, message)
        if leaving:
            await _end_sitting(leaving)
            await leaving.close()

    def _link_changed(self) -> None:
        if self._connection is None or self.player is None:
            return
        if self._connection.ended:
            self.sign_out(self._connection.ended.message)
        else:
            lost = "Connection lost. Trying again…" + (
                "" if self.narrow else " Your games are kept."
            )
            self.banner = "" if self._connection.online else lost

    def _announce(self, announcement: "Announcement") -> None:
        self.toast(announcement.text, f"From {announcement.name}", ANNOUNCEMENT_SECONDS)
        self.ring()

    def toast(self, text: str, title: str = "", seconds: float = 6) -> None:
        """A note in the corner, whichever screen is open. It may hold users' text."""
        self.notify(printable(text), title=printable(title), timeout=seconds, markup=False)

    def ring(self) -> None:
        """The terminal's bell, unless it is switched off."""
        if self.settings.bell:
            self.bell()

    def change_settings(self, **changes: Any) -> None:
        changes = {k: value for k, value in changes.items() if getattr(self.settings, k) != value}
        for key, value in changes.items():
            setattr(self.settings, key, value)
        if changes and not self.guest:
            self.settings.save(*changes)
        if changes.keys() & {"theme", "ascii"}:
            self._apply_look()
            for screen in self.screen_stack:
                for widget in screen.walk_children(with_self=True):
                    widget.notify_style_update()
                    widget.refresh()

    def terminal_scheme(self) -> Scheme | None:
        """The only colours that the terminal can show, unless it can show any."""
        if self.no_color:
            return "mono"
        return "sixteen" if self.console.color_system in ("standard", "windows") else None

    def terminal_has_unicode(self) -> bool:
        terminal = sys.__stdout__
        return not (terminal and terminal.isatty()) or terminal.encoding.lower().startswith("utf")

    def _apply_look(self) -> None:
        chosen: Scheme = "light" if self.settings.theme == "light" else "dark"
        ascii_only = self.settings.ascii or not self.terminal_has_unicode()
        self.look = Look(self.terminal_scheme() or chosen, ascii_only)
        theme = self.look.theme()
        self.register_theme(theme)
        self.theme = theme.name
        if not self.is_running:
            self.stylesheet.set_variables(self.get_css_variables())
            self._styled_for = theme.name

    def refresh_css(self, animate: bool = True) -> None:
        # Textual also asks for this as it starts, and would parse every style a second time.
        if self._styled_for != self.theme:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return Look().theme().variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_only] if self.look.ascii else filters


async def _end_sitting(connection: "Connection") -> None:
    """If the server can't be told, it ends the sign-in by itself a little later."""
    from protocol.accounts import Logout

    if connection.online:
        with suppress(Refusal, TimeoutError):
            await asyncio.wait_for(connection.request(Logout()), SIGN_OUT_SECONDS)
