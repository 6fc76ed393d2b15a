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
from client.player.today import TodayScreen
from client.player.top_ten import TopTenScreen
from client.shell.menu_page import HomePage
from client.shell.settings_screen import SettingsScreen
from client.shell.signing_out import sign_out
from client.widgets.logo import Logo
from client.widgets.menu import Entry, Heading, Item, Menu
from client.widgets.sizes import TALL
from client.widgets.text import plain
from protocol.accounts import Welcome


class MainMenu(HomePage):
    app: PlayerApp

    TITLE = "Parlour"
    HELP = """
        Play game starts a new game, resumes one of yours, or joins someone who is waiting.
        Every move is saved as you make it, so you can leave at any time.

        Your statistics shows your scores in each game, and Display top 10 shows everyone's best.

        Today has the day's puzzles. The Lobby has who is online, chat, challenges, private rooms,
        races and games to watch.

        After Sign out, this device no longer knows you.
    """
    BINDINGS = [
        Binding("f2", "app.find_server", "Find a server"),
        Binding("f3", "app.host", "Host"),
    ]
    CSS = """
    MainMenu #front { width: 76; max-width: 100%; height: auto; }
    MainMenu Menu { width: 34; }
    MainMenu.with-work Menu { width: 60; max-width: 100%; }
    MainMenu.crowded Logo { display: none; }
    MainMenu.crowded #front { height: 100%; }
    MainMenu.crowded .tagline { margin: 0 0 1 0; }
    MainMenu.crowded Center { height: 1fr; align-vertical: middle; }
    """

    def __init__(self, welcome: Welcome) -> None:
        super().__init__()
        self._welcome = welcome
        self._usual = self._usual_entries()
        self._menu = Menu(self._usual)

    def _usual_entries(self) -> list[Entry]:
        page = self.page_item
        today = Item("Today", lambda: self.app.push_screen(TodayScreen()), key="t")
        leave = Item("Sign out", lambda: self.attempt(sign_out(self), only="open"))
        entries: list[Entry] = [
            page("Play game", PlayScreen),
            page("Your statistics", StatisticsScreen),
            page("Display top 10", TopTenScreen),
            Item("Exit game", self.app.action_ask_to_quit),
            Heading(),
            today,
            page("Lobby", LobbyScreen),
            page("Tournaments", lambda: PlayerTournaments(self.app.places)),
            page("Settings", SettingsScreen),
            Item("Switch player", self.app.sign_out),
            leave,
        ]
        lacking = (today, leave) if self._welcome.revision == 0 else ()
        return [entry for entry in entries if entry not in lacking]

    def compose_body(self) -> ComposeResult:
        self.on_resize()
        with Vertical(id="front"):
            yield Logo()
            yield Static(
                plain(_greeting(self._welcome, self.app.narrow), "$ink"), classes="tagline"
            )
            yield Center(self._menu)
            yield PlaceNote(self.app.places)

    def on_mount(self) -> None:
        place = self._welcome.server_name if self.app.server else ""
        self.set_status(plain(f"Playing on {place or self.app.server_label}.", "$muted"))
        self.app.set_work.on_change.append(self._show_work)
        self._show_work()

    def on_screen_resume(self) -> None:
        self.app.set_work.refresh()

    def on_resize(self, _: object = None) -> None:
        tight = self.has_class("with-work") and self.app.size.height < TALL
        self.set_class(tight or self.app.narrow or self.app.short, "crowded")

    def _show_work(self) -> None:
        if self.is_attached:
            work = self.app.set_work.entries(self)
            self._menu.show([*work, *self._usual])
            self.set_class(bool(work), "with-work")
            self.on_resize()


def _greeting(welcome: Welcome, narrow: bool) -> str:
    if welcome.created:
        gap = "\n" if narrow else " "
        return f"Welcome, {welcome.name}!{gap}Your registration number is {welcome.number}."
    return f"Welcome back, {welcome.name}."
