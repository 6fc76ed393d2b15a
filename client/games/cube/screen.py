"""A game of the cube, for a player or a spectator."""

from dataclasses import replace
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from client.games.cube import saves, wording
from client.games.cube.board import CubeBoard
from client.games.cube.countdown import times_left
from client.games.cube.frame import frame_css
from client.games.cube.lesson import LessonScreen
from client.games.cube.panel import Moves, Players
from client.games.cube.picture import Note, cells, position
from client.games.cube.review import ReviewScreen
from client.games.history import review_a_past_game
from client.games.screen import GameScreen
from client.shell.dialogs import Choose, Confirm
from client.widgets.menu import Item
from client.widgets.text import Words, plain
from protocol import cube as wire
from protocol.base import Action
from protocol.cells import CELL_NAMES
from protocol.cube_puzzles import PUZZLES
from protocol.rooms import CancelRoom, State
from protocol.scores import ListResults

_MORE = (
    Item("New game", "new_game"),
    Item("Save this game", "save"),
    Item("Load a saved game", "load"),
    Item("Review a past game", "past_games"),
    Item("Lesson", "lesson", "how lines cross planes"),
    Item("Lines through the cursor", "lines", "show or hide"),
)


class CubeScreen(GameScreen):
    view: wire.CubeView

    TITLE = wording.TITLE
    HELP = wording.HELP
    COSTLY = ("accept", "hint", "threats", "undo")
    DEFAULT_CSS = frame_css("CubeScreen")
    BINDINGS = [
        Binding("y", "accept", "Accept", tooltip="Accept an offer"),
        Binding("n", "decline", "Decline", tooltip="Decline an offer"),
        Binding("h", "hint", "Hint", tooltip="A hint, against the computer"),
        Binding("t", "threats", "Threats", tooltip="Threat markers, against the computer"),
        Binding("u", "undo", "Undo", tooltip="Undo, or ask to take back your move"),
        Binding("d", "draw", "Draw", tooltip="Offer a draw"),
        Binding("a", "adjourn", "Adjourn", tooltip="Ask to adjourn, or to resume"),
        Binding("a", "resume", "Resume"),
        Binding("s", "save", "Save", show=False, tooltip="Save on the server or in a file"),
        Binding("r", "resign", "Resign", tooltip="Resign; after the game, a rematch"),
        Binding(
            "r", "cancel", "Cancel game", tooltip="End it with no result, until both have moved"
        ),
        Binding("v", "review", "Review", tooltip="Review the finished game"),
        Binding("r", "rematch", "Rematch"),
        Binding("n", "new_game", "New game"),
        Binding("l", "lines", "Lines", show=False, tooltip="Show or hide lines through the cursor"),
        Binding("m", "more", "More", tooltip="New game, save, load, past games and the lesson"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.board = CubeBoard()
        self._players = Players()
        self._moves = Moves()
        self._rating_news = ""

    @property
    def _names(self) -> tuple[str, ...]:
        return wording.names(self.state.players, self.view["opponent"] == "shared")

    @property
    def _own_side(self) -> str | None:
        """None for a spectator, and on a shared board."""
        seat = self.state.seat
        return None if seat is None or self.view["opponent"] == "shared" else wire.SIDES[seat]

    @property
    def _to_move(self) -> str | None:
        return self.view["to_move"] if self.state.status == "playing" else None

    def compose_board(self) -> ComposeResult:
        yield self.board

    def compose_panel(self) -> ComposeResult:
        yield self._players
        yield self._moves

    def on_resize(self, _: events.Resize) -> None:
        self.board.fit()
        self._players.fit()
        self._moves.fit()
        self.tick()

    def is_my_turn(self) -> bool:
        seat, view = self.state.seat, self.view
        return self.playing and not view["adjourned"] and view["to_move"] == wire.SIDES[seat or 0]

    def can_be_claimed(self) -> bool:
        return not self.view["adjourned"]

    def can_be_cancelled(self) -> bool:
        unstarted = len(self.view["moves"]) < 2 and not self.view["adjourned"]
        return unstarted and self.state.event is None and self.app.server_revision > 0

    def is_asking(self) -> bool:
        offer = self.view["offer"]
        return self.playing and offer is not None and offer["by"] != self._own_side

    def show_ratings(self) -> None:
        numbers = (player.number if player else None for player in self.state.players)
        shared = self.view["opponent"] == "shared"
        ratings = [None if shared else self.ratings.get(number or 0) for number in numbers]
        self._players.show(self._names, self._to_move, ratings)

    def show_state(self, previous: State | None) -> None:
        view = self.view
        self.sub_title = wording.terms(view)
        ghost = view["to_move"] if self.is_my_turn() else None
        self.board.show(replace(position(view["moves"]), ghost=ghost, notes=self._notes()))
        self._moves.show(view["moves"], len(view["moves"]))
        self.show_ratings()
        self.tick()
        if previous is None or previous.status != self.state.status:
            self.board.point_at(0 if self.playing and not view["moves"] else None)
            if view["winner"] and view["rated"] and self._own_side:
                self.attempt(self._fetch_rating())
        if previous:
            self._note_change(cast(wire.CubeView, previous.view))

    async def _fetch_rating(self) -> None:
        past = await self.connection.request(ListResults(game=self.state.game))
        games = [result for result in past.results if result.level != PUZZLES]
        self._rating_news = wording.rating_after(self.state.room, games)
        self.update_status()

    def _notes(self) -> dict[int, Note]:
        notes: dict[int, Note] = {}
        if (threats := self.view["threats"]) and (own := self._own_side):
            notes |= dict.fromkeys(cells(threats[wire.SIDES[own == "O"]]), Note.DANGER)
            notes |= dict.fromkeys(cells(threats[own]), Note.CHANCE)
        if (hint := self.view["hint"]) and hint["cell"]:
            notes |= dict.fromkeys(cells([hint["cell"]]), Note.HINT)
        return notes

    def _note_change(self, before: wire.CubeView) -> None:
        view, offer = self.view, before["offer"]
        if view["winner"] or view["offer"] != offer or view["moves"] != before["moves"]:
            self.clear_flash()
        if (view["threats"] is None) != (before["threats"] is None) and not view["winner"]:
            legend = "off." if view["threats"] is None else "on: ! is a cell to block, and + wins."
            self.flash(f"Threat markers are {legend}", "ink")
        if offer is None or offer["by"] != self._own_side or view["offer"] or view["winner"]:
            return
        if view["adjourned"] == before["adjourned"] and len(view["moves"]) >= len(before["moves"]):
            self.flash("Your offer was not accepted.", "accent")

    def tick(self) -> None:
        self._players.show_clocks(times_left(self.view, self.elapsed_ms), self._to_move)

    def next_tick_ms(self) -> int:
        clock = self.view["clock"]
        if clock is None or clock["since_ms"] is None:
            return super().next_tick_ms()
        return times_left(self.view, self.elapsed_ms)[len(self.view["moves"]) % 2] % 1000 or 1000

    def status_text(self) -> Words:
        view, own = self.view, self._own_side
        if view["winner"]:
            text = wording.result(view["winner"], view["ending"], self._names, own)
            return (
                plain(text, "bold $good" if view["winner"] == own else "bold") + self._rating_news
            )
        if offer := view["offer"]:
            style = "" if offer["by"] == own else "bold $accent"
            return plain(wording.offer(offer, self._names, own), style)
        if view["adjourned"]:
            return "Adjourned. The game is kept, and goes on when both players agree to resume."
        if view["hint"]:
            return plain(wording.hint(view["hint"]), "$good")
        mover = self._names[len(view["moves"]) % 2]
        if not self.is_my_turn():
            return f"{mover} is thinking…"
        return plain("Your move. " if own else f"{mover} to move. ", "bold") + self.board.prompt()

    def on_cube_board_pointed(self) -> None:
        self.update_status()

    def on_cube_board_picked(self, event: CubeBoard.Picked) -> None:
        if self.is_my_turn():
            self.act(wire.Place(cell=CELL_NAMES[event.cell]))
        elif self.playing:
            self.flash(
                "The game is adjourned." if self.view["adjourned"] else "It is not your turn."
            )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, playing = self.view, self.playing
        friendly = playing and self.state.event is None
        computer = view["opponent"] == "computer"
        asking = playing and not computer and view["offer"] is None
        match action:
            case "accept" | "decline":
                return self.is_asking()
            case "hint" | "threats":
                return friendly and computer
            case "undo":
                return (
                    friendly and (computer or asking) and not (view["rated"] or view["adjourned"])
                )
            case "draw":
                return asking
            case "adjourn" | "resume":
                return friendly and asking and view["adjourned"] == (action == "resume")
            case "save":
                return friendly
            case "resign" | "cancel":
                return playing and self.can_be_cancelled() == (action == "cancel")
            case "review":
                return view["winner"] is not None
            case "more":
                return self.state.event is None and self.state.seat is not None
            case "new_game" if self.state.status != "finished":
                return False
        return super().check_action(action, parameters)

    def action_accept(self) -> None:
        if offer := self.view["offer"]:
            self.act(wire.Accept(what=offer["what"]))

    def action_decline(self) -> None:
        self.act(wire.Decline())

    def action_hint(self) -> None:
        self._take_help(wire.AskHint())

    def action_threats(self) -> None:
        self._take_help(wire.ShowThreats(on=self.view["threats"] is None))

    def action_undo(self) -> None:
        if self.view["opponent"] == "computer":
            self._take_help(wire.Undo())
        else:
            self.act(wire.Offer(what="takeback"))

    def _take_help(self, action: Action) -> None:
        text = "Hints, undo and threat markers keep this game off the top 10."
        question = Confirm("Take help?", text, yes="Take help", no="Not yet")
        counts = not (self.view["assisted"] or self.view["loaded"])
        self.act_if_confirmed(question if counts else None, action)

    def action_draw(self) -> None:
        shared = self.view["opponent"] == "shared"
        question = Confirm("Agree a draw?" if shared else "Offer a draw?", careful=True)
        self.act_if_confirmed(question, wire.Offer(what="draw"))

    def action_adjourn(self) -> None:
        self.act(wire.Offer(what="adjourn"))

    def action_resume(self) -> None:
        self.act(wire.Offer(what="resume"))

    def action_resign(self) -> None:
        loser = "You lose" if self._own_side else f"{self.view['to_move']} loses"
        question = Confirm("Resign?", f"{loser} this game.", yes="Resign", careful=True)
        self.act_if_confirmed(question, wire.Resign())

    def action_cancel(self) -> None:
        self.attempt(self._cancel_if_confirmed(), only="open")

    async def _cancel_if_confirmed(self) -> None:
        text = "It has not begun, so it ends with no result."
        if await self.confirm(Confirm("Cancel this game?", text, careful=True)):
            await self.connection.request(CancelRoom(room=self.state.room))

    def action_save(self) -> None:
        self.attempt(saves.save(self, self.state.room, " v ".join(self._names)), only="open")

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.state.room, self._names, self.view["moves"]))

    def action_lines(self) -> None:
        self.board.toggle_lines()

    def action_more(self) -> None:
        self.attempt(self._more(), only="open")

    async def _more(self) -> None:
        items = [replace(item, enabled=self.playing or item.value != "save") for item in _MORE]
        match await self.ask(Choose("More", items)):
            case "new_game":
                self.action_new_game()
            case "save":
                self.action_save()
            case "load":
                if request := await saves.choose_save(self):
                    await self.app.play(request)
            case "past_games":
                await review_a_past_game(self, self.state.game)
            case "lesson":
                self.app.push_screen(LessonScreen())
            case "lines":
                self.action_lines()
