"""Find a server: those on the LAN, recent ones, and a field for an address."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from client.net import discovery
from client.net.address import parse_address
from client.net.discovery import Found
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item, Menu, Remark
from client.widgets.text import plain
from protocol.errors import Refusal

_QUIET_SECONDS = 4
_NAME_CELLS = 34
_THIS_COMPUTER = ""


class FindScreen(Page):
    TITLE = "Find a server"
    AUTO_FOCUS = "Menu"
    HELP = """
        Servers on this network are listed as they answer. Parlour searches only while this screen
        is open.

        Anyone can announce any name. To be sure of a server, compare the fingerprint at the foot
        of the sign-in screen with the one on the host's screen.

        If yours is missing, press Tab and type the address that the host's screen shows, such as
        192.168.1.20 or club.example:7444.
    """
    BINDINGS = [Binding("tab", "app.focus_next", "List or address")]
    CSS = """
    FindScreen .card { width: 76; }
    FindScreen .card > Menu { max-height: 12; }
    FindScreen #address-row { height: 1; margin: 1 1 0 1; }
    FindScreen #address-row > Static { width: 18; color: $muted; }
    FindScreen #address-row > Input { width: 1fr; }
    FindScreen #advice { width: 76; max-width: 100%; height: 3; padding: 0 1; }
    FindScreen.narrow #body .card, FindScreen.short #body .card { height: 1fr; }
    FindScreen.narrow #body .card > Menu, FindScreen.short #body .card > Menu { height: 1fr; }
    FindScreen.narrow #address-row { layout: vertical; height: 2; margin: 0 1 1 1; }
    FindScreen.narrow #advice { height: 6; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._found: list[Found] = []
        self._menu = Menu()
        self._advice = Static(id="advice")
        self._touched = False

    def compose_body(self) -> ComposeResult:
        with Vertical(classes="card"):
            yield self._menu
            with Horizontal(id="address-row"):
                yield Static("Or an address")
                yield Input(placeholder="as on the host's screen", max_length=300, compact=True)
        yield self._advice

    def on_mount(self) -> None:
        self._show([])
        self._quiet = self.set_timer(_QUIET_SECONDS, self._advise_if_none)
        self.attempt(self._search())

    def on_key(self) -> None:
        self._touched = True

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self._join(event.value[1])

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if address := event.value.strip():
            self._join(address)

    def _join(self, address: str) -> None:
        try:
            if address != _THIS_COMPUTER:
                parse_address(address)
        except Refusal as refusal:
            self._advice.update(plain(refusal.message, "$bad"))
        else:
            self.app.switch_server(address or None)

    async def _search(self) -> None:
        try:
            await discovery.find_servers(self._show)
        except Refusal as refusal:
            self._quiet.stop()
            self._show([], "The search failed.")
            self._advice.update(plain(refusal.message, "$bad"))

    def _advise_if_none(self) -> None:
        if not self._found:
            self._advice.update(plain(discovery.NONE_FOUND, "$muted"))

    def _show(self, found: list[Found], if_none: str = "Searching…") -> None:
        self._found = found
        entries: list[Entry] = [Heading("On this network")]
        entries += [_item(server) for server in found] or [Remark(if_none)]
        if recent := self.app.settings.servers:
            entries += [Heading("Recent"), *(Item(each, ("recent", each)) for each in recent)]
        self._menu.show([*entries, Heading(), Item("This computer", ("own", _THIS_COMPUTER))])
        if found:
            self._advice.update("")
            if not self._touched:
                self._menu.highlight(_item(found[0]).value)


def _item(server: Found) -> Item:
    name = plain(server.name).truncate(_NAME_CELLS, ellipsis=True).plain
    note = server.address if server.same_version else f"{server.address} (another version)"
    return Item(name, ("found", server.address), note)
