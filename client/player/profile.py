"""A player's profile: ratings and bests, tournament places, recent games, and your record."""

from humanize import ordinal
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from client.games import history
from client.games.app import GameApp
from client.games.registry import PACKAGES, game_entry
from client.player.lobby import actions
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item, Menu, Remark
from client.widgets.text import clock_text, plain
from protocol.profiles import Best, GetProfile, PastGame, Profile

_CHALLENGE = object()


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
    ProfileScreen.narrow #profile { layout: vertical; padding: 0; }
    ProfileScreen.narrow #facts { width: 100%; height: auto; max-height: 12; margin: 1 1; }
    ProfileScreen.narrow #profile Menu { width: 100%; height: 1fr; }
    """

    def __init__(self, number: int) -> None:
        super().__init__()
        self._number = number
        self._facts = Static()
        self._menu = Menu()

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="profile"):
            yield VerticalScroll(self._facts, id="facts")
            yield self._menu

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")

    async def _load(self) -> None:
        profile = await self.connection.request(GetProfile(player=self._number))
        is_own = self.app.player is not None and self.app.player.number == profile.number
        self.sub_title = profile.name
        self._facts.update(_facts(profile, is_own))
        entries: list[Entry] = [] if is_own else [Item("Challenge", _CHALLENGE, key="c")]
        games: list[Entry] = [
            history.past_game_item(past) for past in profile.games if past.game in PACKAGES
        ]
        self._menu.show([*entries, Heading("Recent games"), *(games or [Remark("None yet.")])])

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not self.is_active:
            return
        if isinstance(event.value, PastGame):
            history.review(self, event.value)
        else:
            self.attempt(actions.challenge(self, self.sub_title), only="open")


def _facts(profile: Profile, is_own: bool) -> Content:
    sections: dict[str, list[str]] = {}
    if not is_own:
        wins, draws, losses = profile.record.wins, profile.record.draws, profile.record.losses
        record = f"You won {wins}, drew {draws}, lost {losses}."
        sections["Against you"] = [record if wins + draws + losses else "No games yet."]
    for game in PACKAGES:
        entry = game_entry(game)
        bests = {best.level: best for best in profile.bests if best.game == game}
        sections[entry.title] = [
            f"{board.title}: {_figure(bests[board.level], board.title, board.measure)}"
            for board in entry.boards
            if board.level in bests
        ]
    sections["Tournaments"] = [
        f"{ordinal(finish.place)} of {finish.players}: {finish.name}" for finish in profile.places
    ]
    written = [
        plain(f"{heading.upper()}\n", "$muted") + plain("\n".join(lines))
        for heading, lines in sections.items()
        if lines
    ]
    return Content("\n\n").join([plain(profile.name, "bold $accent"), *written])


def _figure(best: Best, title: str, measure: str) -> str:
    figure = f"{best.score}" if measure == title else f"{measure.lower()} {best.score}"
    return f"{figure} in {clock_text(best.time_ms)}" if best.time_ms else figure
