"""The lobby: who is here, what can be joined or watched, and chat."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from client.events.races.screen import RaceScreen
from client.events.tournaments.places import PlaceNote
from client.games.history import ratings_of
from client.games.registry import Leaderboard, game_entry, rated_game
from client.player.app import PlayerApp
from client.player.leaders import Leaders, daily_boards
from client.player.lobby import actions, entries
from client.shell.chat import ChatBox, Transcript
from client.shell.dialogs import Dialog
from client.shell.page import Page
from client.widgets.menu import Menu
from client.widgets.tabs import TabRow
from client.widgets.text import plain
from protocol.lobby import LeaveLobby, Lobby, Person, WatchLobby
from protocol.rooms import JoinRoom, WatchRoom

_PANES = ("games", "people", "chat")
_ADVICE = {
    "join": "Enter takes the free seat.",
    "watch": "Enter watches this game.",
    "race": "Enter shows this race, to join or to watch.",
}


def _boards() -> dict[str, Leaderboard]:
    """The ratings of the game for two, and the day's best at the others."""
    game = rated_game()
    return daily_boards() | ({game: game_entry(game).boards[0]} if game else {})


class LobbyScreen(Page):
    app: PlayerApp

    TITLE = "Lobby"
    HELP = """
        First come ways to get a game, and then the races and rooms of this moment. Choose one to
        join or watch it. Tab moves to the players who are online, each with their rating, and then
        to the chat. Choose a player to see their profile or challenge them.

        Each room has a chat of its own. Players see what spectators wrote only after the game.
    """
    AUTO_FOCUS = "#games"
    CSS = """
    LobbyScreen #lobby { height: 1fr; padding: 1 1 0 0; }
    LobbyScreen #playing { width: 4fr; }
    LobbyScreen #lobby #games { height: 1fr; }
    LobbyScreen #company { width: 3fr; margin-left: 1; padding-left: 1; border-left: solid $bar; }
    LobbyScreen #online { height: 2fr; margin-bottom: 1; }
    LobbyScreen #lobby #people { height: 1fr; }
    LobbyScreen #talk { height: 4fr; }
    LobbyScreen #lobby OptionList:blur > .option-list--option-highlighted {
        background: $page; color: $ink; text-style: none;
    }
    LobbyScreen TabRow { display: none; }

    LobbyScreen.large #lobby { padding: 0; }
    LobbyScreen.large #playing { width: 5fr; }
    LobbyScreen.large #company { width: 2fr; margin: 0; padding: 0; border: none; }
    LobbyScreen.large #online { height: 3fr; margin: 0; }
    LobbyScreen.large #lobby #games, LobbyScreen.large #online, LobbyScreen.large #talk {
        border: round $line !important;
    }
    LobbyScreen.large #talk { padding: 0 1; }
    LobbyScreen.large #online .heading { padding-left: 1; }
    LobbyScreen.short #lobby { padding-top: 0; }
    LobbyScreen.short #online { height: 4fr; margin-bottom: 0; }

    LobbyScreen.narrow TabRow { display: block; }
    LobbyScreen.narrow #lobby { padding: 1 0 0 0; }
    LobbyScreen.narrow #company { margin: 0; padding: 0 1; border: none; }
    LobbyScreen.narrow .heading { display: none; }
    LobbyScreen.narrow .at-games #company { display: none; }
    LobbyScreen.narrow .at-people #playing, LobbyScreen.narrow .at-people #talk { display: none; }
    LobbyScreen.narrow .at-chat #playing, LobbyScreen.narrow .at-chat #online { display: none; }
    """
    BINDINGS = [
        Binding("c", "challenge", "Challenge", tooltip="Challenge this player"),
        Binding("tab", "pane(1)", "Next list", tooltip="Games, players, chat"),
        Binding("shift+tab", "pane(-1)", show=False),
        Binding("f7", "chat", "Chat"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._lobby = Lobby(waiting=[])
        self._ratings: dict[int, int] = {}
        self._asked_about: set[Person] = set()
        self._tabs = TabRow([" Games ", " Players ", " Chat "])
        self._menu, self._people = Menu(id="games"), Menu(id="people")
        self._leaders = Leaders(self, _boards())
        self._count = Static("ONLINE", classes="heading")
        self._transcript = Transcript(self, None)
        self._chat = ChatBox(self._transcript, "Say something")
        self._panes = [self._menu, self._people, self._chat.field]

    def compose_body(self) -> ComposeResult:
        yield self._tabs
        with Horizontal(id="lobby", classes="at-games"):
            yield Vertical(self._menu, self._leaders, id="playing")
            with Vertical(id="company"):
                yield Vertical(self._count, self._people, id="online")
                yield Vertical(Static("CHAT", classes="heading"), self._chat, id="talk")
        yield PlaceNote(self.app.places)

    def on_mount(self) -> None:
        self.listen(Lobby, self._show)
        self._transcript.follow()
        self._draw()

    def on_resize(self, _: object) -> None:
        self._draw()
        self._leaders.load()

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")
        self._leaders.load()

    def on_screen_suspend(self) -> None:
        if not (self in self.app.screen_stack and isinstance(self.app.screen, Dialog)):
            self.workers.cancel_group(self, "load")
            self.app.send_quietly(LeaveLobby())

    async def _load(self) -> None:
        self._asked_about = set()
        self._show(await self.connection.request(WatchLobby()))
        await self._transcript.catch_up()

    def _show(self, lobby: Lobby) -> None:
        self._lobby = lobby
        # A rating moves only as its player's game ends, and that changes their `Person`.
        if changed := set(lobby.people) - self._asked_about:
            self.attempt(self._load_ratings([person.number for person in changed]))
        self._asked_about = set(lobby.people)
        self._draw()

    async def _load_ratings(self, numbers: list[int]) -> None:
        if game := rated_game():
            self._ratings |= await ratings_of(self.app, game, numbers)
            self._draw()

    def _draw(self) -> None:
        me = self.app.player.number if self.app.player else None
        for menu, listed in ((self._menu, entries.games), (self._people, entries.people)):
            if (
                now := listed(self._lobby, me, self._ratings, self.app.shape == "large")
            ) != menu.entries:
                menu.show(now)
        self._count.update(f"ONLINE  {self._lobby.online:,}")
        self._advise()

    def _person(self) -> Person | None:
        chosen = self._people.current if self._people.has_focus else None
        return next((p for p in self._lobby.people if ("person", p.number) == chosen), None)

    def on_option_list_option_highlighted(self) -> None:
        self._advise()

    def on_descendant_focus(self) -> None:
        if self.focused in self._panes and self._panes[self._tabs.index] is not self.focused:
            self._tabs.select(self._panes.index(self.focused))
        self._advise()

    def on_tab_row_changed(self) -> None:
        self.query_one("#lobby").set_classes(f"at-{_PANES[self._tabs.index]}")
        self.set_focus(self._panes[self._tabs.index])

    def _advise(self) -> None:
        advice = ""
        if person := self._person():
            verb = "shows the profile of" if self.app.server_revision > 0 else "challenges"
            advice = f"Enter {verb} {person.name}."
        elif self._chat.field.has_focus:
            advice = "Enter sends your line to everyone in the lobby."
        elif self._menu.has_focus and self._menu.current:
            kind, which = self._menu.current
            advice = actions.ACTIONS[which][1] if kind == "action" else _ADVICE[kind]
        self.set_status(plain(advice, "$muted"))

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not self.is_active:
            return
        match event.value:
            case "action", label:
                self.attempt(actions.ACTIONS[label][0](self), only="open")
            case "join", room:
                self.attempt(self.app.play(JoinRoom(room=room)), only="open")
            case "watch", room:
                self.attempt(self.app.play(WatchRoom(room=room)), only="open")
            case "race", race:
                self.app.push_screen(RaceScreen(race))
            case "person", number if self.app.server_revision > 0:
                self.app.open_profile(number)
            case "person", _:
                self.action_challenge()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "challenge" or self._person() is not None

    def action_challenge(self) -> None:
        if person := self._person():
            self.attempt(actions.challenge(self, person.name), only="open")

    def action_pane(self, by: int) -> None:
        self._tabs.step(by)

    def action_chat(self) -> None:
        self._tabs.select(_PANES.index("games" if self._chat.field.has_focus else "chat"))

    def action_back(self) -> None:
        if self._menu.has_focus:
            super().action_back()
        else:
            self._tabs.select(0)
