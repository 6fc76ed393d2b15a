"""The manager's menu."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from typing import Any

from textual.app import ComposeResult

from client.admin.assignments.list_page import AssignmentsScreen
from client.admin.content import ContentScreen
from client.admin.events.list_page import ManageEvents
from client.admin.eyes_on_me import eyes_on_me
from client.admin.groups.list_page import GroupsScreen
from client.admin.house_rules import HouseRulesScreen
from client.admin.managers import add_manager
from client.admin.online import OnlineScreen
from client.admin.players import PlayersScreen
from client.admin.reports.screen import open_report
from client.admin.reset import reset_game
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
        page, task, note = self.page_item, self._task_item, self._newer_note
        # Each game's main kind of file, and then their other kinds.
        uploads = chain(*zip_longest(*(game.uploads for game in admin_entries().values())))
        online = page("Who is online", OnlineScreen, note("Progress, announcements and chat"))
        menu = Menu(
            [
                Heading(),
                task("Reset game", reset_game, "Scores, or levels and content"),
                task("Change game levels", _change_levels, "Hangman's word lengths"),
                task("Add another manager", add_manager),
                *(page(u.title, partial(ContentScreen, u), u.note) for u in uploads if u),
                Heading(),
                online,
                page("Players", PlayersScreen, note("Rename, new PIN, mute, ban, merge")),
                page(
                    "Class lists and groups", GroupsScreen, note("Import, PIN slips, own settings")
                ),
                task("Reports", open_report, "On screen, to print, as a spreadsheet"),
                *(self._newer_items() if self.app.server_revision > 0 else []),
                replace(
                    page("Tournaments and races", ManageEvents, note("Series, and the projector")),
                    key="t",
                ),
                replace(
                    page("House rules", HouseRulesScreen, "Registration, games, chat, audit log"),
                    key="h",
                ),
                Heading(),
                *([replace(page("Play game", self._play), key="p")] if self._play else []),
                replace(page("Settings", SettingsScreen, "Theme, bell and your password"), key="s"),
                Item("Sign out", self.app.sign_out, key="o"),
                Item("Exit game", self.app.action_ask_to_quit, key="x"),
            ]
        )
        menu.highlight(online.value)
        yield menu

    def _newer_note(self, note: str) -> str:
        """For one that names what a server of release 1.0.0 lacks."""
        return note if self.app.server_revision > 0 else ""

    def _newer_items(self) -> list[Item]:
        work = self.page_item("Assignments", AssignmentsScreen, "Set work, and see who has done it")
        eyes = self._task_item("Eyes on me", eyes_on_me, "Cover screens and stop clocks")
        return [replace(work, key="a"), replace(eyes, key="e")]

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
