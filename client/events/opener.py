"""Opens a player's race and tournament games, whichever screen they are on."""

import asyncio

from client.connection import Connection
from client.events.races import wording
from client.events.races.screen import RaceScreen
from client.games.app import GameApp
from client.games.screen import GameScreen
from protocol.errors import Refusal
from protocol.races import Race
from protocol.rooms import JoinRoom, State

# How long a finished game stays in view before its race's final standings.
LINGER_SECONDS = 4.0

_OWN_RACE = "race:"


class GameOpener:
    def __init__(self, app: GameApp, connection: Connection) -> None:
        self.latest_race: Race | None = None
        """The latest state of a race that the player is in."""
        self.signed_in = asyncio.Event()
        """Set once signing in is over: what follows a login is pushed before that."""
        self._app = app
        self._connection = connection
        self._opening: set[int] = set()
        self._opened: set[int] = set()
        connection.listen(State, self._receive_state)
        connection.listen(Race, self._receive_race)

    def _receive_state(self, state: State) -> None:
        mine = state.event and state.seat is not None and state.status == "playing"
        if mine and state.room not in self._opening and not self._is_showing(state.room):
            self._opening.add(state.room)
            self._app.call_later(self._app.run_worker, self._open(state))

    def _receive_race(self, race: Race) -> None:
        known = self.latest_race
        news = not known or (known.race, known.status) != (race.race, race.status)
        if race.you and race.status != "open":
            self.latest_race = race
            if news and race.status == "countdown":
                self._app.call_later(self._app.run_worker, self._count_down(race))
            elif news and race.status == "finished" and race.event.startswith(_OWN_RACE):
                self._app.call_later(
                    self._app.run_worker, self._show_result(race, seen=bool(known))
                )

    async def _open(self, state: State) -> None:
        try:
            await self.signed_in.wait()
            if state.room in self._opened:
                # Its last screen has left the room, or is about to.
                state = await self._connection.request(JoinRoom(room=state.room))
            self._opened.add(state.room)
            if not self._is_showing(state.room):
                if state.event and state.event.startswith(_OWN_RACE):
                    self._go_to_race(int(state.event.removeprefix(_OWN_RACE)))
                self._app.open_room(state)
                self._app.ring()
        except Refusal as refusal:
            self._app.toast(refusal.message)
        finally:
            self._opening.discard(state.room)

    async def _count_down(self, race: Race) -> None:
        app = self._app
        await self.signed_in.wait()
        app.ring()
        if race.event.startswith(_OWN_RACE):
            if self._is_counting(race):
                self._go_to_race(race.race)
            return
        # A tournament has screens of its own, which stay in view.
        for seconds in range(round(race.left_ms / 1000), 0, -1):
            if not self._is_counting(race) or not self._connection.online:
                break
            app.banner = banner = f"Your next round starts in {seconds}"
            await asyncio.sleep(1)
            if app.banner == banner:
                app.banner = ""

    async def _show_result(self, race: Race, *, seen: bool) -> None:
        """A race not `seen` under way ended while this client was reloading, or not running."""
        await self.signed_in.wait()
        game, screen = self._app.game_screen, self._app.screen
        if not seen and game is None and not self._opening:
            self._go_to_race(race.race)
        elif game and game.state.event == race.event:
            await asyncio.sleep(LINGER_SECONDS)
            game.action_leave()
        elif not (isinstance(screen, RaceScreen) and screen.race_id == race.race):
            self._app.toast(wording.verdict(race, race.leaders), "Your race has ended")

    def _go_to_race(self, race_id: int) -> None:
        """Make that race's page the top one, with no other game or race under it."""
        app = self._app
        while any(isinstance(screen, GameScreen | RaceScreen) for screen in app.screen_stack):
            if isinstance(app.screen, RaceScreen) and app.screen.race_id == race_id:
                return
            app.pop_screen()
        app.push_screen(RaceScreen(race_id))

    def _is_counting(self, race: Race) -> bool:
        latest = self.latest_race
        return latest is not None and (latest.race, latest.status) == (race.race, "countdown")

    def _is_showing(self, room: int) -> bool:
        game = self._app.game_screen
        return game is not None and game.state.room == room
