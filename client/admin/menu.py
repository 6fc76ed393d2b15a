"""The manager's menu."""

from collections.abc import Callable, Coroutine
from functools import partial
from itertools import chain, zip_longest
from typing import Any

from textual.app import ComposeResult

from client.admin.audit_log import AuditLogScreen
from client.admin.content import ContentScreen
from client.admin.house_rules import HouseRulesScreen, announce
from client.admin.managers import add_manager
from client.admin.online import OnlineScreen
from client.admin.players import PlayersScreen
from client.admin.races import RacesScreen
from client.admin.reset import reset_game
from client.admin.rosters.screen import RostersScreen
from client.admin.tournaments.list_page import ManageTournaments
from client.games.registry import admin_entries
from client.shell.dialogs import Choose
from client.shell.menu_page import HomePage
from client.shell.page import Page
from client.shell.settings_screen import SettingsScreen
from client.widgets.menu import Heading, Item, Menu
from client.widgets.text import plain


class ManagerMenu(HomePage):
    TITLE = "Manager's menu"
    HELP = """
        Changes take effect at once, and each is written to the audit log.

        Everything here is also a command for scripts: see parlour-admin --help.
    """
    DEFAULT_CSS = "ManagerMenu Menu { width: 70; }"

    def __init__(self, play: Callable[[], Page] | None = None) -> None:
        super().__init__()
        self._play = play

    def compose_body(self) -> ComposeResult:
        page, task = self.page_item, self._task_item
        # Each game's main kind of file, and then their other kinds.
        uploads = chain(*zip_longest(*(game.uploads for game in admin_entries().values())))
        yield Menu(
            [
                Heading(),
                task("Reset game", reset_game, "Scores, or levels and content"),
                task("Change game levels", _change_levels, "Hangman's word lengths"),
                task("Add another manager", add_manager),
                *(page(u.title, partial(ContentScreen, u), u.note) for u in uploads if u),
                Heading(),
                page("Who is online", OnlineScreen, "And what they are playing"),
                page("Players", PlayersScreen, "Find, rename, new PIN, mute, ban, delete"),
                page("Class lists", RostersScreen, "Import, PIN slips, reports, exports"),
                page("Tournaments", ManageTournaments, "Create, run, project, export"),
                page("Races", RacesScreen, "Start one for everyone online"),
                task("Announcement", announce, "A message for everyone"),
                page("House rules", HouseRulesScreen, "Registration, games, chat, blocked words"),
                page("Audit log", AuditLogScreen, "What managers have done"),
                Heading(),
                *([page("Play game", self._play)] if self._play else []),
                page("Settings", SettingsScreen, "Theme, bell and your password"),
                Item("Sign out", self.app.sign_out),
                Item("Exit game", self.app.exit),
            ]
        )

    def on_mount(self) -> None:
        name = self.app.player.server_name if self.app.player and self.app.server else ""
        self.set_status(plain(f"Managing {name or self.app.server_label}.", "$muted"))

    def _task_item(
        self, label: str, task: Callable[[Page], Coroutine[Any, Any, None]], note: str = ""
    ) -> Item:
        return Item(label, lambda: self.attempt(task(self), only="menu"), note)


async def _change_levels(page: Page) -> None:
    entries = admin_entries().items()
    games = [Item(game.capitalize(), e.settings_page) for game, e in entries if e.settings_page]
    chosen = games[0].value if len(games) == 1 else await page.ask(Choose("Which game?", games))
    if chosen:
        page.app.push_screen(chosen())
