"""A player's profile: ratings and bests, tournament places, recent games, and your record."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from client.games import history
from client.games.app import GameApp
from client.games.registry import PACKAGES
from client.player.lobby import actions
from client.player.profile_facts import profile_facts
from client.shell.page import Page
from client.widgets.big_letters import big_letters
from client.widgets.menu import Entry, Heading, Item, Menu, Remark
from protocol.profiles import GetProfile, PastGame

_CHALLENGE = object()
_LARGE_WIDTH = 110


class ProfileScreen(Page):
    app: GameApp

    TITLE = "Profile"
    HELP = """
        A player's ratings and best scores, their latest places in tournaments, and how you have
        done against them. Choose one of their recent games to review it. Games in private rooms
        are shown only to those who played them.
    """
    AUTO_FOCUS = "Menu"
    CSS = """
    ProfileScreen #profile { max-width: 120; padding: 1 1 0 1; }
    ProfileScreen #facts { width: 2fr; }
    ProfileScreen #profile Menu { width: 3fr; height: 100%; }
    ProfileScreen #name { display: none; width: 110; text-align: center; }
    ProfileScreen.large #name { display: block; }
    ProfileScreen.large #profile { width: 110; height: 26; padding: 1 2; border: round $line; }
    ProfileScreen.narrow #profile { layout: vertical; padding: 0; }
    ProfileScreen.narrow #facts { width: 100%; height: auto; max-height: 12; margin: 1 1; }
    ProfileScreen.narrow #profile Menu { width: 100%; height: 1fr; }
    """

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self._big_name = Static(id="name")
        self._facts = Static()
        self._menu = Menu()

    def compose_body(self) -> ComposeResult:
        yield self._big_name
        with Horizontal(id="profile"):
            yield VerticalScroll(self._facts, id="facts")
            yield self._menu

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")

    async def _load(self) -> None:
        profile = await self.connection.request(GetProfile(player=self._number))
        is_own = self.app.player is not None and self.app.player.number == profile.number
        self.sub_title = profile.name
        self._facts.update(profile_facts(profile, is_own))
        self._show_name()
        entries: list[Entry] = [] if is_own else [Item("Challenge", _CHALLENGE, key="c")]
        games: list[Entry] = [
            history.past_game_item(past) for past in profile.games if past.game in PACKAGES
        ]
        self._menu.show([*entries, Heading("Recent games"), *(games or [Remark("None yet.")])])

    def _show_name(self) -> None:
        letters = [(letter, "$accent") for letter in (self.sub_title or "").upper()]
        lines = None if self.look.ascii else big_letters(letters, _LARGE_WIDTH)
        self._big_name.update(Content("\n").join(lines or []))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not self.is_active:
            return
        if isinstance(event.value, PastGame):
            history.review(self, event.value)
        else:
            self.attempt(actions.challenge(self, self.sub_title), only="open")
