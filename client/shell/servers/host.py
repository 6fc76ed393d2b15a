"""Host: start a server for the LAN, show how to join it, and stop it."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from client.connection import Connection
from client.keyring import Keyring
from client.net.lan_server import hosted_card, start_hosting, stop_hosting
from client.net.own_server import own_endpoint
from client.shell.dialogs import Confirm
from client.shell.form import manager_form
from client.shell.page import Page
from client.shell.servers.qr_code import QrCodeScreen
from client.widgets.menu import Item, Menu
from client.widgets.text import plain
from protocol.errors import Code, Refusal
from protocol.lan import fingerprint
from protocol.local import ServerCard
from protocol.managing import AddFirstManager, GetFirstManager

_LOOK_AGAIN_SECONDS = 2
_ADDRESSES_SHOWN = 2
_LABEL_WIDTH = 14
_INVITATION = (
    "Let everyone on this network play on this computer, with the players and scores that are "
    "already here. It needs no internet, and goes on after you exit, until you stop it here."
)


class HostScreen(Page):
    TITLE = "Host"
    HELP = """
        Players start Parlour, press F2 and choose your server, or type its address. The
        fingerprint on their sign-in screen should be the one shown here.

        If they can't connect, check that they are on the same network, and let Parlour through
        this computer's firewall: TCP ports 7444 to 7446, and UDP port 5353.

        Guests need nothing installed. In a browser, their page is not encrypted, so they use a
        name or a PIN, and never a password. SSH is encrypted, and the first time it shows the
        SSH key, which should be the one shown here.
    """
    DEFAULT_CSS = """
    HostScreen .card { width: 76; max-width: 100%; }
    HostScreen #about { margin: 0 1 1 1; }
    HostScreen #progress { width: 76; max-width: 100%; height: 3; padding: 0 1; }
    HostScreen.narrow #progress, HostScreen.short #progress { dock: bottom; height: auto; }
    HostScreen.narrow .card, HostScreen.short .card { overflow-y: auto; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._card: ServerCard | None = None
        self._about, self._progress, self._menu = Static(id="about"), Static(id="progress"), Menu()
        self._manager_wanted = False
        self._busy = False

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield self._about
            yield self._menu
        yield self._progress

    def on_mount(self) -> None:
        self._show(hosted_card())
        self.set_interval(_LOOK_AGAIN_SECONDS, self._look_again)
        if self._card:
            self.attempt(self._ask_about_manager())

    def on_resize(self, _: object) -> None:
        self._show(self._card)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        async def choose() -> None:
            try:
                await event.value()
            except Refusal as refusal:
                self._say(refusal.message, "$bad")
            finally:
                self._busy = False

        if self.is_active and not self._busy:
            self._busy = True
            self.attempt(choose())

    def _look_again(self) -> None:
        if not self._busy and (card := hosted_card()) != self._card:
            self._show(card)

    def _show(self, card: ServerCard | None) -> None:
        started_or_stopped = bool(card) != bool(self._card)
        self._card = card
        self._about.update(_directions(card, self.app.narrow) if card else plain(_INVITATION))
        if card:
            items = [Item("Play on this server", self._play)]
            if card.web_urls:
                items.append(Item("Show the QR code", self._show_code, "For phones"))
            if self._manager_wanted:
                items.append(Item("Make the first manager", self._make_manager))
            items.append(Item("Stop hosting", self._stop))
        else:
            items = [
                Item(
                    "Start hosting", partial(self._start, guests=False), "For players with Parlour"
                ),
                Item("Start, with browsers too", partial(self._start, guests=True), "And over SSH"),
            ]
        self._menu.show(items)
        if started_or_stopped:
            self._menu.highlight(items[0].value)

    def _say(self, message: str, style: str = "$muted") -> None:
        self._progress.update(plain(message, style))

    async def _start(self, *, guests: bool) -> None:
        self._say("Starting the server…")
        self._show(await start_hosting(guests=guests))
        self._say("")
        await self._ask_about_manager()
        if self._manager_wanted:
            await self._make_manager()

    async def _stop(self) -> None:
        text = "Everyone else is disconnected. Games and scores are kept for next time."
        if await self.ask(Confirm("Stop hosting?", text, yes="Stop", careful=True)):
            self._say("Stopping the server…")
            await stop_hosting()
            self._show(hosted_card())
            self._say("Hosting has stopped.")

    async def _play(self) -> None:
        if self.app.server is None:
            self.action_back()
        else:
            self.app.switch_server(None)

    async def _show_code(self) -> None:
        if self._card:
            self.app.push_screen(QrCodeScreen(self._card.web_urls[0]))

    async def _ask_about_manager(self) -> None:
        async with _own_connection() as connection:
            self._manager_wanted = (await connection.request(GetFirstManager())).wanted
        self._show(self._card)

    async def _make_manager(self) -> None:
        text = (
            "You are hosting. A manager runs tournaments and looks after players, and there is "
            "none yet. Choose a name that no player has, or cancel."
        )
        if name := await self.ask(manager_form("The first manager", text, _add, "Create")):
            self._manager_wanted = False
            self._show(self._card)
            self._say(f"{name} is now a manager, and signs in with that password.", "$good")


async def _add(name: str, password: str) -> str:
    async with _own_connection() as connection:
        await connection.request(AddFirstManager(name=name, password=password))
    return name


def _own_connection() -> Connection:
    """Not the application's, which may lead to someone else's server."""
    if not (endpoint := own_endpoint()):
        raise Refusal(Code.UNAVAILABLE, "The server has stopped.")
    return Connection(endpoint, keyring=Keyring())


def _directions(card: ServerCard, narrow: bool) -> Content:
    addresses = [f"parlour {address}" for address in card.addresses[:_ADDRESSES_SHOWN]]
    rows = {
        "Hosting": [card.name],
        "To join": addresses or ["No network yet. Check the cable or Wi-Fi."],
        "Fingerprint": [fingerprint(card.tls_key_hash) if card.tls_key_hash else "Not encrypted"],
        "In a browser": card.web_urls[:_ADDRESSES_SHOWN],
        "Over SSH": card.ssh_commands[:_ADDRESSES_SHOWN],
        "SSH key": [card.ssh_fingerprint] if card.ssh_fingerprint else [],
    }
    lines = []
    for label, values in rows.items():
        for number, value in enumerate(values):
            heading = f"{label}\n" if narrow else label.ljust(_LABEL_WIDTH)
            if number:
                heading = "" if narrow else " " * _LABEL_WIDTH
            lines.append(plain(heading, "$muted") + plain(value, "bold"))
    note = (
        "Players can also press F2 in Parlour, to find it by name."
        if card.announced
        else "It was started without --lan. Stop it, then start hosting here."
    )
    gap = [] if narrow else [plain("")]
    return Content("\n").join([*lines, *gap, plain(note, "$muted")])
