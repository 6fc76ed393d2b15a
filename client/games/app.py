"""An application that can show a room."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult

from client.games.registry import game_entry
from client.shell.app import ClientApp
from client.shell.page import Page
from protocol.errors import Code, Refusal

# Whatever needs pydantic is imported where it is used, after the first screen is drawn.
if TYPE_CHECKING:
    from client.games.screen import GameScreen
    from protocol.base import Request
    from protocol.rooms import Attendance, State


class GameApp(ClientApp):
    last_game: str | None = None
    """Where the statistics and the top 10 open."""
    attendance: "dict[int, Attendance]"
    """The latest for each room: it may arrive before the room's screen is open."""

    def side_panels(self, screen: "GameScreen") -> ComposeResult:
        """What goes between a game's own panel and its chat."""
        raise NotImplementedError

    def open_profile(self, number: int) -> None:
        """Show a player's profile, if this application and the server have them."""

    @property
    def game_screen(self) -> "GameScreen | None":
        """The open room, even if a dialog covers it."""
        from client.games.screen import GameScreen

        return next((s for s in self.screen_stack if isinstance(s, GameScreen)), None)

    async def new_game(self, page: Page, game: str) -> None:
        """Ask the game's own questions, and open the room that they describe."""
        from protocol.lobby import ListGames

        games = (await self.connection.request(ListGames())).games
        info = next((info for info in games if info.game == game and info.open), None)
        if info is None:
            raise Refusal(Code.UNAVAILABLE, "That game is closed just now.")
        if request := await game_entry(game).choose(page, info):
            await self.play(request)

    async def play(self, request: "Request[State]") -> None:
        """Send a request that enters a room, and show that room."""
        self.open_room(await self.connection.request(request))

    async def return_to_event(self, event: str) -> None:
        from protocol.rooms import JoinRoom, ListRooms

        for room in (await self.connection.request(ListRooms())).rooms:
            if room.event == event:
                await self.play(JoinRoom(room=room.room))

    def open_room(self, state: "State") -> None:
        """Show a room that the connection has entered, in place of any other."""
        current = self.game_screen
        if current and current.state.room == state.room:
            return
        screen = game_entry(state.game).screen(state)
        self.last_game = state.game
        while current in self.screen_stack:
            self.pop_screen()
        self.push_screen(screen)
