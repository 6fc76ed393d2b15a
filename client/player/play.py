"""Play game: your unfinished games, new ones, and the rooms that wait for an opponent."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from client.games.app import GameApp
from client.games.registry import PACKAGES, game_entry, game_title
from client.managing.requests import pages
from client.player.lobby.screen import LobbyScreen
from client.shell.dialogs import Choose
from client.shell.menu_page import CardPage
from client.widgets.emblem import Emblem
from client.widgets.menu import Entry, Heading, Item, Menu, Remark
from client.widgets.text import level_name, plain, shortened
from protocol.lobby import GameInfo, LeaveLobby, ListGames, Lobby, WatchLobby
from protocol.rooms import JoinRoom, ListRooms, RoomSummary

# Letters, so that the number of each new game stays the same.
UNFINISHED_KEYS, MORE_KEY = "abcd", "e"
UNFINISHED_SHOWN = len(UNFINISHED_KEYS)
NAME_CELLS = 24
_ALL_UNFINISHED = object()
_LOBBY = object()


class PlayScreen(CardPage):
    app: GameApp

    TITLE = "Play game"
    HELP = """
        Games you have not finished come first, just as you left them.

        Choose a new game, and then its level or your opponent. Press ? in any game for its rules.

        When someone on this server opens a room for two, it appears at the foot of the list.
        Choose it to take the free seat.
    """
    CSS = """
    PlayScreen #emblems { display: none; width: 102; height: auto; }
    PlayScreen.large #emblems { display: block; }
    PlayScreen.large .card { width: 102; }
    PlayScreen.large #body .card > Menu { max-height: 16; }
    PlayScreen.large.rows-40 #body .card > Menu { max-height: 20; }
    """

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu([Remark("Asking the server…")])
        self._games: list[GameInfo] = []
        self._unfinished: list[RoomSummary] = []
        self._waiting: list[RoomSummary] = []

    def compose_body(self) -> ComposeResult:
        if not self.look.ascii:
            with Horizontal(id="emblems"):
                for game in PACKAGES:
                    yield Emblem(game_title(game), game_entry(game).emblem, game)
        yield from super().compose_body()

    def on_mount(self) -> None:
        self.listen(Lobby, self._show_lobby)

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")

    def on_screen_suspend(self) -> None:
        self.workers.cancel_group(self, "load")
        self.app.send_quietly(LeaveLobby())

    async def _load(self) -> None:
        request = self.connection.request
        games = (await request(ListGames())).games
        rooms = [room async for page in pages(self.connection, ListRooms()) for room in page.rooms]
        lobby = await request(WatchLobby())
        self._games = [info for info in games if info.game in PACKAGES]
        self._unfinished = rooms
        self._show_lobby(lobby)

    def _show_lobby(self, lobby: Lobby) -> None:
        own = {room.room for room in self._unfinished}
        self._waiting = [r for r in lobby.waiting if r.room not in own and r.game in PACKAGES]
        if self._games:
            self.menu.show(self._entries())

    def on_option_list_option_highlighted(self) -> None:
        info = next((info for info in self._games if info.game == self.menu.current), None)
        levels = ", ".join(level_name(each.level) for each in info.levels) if info else ""
        self.set_status(plain(levels and f"Levels: {levels}.", "$muted"))
        for emblem in self.query(Emblem):
            emblem.set_class(emblem.value == self.menu.current, "current")

    def on_emblem_clicked(self, event: Emblem.Clicked) -> None:
        self.menu.highlight(event.value)
        self.on_menu_chosen(Menu.Chosen(self.menu, event.value))

    def _entries(self) -> list[Entry]:
        entries: list[Entry] = []
        if self._unfinished:
            entries += [Heading("Continue"), *map(self._item, self._unfinished, UNFINISHED_KEYS)]
        if (more := len(self._unfinished) - UNFINISHED_SHOWN) > 0:
            entries.append(Item(f"{more} more…", _ALL_UNFINISHED, key=MORE_KEY))
        entries.append(Heading("New game"))
        for info in self._games:
            entry = game_entry(info.game)
            note = entry.blurb if info.open else "Closed just now"
            entries.append(Item(entry.title, info.game, note, info.open))
        entries.append(Item("Lobby", _LOBBY, "Races, challenges, chat and games to watch"))
        entries += [Heading("Waiting for an opponent"), *map(self._item, self._waiting)]
        if not self._waiting:
            entries.append(Remark("Nobody is waiting. Rooms appear here as they open."))
        return entries

    def _item(self, room: RoomSummary, key: str = "") -> Item:
        me = self.app.player.number if self.app.player else None
        others = [
            shortened(p.name, NAME_CELLS) for p in room.players if p and p.number not in (me, None)
        ]
        alone = "no opponent yet" if room.status == "waiting" and not others else ""
        note = " · ".join(filter(None, [*others, room.summary, alone]))
        return Item(game_title(room.game), room.room, note, key=key)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if self.is_active:
            self.attempt(self._open(event.value), only="open")

    async def _open(self, choice: object) -> None:
        if choice is _ALL_UNFINISHED:
            choice = await self.ask(Choose("Continue", list(map(self._item, self._unfinished))))
        if choice is _LOBBY:
            self.app.push_screen(LobbyScreen())
        elif isinstance(choice, str):
            await self.app.new_game(self, choice)
        elif isinstance(choice, int):
            await self.app.play(JoinRoom(room=choice))
