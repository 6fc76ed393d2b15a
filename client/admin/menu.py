"""The manager's menu."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, zip_longest
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from client.admin.assignments.list_page import AssignmentsScreen
from client.admin.content import ContentScreen
from client.admin.events.list_page import ManageEvents
from client.admin.eyes_on_me import eyes_on_me
from client.admin.groups.list_page import GroupsScreen
from client.admin.house_rules import HouseRulesScreen
from client.admin.managers import add_manager
from client.admin.online import OnlineScreen
from client.admin.overview import overview
from client.admin.players import PlayersScreen
from client.admin.reports.screen import open_report
from client.admin.reset import reset_game
from client.games.registry import admin_entries
from client.managing.wording import covered, ways_to_join
from client.net.lan_server import hosted_card
from client.shell.dialogs import Choose
from client.shell.menu_page import HomePage
from client.shell.page import Page
from client.shell.settings_screen import SettingsScreen
from client.widgets.menu import Heading, Item, Menu
from client.widgets.text import plain
from protocol.covers import ListCovers
from protocol.errors import Refusal

_REFRESH_SECONDS = 2


class ManagerMenu(HomePage):
    TITLE = "Manager's menu"
    HELP = """
        Changes take effect at once, and each is written to the audit log.

        Everything here is also a command for scripts: see parlour-admin --help.
    """
    CSS = """
    ManagerMenu #body { layout: horizontal; }
    ManagerMenu Menu { width: 70; max-width: 100%; }
    ManagerMenu #overview { display: none; width: 48; height: 25; margin-left: 1; padding: 0 1; }
    ManagerMenu #overview { border-left: solid $line; text-wrap: nowrap; text-overflow: ellipsis; }
    ManagerMenu.large #overview { display: block; }
    """
    BINDINGS = [Binding("f3", "app.host", "Host", tooltip="Start, stop, or show the QR code")]

    def __init__(self, play: Callable[[], Page] | None = None) -> None:
        super().__init__()
        self._play = play
        self._overview = Static(id="overview")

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
        if self.app.server_revision > 0:
            yield self._overview

    def _newer_note(self, note: str) -> str:
        """For one that names what a server of release 1.0.0 lacks."""
        return note if self.app.server_revision > 0 else ""

    def _newer_items(self) -> list[Item]:
        work = self.page_item("Assignments", AssignmentsScreen, "Set work, and see who has done it")
        eyes = self._task_item("Eyes on me", eyes_on_me, "Cover screens and stop clocks")
        return [replace(work, key="a"), replace(eyes, key="e")]

    def on_screen_resume(self) -> None:
        self.attempt(self._keep_showing(), only="refresh")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "refresh")

    async def _keep_showing(self) -> None:
        name = self.app.player.server_name if self.app.player and self.app.server else ""
        ways = ways_to_join(hosted_card() if self.app.server is None else None)
        joining = f" To join: {next(iter(ways.values()))}" if ways else ""
        usual = plain(f"Managing {name or self.app.server_label}.{joining}", "$muted")
        self.set_status(usual)
        while self.app.server_revision > 0:
            with suppress(Refusal):
                whose = covered(await self.connection.request(ListCovers()))
                warning = plain(f"Screens are covered for {whose}. Press E to lift it.", "$accent")
                self.set_status(warning if whose else usual)
                if self.app.shape == "large":
                    self._overview.update(await overview(self.connection, ways))
            await asyncio.sleep(_REFRESH_SECONDS)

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
