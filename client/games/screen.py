"""What the screens of all games share."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical
from textual.timer import Timer

from client.games.app import GameApp
from client.games.history import ratings_of
from client.games.side_panel import RoomChat
from client.shell.dialogs import Confirm
from client.shell.page import Page
from client.widgets.text import STATUS_NAME_CELLS, Words, clock_text, shortened
from protocol.base import Action
from protocol.errors import Refusal
from protocol.rooms import Attendance, CancelRoom, ClaimGame, LeaveRoom, Rematch, State

PANEL_WIDTH = 26
# A timer may fire a little early, and would then draw the second that is ending.
TICK_MARGIN_MS = 10


class LiveBoard(Horizontal):
    """A game as a projector shows it."""

    def show(self, state: State) -> None:
        raise NotImplementedError


class GameScreen(Page):
    """A room: the board in `#stage`, and beside it `#panel`, with `#extras` at its foot.

    In a narrow window those two are beneath the board.

    A game fills in `compose_board`, `compose_panel`, `show_state` and `status_text`. No letter is
    bound here; a game may bind its own keys to `leave`, `new_game` and `rematch`.
    """

    app: GameApp

    DEFAULT_CSS = f"""
    GameScreen #room {{ height: 100%; align: center middle; }}
    GameScreen #stage {{ width: 1fr; max-width: 100; height: 100%; align: center middle; }}
    GameScreen #side {{ width: {PANEL_WIDTH}; height: 100%; align-vertical: middle; }}
    GameScreen #panel, GameScreen #extras {{ height: auto; padding-right: 1; }}
    GameScreen.narrow #room {{ layout: vertical; }}
    GameScreen.narrow #stage {{ width: 100%; height: 1fr; }}
    GameScreen.narrow #side {{ width: 100%; height: auto; padding-left: 1; }}
    """
    BINDINGS = [
        Binding("f7", "chat", "Chat", tooltip="Chat with those in this room"),
        Binding("f8", "claim", "Claim win", tooltip="Claim the game of a player who has gone"),
        Binding("escape", "back", "Leave", tooltip="Leave; an unfinished game is kept"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state = state
        self.ratings: dict[int, int] = {}
        """By player's number, in a game for two."""
        self._received = time.monotonic()
        self._claimable_at: dict[int, float] = {}
        self._was_my_turn = False
        self._said: Words = ""
        self._ticker: Timer | None = None
        self._question: Confirm | None = None

    def compose_board(self) -> ComposeResult:
        yield from ()

    def compose_panel(self) -> ComposeResult:
        yield from ()

    def show_state(self, previous: State | None) -> None:
        """Draw `self.state`. `previous` is None the first time."""

    def show_ratings(self) -> None:
        """Called when `ratings` has changed."""

    def status_text(self) -> Words:
        """The status row, unless the room is waiting or cancelled, or a player is absent."""
        return ""

    def tick(self) -> None:
        """Called at each `next_tick_ms` while the game is in play: the place to draw a clock."""

    def next_tick_ms(self) -> int:
        """How long until the clock that is drawn changes."""
        return 1000 - self.elapsed_ms % 1000

    def is_my_turn(self) -> bool:
        """Where players take turns, whether it is this seat's. It rings the bell."""
        return False

    def can_be_claimed(self) -> bool:
        """Whether a player who stays away loses the game."""
        return True

    def can_be_cancelled(self) -> bool:
        """Whether so little has been played that leaving ends it with no result."""
        return False

    def is_asking(self) -> bool:
        """Whether the status row holds a question, which no chat line may cover."""
        return False

    def refused(self, action: Action | Mapping[str, Any], refusal: Refusal) -> None:
        self.flash(refusal.message)

    @property
    def view(self) -> Any:
        """A game declares its own type for this."""
        return self.state.view

    @property
    def playing(self) -> bool:
        """Whether this is a seat in a game that is in play."""
        return self.state.seat is not None and self.state.status == "playing"

    @property
    def elapsed_ms(self) -> int:
        """The room's clock now. Times in the view are on this clock."""
        running = self.state.status == "playing"
        return self.state.elapsed_ms + running * int((time.monotonic() - self._received) * 1000)

    def act(self, action: Action | Mapping[str, Any], *, hold_keys: bool = False) -> None:
        """Play it after those already queued. The outcome comes to `show_state` or `refused`."""
        if self.check_link():
            self.attempt(self._act(action), only="load" if hold_keys else None)

    def check_link(self) -> bool:
        """Whether a move can be sent now. The status row says so if it can't."""
        if self.connection.online:
            self.clear_flash()
        else:
            self.flash("Not connected. Wait for the connection to return.")
        return self.connection.online

    async def confirm(self, question: Confirm) -> bool:
        """Ask about the game as it stands. If it begins or ends meanwhile, the answer is no."""
        self._question = question
        try:
            return bool(await self.ask(question))
        finally:
            self._question = None

    def act_if_confirmed(self, question: Confirm | None, action: Action) -> None:
        """Play it if the answer is yes, or at once if there is no question."""

        async def ask(question: Confirm) -> None:
            if await self.confirm(question):
                # Until its outcome is known, the same key would bring the same question.
                self.act(action, hold_keys=True)

        if question is not None:
            self.attempt(ask(question), only="open")
        else:
            self.act(action)

    async def _act(self, action: Action | Mapping[str, Any]) -> None:
        try:
            await self.connection.act(self.state.room, action)
        except Refusal as refusal:
            self.refused(action, refusal)

    def compose_body(self) -> ComposeResult:
        with Horizontal(id="room"):
            with Container(id="stage"):
                yield from self.compose_board()
            with Vertical(id="side"):
                with Vertical(id="panel"):
                    yield from self.compose_panel()
                with Vertical(id="extras"):
                    yield from self.app.side_panels(self)
                    yield RoomChat(self)

    def on_mount(self) -> None:
        self.listen(State, self._receive)
        self.listen(Attendance, self._note_attendance)
        # Pushes may have come between the request that opened the room and this moment.
        with suppress(Refusal):
            self.state = self.connection.state(self.state.room)
        self._was_my_turn = self.is_my_turn()
        self._draw(None)
        if attendance := self.app.attendance.get(self.state.room):
            self._note_attendance(attendance)

    def _receive(self, state: State) -> None:
        if state.room != self.state.room:
            return
        previous, self.state, self._received = self.state, state, time.monotonic()
        my_turn = self.playing and self.is_my_turn()
        began = previous.status == "waiting" and self.playing
        if (began or (my_turn and not self._was_my_turn)) and self._against_a_person():
            self.app.ring()
        self._was_my_turn = my_turn
        if self._question and state.status != previous.status:
            self._question.answer(False)
        self._draw(previous)

    def _against_a_person(self) -> bool:
        return len({player.number for player in self.state.players if player} - {None}) > 1

    def _draw(self, previous: State | None) -> None:
        self.show_state(previous)
        if len(self.state.players) > 1 and (not previous or previous.status != self.state.status):
            self.attempt(self._load_ratings(), only="ratings")
        self.update_status()
        self.refresh_bindings()
        self._schedule_tick()

    async def _load_ratings(self) -> None:
        numbers = [player.number for player in self.state.players if player]
        with suppress(Refusal):
            if (ratings := await ratings_of(self.app, self.state.game, numbers)) != self.ratings:
                self.ratings = ratings
                self.show_ratings()

    def _note_attendance(self, attendance: Attendance) -> None:
        if attendance.room == self.state.room:
            now = time.monotonic()
            self._claimable_at = {a.seat: now + a.claim_in_ms / 1000 for a in attendance.absent}
            self.update_status()
            self.refresh_bindings()

    def _schedule_tick(self) -> None:
        if self._ticker:
            self._ticker.stop()
        if self.state.status == "playing":
            self._ticker = self.set_timer((self.next_tick_ms() + TICK_MARGIN_MS) / 1000, self._tick)

    def _tick(self) -> None:
        if self.state.status == "playing":
            self.tick()
            self.update_status()
            self._schedule_tick()

    def update_status(self) -> None:
        """Ask `status_text` again. This is done after every state and tick."""
        words = self._room_status() or self.status_text()
        if words != self._said:
            self._said = words
            self.set_status(words)
            if self._claimable_at:
                self.refresh_bindings()

    def _room_status(self) -> str:
        state = self.state
        if state.cancelled:
            return state.cancelled
        if state.status == "waiting":
            code = f" Give your friend the code {state.code}." if state.code else ""
            return f"Waiting for an opponent…{code}"
        if absence := self._absence():
            name, wait_ms = shortened(absence[0], STATUS_NAME_CELLS), absence[1]
            # Said first, because the player's own clock may be running.
            news = f"Your move. {name} has left." if self.is_my_turn() else f"{name} has left."
            if wait_ms > 0:
                return f"{news} You can claim the win in {clock_text(wait_ms + 999)}."
            return f"{news} Wait, or claim the win (F8)."
        return ""

    def _absence(self) -> tuple[str, int] | None:
        if not (self.playing and self.can_be_claimed()):
            return None
        for seat, player in enumerate(self.state.players):
            if player and seat != self.state.seat and seat in self._claimable_at:
                return player.name, int((self._claimable_at[seat] - time.monotonic()) * 1000)
        return None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """A game that overrides this ends with `super().check_action(...)`."""
        own = self.state.seat is not None and self.state.event is None
        if action == "chat":
            # A race's room has one seat and no spectators.
            return self.state.event is None or len(self.state.players) > 1
        if action == "claim":
            absence = self._absence()
            return absence is not None and absence[1] <= 0
        if action == "rematch":
            return own and self.state.status == "finished" and not self.state.cancelled
        return own if action == "new_game" else True

    def action_chat(self) -> None:
        self.query_one(RoomChat).open()

    def action_claim(self) -> None:
        self.attempt(self.connection.request(ClaimGame(room=self.state.room)))

    def action_rematch(self) -> None:
        self.attempt(self.app.play(Rematch(room=self.state.room)), only="open")

    def action_new_game(self) -> None:
        self.attempt(self.app.new_game(self, self.state.game), only="open")

    def action_back(self) -> None:
        self.attempt(self._leave_if_confirmed(), only="open")

    async def _leave_if_confirmed(self) -> None:
        # Esc is also how other keys' codes begin, so alone it never takes anyone from a game.
        cancelling = self.playing and self.can_be_cancelled()
        if cancelling:
            text = "It has not begun, so it ends with no result."
        elif self.playing:
            text = "It is kept: find it again under Play game."
            if self.state.event:
                text += " The clock goes on running."
            elif self._against_a_person() and self.can_be_claimed():
                text += " If you stay away, your opponent can claim the win."
        elif self.state.status == "waiting" and self.state.seat is not None:
            text = "Nobody has joined yet, so the room will be closed."
        else:
            text = ""
        if not text or await self.confirm(
            Confirm("Leave this game?", text, yes="Leave", no="Stay")
        ):
            if cancelling:
                self.app.send_quietly(CancelRoom(room=self.state.room))
            self.action_leave()

    def action_leave(self) -> None:
        """Leave with no question asked."""
        if self.is_active:
            self.app.pop_screen()

    def on_unmount(self) -> None:
        room = self.state.room
        if self.state.status == "waiting" and self.state.seat is not None:
            self.app.send_quietly(CancelRoom(room=room))
        self.app.send_quietly(LeaveRoom(room=room))
        self.app.attendance.pop(room, None)
