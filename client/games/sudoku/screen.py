"""One run at a puzzle."""

import time

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from client.games.screen import GameScreen
from client.games.sudoku import wording
from client.games.sudoku.board import SudokuBoard
from client.games.sudoku.lesson import HelpWithLesson, SudokuLesson
from client.games.sudoku.mistakes import Mistakes
from client.games.sudoku.pad import NumberPad
from client.games.sudoku.painter import Picture
from client.games.sudoku.panel import SudokuPanel, panel_width
from client.games.sudoku.questions import choose_puzzle
from client.shell.dialogs import Confirm
from client.widgets.text import Words, clock_text, plain
from protocol import sudoku as wire
from protocol.lobby import ListGames
from protocol.rooms import State

NEED_THE_BOARD = frozenset({"move", "next_empty", "pencil", "erase", "fill_marks", "hint"})


class SudokuScreen(GameScreen):
    view: wire.SudokuView

    TITLE = "Sudoku"
    HELP = wording.HELP
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    SudokuScreen #room #stage { max-width: 81; }
    SudokuScreen #side #panel { padding-right: 0; }
    SudokuScreen #side #extras { padding: 0 0 0 1; }
    """
    BINDINGS = [
        # Bound like the moves: a key handler would overtake those, and fill the wrong cell.
        *(Binding(digit, f"digit('{digit}')", show=False) for digit in "123456789"),
        Binding("up,k", "move(-1, 0)", show=False, key_display="↑↓←→", tooltip="Move; or h j k l"),
        Binding("down,j", "move(1, 0)", show=False),
        Binding("left,h", "move(0, -1)", show=False),
        Binding("right,l", "move(0, 1)", show=False),
        Binding("tab,e", "next_empty(1)", show=False, tooltip="Next empty cell; or e"),
        Binding("shift+tab", "next_empty(-1)", show=False, tooltip="Previous empty cell"),
        Binding("p", "pencil", "Pencil", tooltip="Switch between digits and pencil marks"),
        Binding("x,backspace,delete,0", "erase", "Erase", tooltip="Erase this cell's marks"),
        Binding("f", "fill_marks", "Fill", tooltip="Fill in all the pencil marks"),
        Binding("i", "hint", "Hint", tooltip="A hint, or its next step"),
        Binding("pagedown", "scroll_hint(1)", show=False, tooltip="Scroll a long hint"),
        Binding("pageup", "scroll_hint(-1)", show=False),
        Binding("space", "pause", "Pause", tooltip="Pause, hiding the board"),
        Binding("space", "resume", "Resume"),
        Binding("enter", "play_suggested", "Next puzzle"),
        Binding("v", "lesson", show=False, tooltip="Watch the video on how to play"),
        Binding("n", "new_game", "New game"),
        Binding("q,escape", "back", "Quit", key_display="q", tooltip="Quit; the run is kept"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._board = SudokuBoard()
        self._panel = SudokuPanel()
        self._mistakes = Mistakes()
        self._cursor = max(self.view["grid"].find(wire.EMPTY), 0)
        self._pencil = False

    @property
    def solving(self) -> bool:
        return self.playing and not self.view["paused"]

    def compose_board(self) -> ComposeResult:
        yield self._board

    def compose_panel(self) -> ComposeResult:
        yield self._panel

    def on_resize(self, event: events.Resize) -> None:
        self.query_one("#side").styles.width = panel_width(event.size.width)
        self._show_input()

    def show_state(self, previous: State | None) -> None:
        view, player = self.view, self.state.players[0] if self.state.players else None
        watched = f" · watching {player.name}" if player and self.state.seat is None else ""
        assisted = ", assisted" if view["assisted"] else ""
        self.sub_title = wording.subtitle(view) + assisted + watched
        if previous and previous.view["hint"] != view["hint"]:
            self._panel.hint.scroll_home(animate=False)
        if view["ending"]:
            self.clear_flash()
        self._panel.show_ending(view, may_play_on=bool(self.check_action("new_game", ())))
        self._show_input()

    def _show_input(self) -> None:
        cursor = self._cursor if self.solving else None
        self._panel.show_input(self.view, cursor, pencil=self._pencil)
        self.tick()

    def tick(self) -> None:
        self._panel.show_figures(self.view, clock_text(self._timer_ms()))
        self._board.show(self._picture())

    def _timer_ms(self) -> int:
        view = self.view
        if view["time_ms"] is not None:
            return view["time_ms"]
        if view["deadline_ms"] is not None:
            return view["deadline_ms"] - self.elapsed_ms + 999
        return self.elapsed_ms - view["paused_ms"]

    def _picture(self) -> Picture:
        view, now = self.view, time.monotonic()
        if view["hidden"]:
            return Picture(notice="Paused" if view["paused"] else "The digits are hidden")
        flashing = self._mistakes.flashing(now) if self.solving else {}
        hint = view["hint"]
        return Picture(
            view["givens"],
            view["grid"],
            view["marks"],
            cursor=self._cursor if self.solving else None,
            area=hint["area"] if hint else (),
            cells=hint["cells"] if hint else (),
            targets=hint["targets"] if hint else (),
            removed=hint["removed"] if hint else (),
            wrong={
                cell: digit for cell, digit in flashing.items() if view["grid"][cell] == wire.EMPTY
            },
            lit=self._mistakes.lit(now),
        )

    def status_text(self) -> Words:
        view = self.view
        if view["ending"]:
            return wording.outcome(view)
        if not self.playing:
            return ""
        if view["paused"]:
            return "The timer is stopped. Press Space or click the board to go on."
        if hint := view["hint"]:
            onward = "the next step" if hint["step"] < 3 else "another hint"
            long = " PgDn shows the rest." if self._panel.hint.max_scroll_y else ""
            done = "Struck from your marks. " if hint["removed"] else ""
            return f"{done}Press i for {onward}.{long}"
        row, column = divmod(self._cursor, 9)
        advice = "type 1–9 to add or remove a mark" if self._pencil else "type 1–9"
        if view["grid"][self._cursor] != wire.EMPTY:
            advice = "Tab goes to the next empty cell"
        return plain(f"Row {row + 1}, column {column + 1}: {advice}.", "$muted")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        in_event = self.state.event is not None
        if action in ("hint", "pause", "lesson") and in_event:
            return False
        if action in NEED_THE_BOARD or action == "pause":
            return self.solving
        if action == "resume":
            return self.playing and self.view["paused"]
        if action == "play_suggested":
            return bool(self.view["suggested"] and self.check_action("new_game", ()))
        return super().check_action(action, parameters)

    def action_digit(self, digit: str) -> None:
        self._press(digit, as_mark=self._pencil)

    def on_number_pad_pressed(self, event: NumberPad.Pressed) -> None:
        self._press(event.digit, as_mark=self._pencil or event.as_mark)

    def on_sudoku_board_clicked(self, event: SudokuBoard.Clicked) -> None:
        if self.solving:
            self._move_to(event.cell)
        elif self.playing:
            self.action_resume()

    def _press(self, digit: str, *, as_mark: bool) -> None:
        cell, now = self._cursor, time.monotonic()
        if not self.solving or (not as_mark and self._mistakes.is_repeat(cell, digit, now)):
            return
        row, column = cell // 9 + 1, cell % 9 + 1
        if self.view["grid"][cell] != wire.EMPTY:
            self.flash("Only an empty cell takes a digit.", "ink")
        elif as_mark:
            self.act(wire.Mark(row=row, column=column, digit=int(digit)))
        elif not self.connection.online:
            self.flash("Not connected. Wait for the connection to return.")
        else:
            self.clear_flash()
            self.attempt(self._enter(wire.Enter(row=row, column=column, digit=int(digit))))

    async def _enter(self, entry: wire.Enter) -> None:
        state = await self.connection.act(self.state.room, entry)
        if state.view["grid"][entry.cell] == wire.EMPTY:
            self._mistakes.add(entry.cell, str(entry.digit), time.monotonic())
            self.flash(f"{entry.digit} does not go in row {entry.row}, column {entry.column}.")
            self.tick()

    def _move_to(self, cell: int) -> None:
        self._cursor = cell
        self._show_input()
        self.update_status()

    def action_move(self, down: int, right: int) -> None:
        row, column = divmod(self._cursor, 9)
        self._move_to(9 * ((row + down) % 9) + (column + right) % 9)

    def action_next_empty(self, by: int) -> None:
        onward = ((self._cursor + by * step) % 81 for step in range(1, 82))
        self._move_to(next(cell for cell in onward if self.view["grid"][cell] == wire.EMPTY))

    def action_pencil(self) -> None:
        self._pencil = not self._pencil
        self._move_to(self._cursor)

    def action_erase(self) -> None:
        row, column = divmod(self._cursor, 9)
        if self.view["grid"][self._cursor] == wire.EMPTY:
            self.act(wire.ClearMarks(row=row + 1, column=column + 1))
        else:
            self.flash("That digit is right, so it stays.", "ink")

    def action_fill_marks(self) -> None:
        text = "Every empty cell gets the digits it could hold, in place of the marks it has."
        question = Confirm("Replace your pencil marks?", text, yes="Replace", no="Keep")
        self.act_if_confirmed(question if any(self.view["marks"]) else None, wire.FillMarks())

    def action_hint(self) -> None:
        text = "You keep your score, but this run is marked as assisted and stays off the top 10."
        question = Confirm("Take a hint?", text, yes="Hint", no="Not yet")
        self.act_if_confirmed(question if self.view["ranked"] else None, wire.AskHint())

    def action_scroll_hint(self, by: int) -> None:
        hint = self._panel.hint
        hint.scroll_relative(y=by * (hint.size.height - 1), animate=False)

    def action_pause(self) -> None:
        self.act(wire.Pause())

    def action_resume(self) -> None:
        self.act(wire.Resume())

    def action_help(self) -> None:
        if self.state.event:
            super().action_help()
        else:
            self.app.push_screen(HelpWithLesson(self))

    def action_lesson(self) -> None:
        if self.solving:
            self.action_pause()
        self.app.push_screen(SudokuLesson())

    def action_play_suggested(self) -> None:
        source: wire.Source = "classic" if self.view["source"] == "classic" else "fresh"
        request = wire.CreateSudoku(level=self.view["suggested"], source=source)
        self.attempt(self.app.play(request), only="open")

    def action_new_game(self) -> None:
        self.attempt(self._replace_run(), only="open")

    async def _replace_run(self) -> None:
        games = (await self.connection.request(ListGames())).games
        info = next(info for info in games if info.game == self.state.game)
        warning = "The run you are playing will count as abandoned." if self.playing else ""
        level = self.view["suggested"] or self.view["level"]
        if request := await choose_puzzle(self, info, warning, level):
            # In this order, a refusal of the new run costs nothing.
            state = await self.connection.request(request)
            if state.room == self.state.room:
                self.flash("This is today's puzzle. There is a new one tomorrow.", "ink")
            elif self.playing and state.status == "playing":
                await self.connection.act(self.state.room, wire.Abandon())
            self.app.open_room(state)
