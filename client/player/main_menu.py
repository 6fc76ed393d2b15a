"""The player's menu."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.widgets import Static

from client.events.tournaments.places import PlaceNote
from client.events.tournaments.player import PlayerTournaments
from client.player.app import PlayerApp
from client.player.lobby.screen import LobbyScreen
from client.player.play import PlayScreen
from client.player.statistics import StatisticsScreen
from client.player.top_ten import TopTenScreen
from client.shell.menu_page import HomePage
from client.shell.settings_screen import SettingsScreen
from client.shell.signing_out import can_sign_out, sign_out
from client.widgets.logo import Logo
from client.widgets.menu import Heading, Item, Menu
from client.widgets.text import plain
from protocol.accounts import Welcome


class MainMenu(HomePage):
    app: PlayerApp

    TITLE = "Parlour"
    HELP = """
        Play game starts a new game, resumes one of yours, or joins someone who is waiting.
        Every move is saved as you make it, so you can leave at any time.

        Your statistics shows your scores in each game, and Display top 10 shows everyone's best.

        The Lobby has who is online, chat, challenges, private rooms, races and games to watch.
    """
    BINDINGS = [
        Binding("f2", "app.find_server", "Find a server"),
        Binding("f3", "app.host", "Host"),
    ]
    DEFAULT_CSS = """
    MainMenu #front { width: 76; height: auto; }
    MainMenu Menu { width: 34; }
    MainMenu.narrow #front, MainMenu.short #front { max-width: 100%; }
    MainMenu.short Logo { display: none; }
    """

    def __init__(self, welcome: Welcome) -> None:
        super().__init__()
        self._welcome = welcome

    def compose_body(self) -> ComposeResult:
        page = self.page_item
        with Vertical(id="front"):
            yield Logo()
            yield Static(plain(_greeting(self._welcome), "$ink"), classes="tagline")
            with Center():
                yield Menu(
                    [
                        page("Play game", PlayScreen),
                        page("Your statistics", StatisticsScreen),
                        page("Display top 10", TopTenScreen),
                        Item("Exit game", self.app.action_ask_to_quit),
                        Heading(),
                        page("Lobby", LobbyScreen),
                        page("Tournaments", lambda: PlayerTournaments(self.app.places)),
                        page("Settings", SettingsScreen),
                        Item("Switch player", self.app.sign_out),
                        *(
                            [Item("Sign out", self._sign_out)]
                            if can_sign_out(self._welcome)
                            else []
                        ),
                    ]
                )
            yield PlaceNote(self.app.places)

    def _sign_out(self) -> None:
        self.attempt(sign_out(self), only="open")

    def on_mount(self) -> None:
        place = self._welcome.server_name if self.app.server else ""
        self.set_status(plain(f"Playing on {place or self.app.server_label}.", "$muted"))


def _greeting(welcome: Welcome) -> str:
    if welcome.created:
        return f"Welcome, {welcome.name}! Your registration number is {welcome.number}."
    return f"Welcome back, {welcome.name}."
