"""The player's menu."""

from dataclasses import replace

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
    MainMenu.large Menu, MainMenu.with-work Menu { width: 60; max-width: 100%; }
    MainMenu.large.with-work Menu { width: 70; }
    /* The note's rows are kept, so that news of an event moves no item from under the pointer. */
    MainMenu.roomy PlaceNote { display: block; }
    MainMenu.roomy.usual #front { padding-top: 1; }
    MainMenu.crowded Logo { display: none; }
    MainMenu.crowded #front { height: 100%; }
    MainMenu.crowded .tagline { margin: 0 0 1 0; }
    MainMenu.crowded Center { height: 1fr; align-vertical: middle; }
    """

    def __init__(self, welcome: Welcome) -> None:
        super().__init__()
        self._welcome = welcome
        self._usual = self._usual_entries()
        self._menu = Menu()

    def _usual_entries(self) -> list[Entry]:
        page = self.page_item
        today = replace(page("Today", TodayScreen, "The day's puzzles, and your streak"), key="t")
        leave = Item(
            "Sign out",
            lambda: self.attempt(sign_out(self), only="open"),
            "This device forgets you",
        )
        entries: list[Entry] = [
            page("Play game", PlayScreen, "A new game, or one that you left"),
            page("Your statistics", StatisticsScreen, "Your totals, and every game"),
            page("Display top 10", TopTenScreen, "The best at each game and level"),
            Item("Exit game", self.app.action_ask_to_quit, "Unfinished games are kept"),
            Heading(),
            today,
            page("Lobby", LobbyScreen, "Opponents, races and chat"),
            page("Tournaments", lambda: PlayerTournaments(self.app.places), "Join or follow one"),
            page("Settings", SettingsScreen, "The theme, characters and the bell"),
            Item("Switch player", self.app.sign_out, "Back to the first screen"),
            leave,
        ]
        lacking = (today, leave) if self._welcome.revision == 0 else ()
        return [entry for entry in entries if entry not in lacking]

    def compose_body(self) -> ComposeResult:
        self._show_entries()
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
        self.app.set_work.on_change.append(self._show_entries)
        self._show_entries()

    def on_screen_resume(self) -> None:
        self.app.set_work.refresh()

    def on_resize(self, _: object) -> None:
        self._show_entries()

    def _show_entries(self) -> None:
        if not self.is_attached:
            return
        app, work = self.app, self.app.set_work.entries(self)
        # A large window has room to explain each item, and to space them out.
        large = app.shape == "large"
        usual = [
            replace(entry, note="") if isinstance(entry, Item) and not large else entry
            for entry in self._usual
        ]
        self._menu.is_spaced = large and not work
        self._menu.show([*work, *usual])
        self.set_class(bool(work), "with-work")
        tight = bool(work) and app.size.height < TALL
        self.set_class(tight or app.narrow or app.short, "crowded")
        self.set_class(not (work or app.narrow or app.short), "roomy")


def _greeting(welcome: Welcome, narrow: bool) -> str:
    if welcome.created:
        gap = "\n" if narrow else " "
        return f"Welcome, {welcome.name}!{gap}Your registration number is {welcome.number}."
    return f"Welcome back, {welcome.name}."
