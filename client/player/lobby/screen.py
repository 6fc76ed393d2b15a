"""The lobby: who is here, what can be joined or watched, and chat."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import OptionList, Static

from client.events.races import wording
from client.events.races.screen import RaceScreen
from client.games.registry import PACKAGES, game_title
from client.player.app import PlayerApp
from client.player.lobby import actions
from client.shell.chat import ChatBox, Transcript
from client.shell.dialogs import Dialog
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item, Menu
from client.widgets.text import plain
from protocol.lobby import LeaveLobby, Lobby, Person, WatchLobby
from protocol.races import RaceSummary
from protocol.rooms import JoinRoom, RoomSummary, WatchRoom

_ACTIONS = {
    "Quick pairing": (actions.quick_pair, "Play whoever else wants the same clock."),
    "Challenge someone": (actions.challenge, "Invite one player, by name."),
    "Open a private room": (actions.open_private_room, "An unlisted room, with a code to share."),
    "Enter a room's code": (actions.enter_code, "Join a friend's private room."),
    "Open a race": (actions.open_race, "The same puzzle or words for up to 200 players."),
    "Tournaments": (actions.see_tournaments, "Join one, or follow its standings."),
}
_ADVICE = {
    "join": "Enter takes the free seat.",
    "watch": "Enter watches this game.",
    "race": "Enter shows this race, to join or to watch.",
}


class LobbyScreen(Page):
    app: PlayerApp

    TITLE = "Lobby"
    HELP = """
        On the left are ways to get a game, and then the races and rooms of this moment. Choose
        one to join or watch it. Tab moves to the players who are online, where Enter challenges
        one, and then to the chat.

        In a room, F7 opens that room's chat. Players read their spectators only after the game.
    """
    AUTO_FOCUS = "Menu"
    CSS = """
    LobbyScreen #lobby { max-width: 130; padding: 1 1 0 0; }
    LobbyScreen #lobby Menu { width: 4fr; height: 100%; }
    LobbyScreen #company { width: 3fr; margin-left: 1; padding-left: 1; border-left: solid $bar; }
    LobbyScreen #company #people { height: 2fr; margin-bottom: 1; }
    LobbyScreen #company ChatBox { height: 4fr; }
    LobbyScreen #lobby OptionList:blur > .option-list--option-highlighted {
        background: $page; color: $ink; text-style: none;
    }
    """
    BINDINGS = [
        Binding("tab", "app.focus_next", "Next list", tooltip="Games, players, chat"),
        Binding("f7", "chat", "Chat"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._entries = _entries(Lobby(waiting=[]), None)
        self._people: list[Person] = []
        self._menu = Menu(self._entries)
        self._count = Static("ONLINE", classes="heading")
        self._list = OptionList(id="people", markup=False, compact=True)
        self._transcript = Transcript(self, None)
        self._chat = ChatBox(self._transcript, "F7 to say something")

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="lobby"):
            yield self._menu
            with Vertical(id="company"):
                yield from (self._count, self._list, Static("CHAT", classes="heading"), self._chat)

    def on_mount(self) -> None:
        self.listen(Lobby, self._show)
        self._transcript.follow()

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")

    def on_screen_suspend(self) -> None:
        if not (self in self.app.screen_stack and isinstance(self.app.screen, Dialog)):
            self.workers.cancel_group(self, "load")
            self.app.send_quietly(LeaveLobby())

    async def _load(self) -> None:
        self._show(await self.connection.request(WatchLobby()))
        await self._transcript.catch_up()

    def _show(self, lobby: Lobby) -> None:
        me = self.app.player.number if self.app.player else None
        if (entries := _entries(lobby, me)) != self._entries:
            self._entries = entries
            self._menu.show(entries)
        self._count.update(f"ONLINE  {lobby.online:,}")
        others = (person for person in lobby.people if person.number != me)
        people = sorted(others, key=lambda person: person.name.casefold())
        if people != self._people or not people:
            self._show_people(people)
        self._advise()

    def _show_people(self, people: list[Person]) -> None:
        chosen = self._person()
        self._people = people
        self._list.set_options(
            [plain(f"{p.name} (playing)" if p.playing else p.name) for p in people]
            or [plain("Only you, so far.", "$muted")]
        )
        numbers = [person.number for person in people]
        still_here = chosen is not None and chosen.number in numbers
        self._list.highlighted = numbers.index(chosen.number) if chosen and still_here else 0

    def _person(self) -> Person | None:
        index = self._list.highlighted
        return self._people[index] if index is not None and index < len(self._people) else None

    def on_option_list_option_highlighted(self) -> None:
        self._advise()

    def on_descendant_focus(self) -> None:
        self._advise()

    def _advise(self) -> None:
        if self._list.has_focus:
            advice = f"Enter challenges {person.name}." if (person := self._person()) else ""
        elif self._chat.field.has_focus:
            advice = "Enter sends your line to everyone in the lobby."
        else:
            kind, which = self._menu.current
            advice = _ACTIONS[which][1] if kind == "action" else _ADVICE[kind]
        self.set_status(plain(advice, "$muted"))

    def on_option_list_option_selected(self) -> None:
        if self.is_active and (person := self._person()):
            self.attempt(actions.challenge(self, person.name), only="open")

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if not self.is_active:
            return
        match event.value:
            case "action", label:
                self.attempt(_ACTIONS[label][0](self), only="open")
            case "join", room:
                self.attempt(self.app.play(JoinRoom(room=room)), only="open")
            case "watch", room:
                self.attempt(self.app.play(WatchRoom(room=room)), only="open")
            case "race", race:
                self.app.push_screen(RaceScreen(race))

    def action_chat(self) -> None:
        (self._menu if self._chat.field.has_focus else self._chat.field).focus()

    def action_back(self) -> None:
        if self._menu.has_focus:
            super().action_back()
        else:
            self._menu.focus()


def _entries(lobby: Lobby, me: int | None) -> list[Entry]:
    groups = {
        "Races": [_race_item(race) for race in lobby.races if race.game in PACKAGES],
        "Waiting for an opponent": [_room_item(r, me) for r in lobby.waiting if r.game in PACKAGES],
        "Playing now": [_room_item(r, me) for r in lobby.running if r.game in PACKAGES],
    }
    entries: list[Entry] = [Heading("Play"), *(Item(name, ("action", name)) for name in _ACTIONS)]
    for heading, items in groups.items():
        if items:
            entries += [Heading(heading), *items]
    return entries


def _race_item(race: RaceSummary) -> Item:
    stage = "open" if race.status == "open" else "under way"
    note = f"{stage} · {wording.terms(race)} · {wording.field(race)}"
    host = f" · {race.host}" if race.host else ""
    return Item(game_title(race.game), ("race", race.race), note + host)


def _room_item(room: RoomSummary, me: int | None) -> Item:
    players = [player for player in room.players if player]
    seated = room.status == "waiting" or any(player.number == me for player in players)
    names = " v ".join(dict.fromkeys(player.name for player in players))
    choice = "join" if seated else "watch", room.room
    return Item(game_title(room.game), choice, f"{names} · {room.summary}")
