"""The player's menu."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, Vertical
from textual.widgets import Static

from client.events.tournaments.places import PlaceNote
from client.player.play import PlayScreen
from client.shell.page import Page
from client.widgets.logo import Logo
from client.widgets.menu import Heading, Item, Menu
from client.widgets.text import plain
from protocol.accounts import Welcome

if TYPE_CHECKING:
    from client.player.app import PlayerApp


class MainMenu(Page):
    app: "PlayerApp"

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
    """

    def __init__(self, welcome: Welcome) -> None:
        super().__init__()
        self._welcome = welcome

    def compose_body(self) -> ComposeResult:
        with Vertical(id="front"):
            yield Logo()
            yield Static(plain(_greeting(self._welcome), "$ink"), classes="tagline")
            with Center():
                yield Menu(
                    [
                        Item("Play game", self._play),
                        Item("Your statistics", self._statistics),
                        Item("Display top 10", self._top_ten),
                        Item("Exit game", self.app.exit),
                        Heading(),
                        Item("Lobby", self._lobby),
                        Item("Tournaments", self._tournaments),
                        Item("Settings", self._settings),
                        Item("Switch player", self.app.sign_out),
                    ]
                )
            yield PlaceNote(self.app.places)

    def on_mount(self) -> None:
        place = self._welcome.server_name if self.app.server else ""
        self.set_status(plain(f"Playing on {place or self.app.server_label}.", "$muted"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if self.is_active:
            event.value()

    def _play(self) -> None:
        self.app.push_screen(PlayScreen())

    def _lobby(self) -> None:
        from client.player.lobby.screen import LobbyScreen

        self.app.push_screen(LobbyScreen())

    def _statistics(self) -> None:
        from client.player.statistics import StatisticsScreen

        self.app.push_screen(StatisticsScreen())

    def _top_ten(self) -> None:
        from client.player.top_ten import TopTenScreen

        self.app.push_screen(TopTenScreen())

    def _tournaments(self) -> None:
        from client.events.tournaments.player import PlayerTournaments

        self.app.push_screen(PlayerTournaments(self.app.places))

    def _settings(self) -> None:
        from client.shell.settings_screen import SettingsScreen

        self.app.push_screen(SettingsScreen())


def _greeting(welcome: Welcome) -> str:
    if welcome.created:
        return f"Welcome, {welcome.name}! Your registration number is {welcome.number}."
    return f"Welcome back, {welcome.name}."
