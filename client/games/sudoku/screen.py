"""One run at a puzzle."""

import time
from typing import cast

from textual import events
from textual.app import ComposeResult

from client.games.screen import GameScreen
from client.games.sudoku import keys, wording
from client.games.sudoku.board import SudokuBoard
from client.games.sudoku.controls import Controls
from client.games.sudoku.lesson import HelpWithLesson, SudokuLesson
from client.games.sudoku.mistakes import BLINK_SECONDS, FLASH_SECONDS, Mistakes
from client.games.sudoku.pad import Keys, NumberPad
from client.games.sudoku.panel import SudokuPanel, panel_width
from client.games.sudoku.picture import picture_of
from client.games.sudoku.questions import choose_instead, hint_question, next_puzzle
from client.shell.dialogs import Confirm
from client.widgets.text import Words, clock_text
from protocol.base import Request
from protocol.rooms import State
from protocol.sudoku import (
    COLOURS,
    EMPTY,
    NO_COLOURS,
    Abandon,
    AskHint,
    ColourCells,
    Enter,
    FillMarks,
    Pause,
    RedoMarks,
    Resume,
    SudokuView,
    UndoMarks,
)


class SudokuScreen(GameScreen):
    TITLE = "Sudoku"
    HELP = wording.HELP
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    SudokuScreen #room #stage { max-width: 81; }
    SudokuScreen #side #panel { padding-right: 0; }
    SudokuScreen #side #extras { padding: 0 0 0 1; }
    SudokuScreen.narrow #side #extras, SudokuScreen.narrow SudokuPanel { padding: 0; }
    SudokuScreen.narrow #figures { layout: horizontal; height: 1; }
    SudokuScreen.narrow #figures #score { width: 23; }
    SudokuScreen.narrow NumberPad { dock: bottom; }
    SudokuScreen.narrow Button { width: 100%; height: 2; margin-right: 1; }
    SudokuScreen.short Button { width: 100%; height: 2; }
    SudokuScreen.narrow Readout, SudokuScreen.narrow ToolKeys { margin-top: 0; }
    SudokuScreen.short Readout, SudokuScreen.short ToolKeys { margin-top: 0; }
    """
    BINDINGS = keys.BINDINGS

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._board = SudokuBoard()
        self._panel = SudokuPanel()
        self._mistakes = Mistakes()
        technique = self.view.get("technique")
        strikes_out = technique is not None and not technique.endswith("single")
        self._controls = Controls(max(self.view["grid"].find(EMPTY), 0), pencil=strikes_out)

    @property
    def view(self) -> SudokuView:
        return cast(SudokuView, self.state.view)

    @property
    def solving(self) -> bool:
        return self.playing and not self.view["paused"]

    def compose_board(self) -> ComposeResult:
        yield self._board

    def compose_panel(self) -> ComposeResult:
        yield self._panel

    def on_resize(self, event: events.Resize) -> None:
        self.query_one("#side").styles.width = panel_width(event.size)
        self._show_input()

    def show_state(self, previous: State | None) -> None:
        view, player = self.view, self.state.players[0] if self.state.players else None
        watched = f" · watching {player.name}" if player and self.state.seat is None else ""
        assisted = ", assisted" if view["assisted"] else ""
        self.sub_title = wording.subtitle(view) + assisted + watched
        if previous and previous.view["hint"] != view["hint"]:
            self._panel.hint.scroll_home(animate=False)
            self.call_after_refresh(self.update_status)
            if view["hint"] and view["hint"]["targets"]:
                self._controls.jump(view["hint"]["targets"][0])
        if view["ending"]:
            self.clear_flash()
        self._panel.show_ending(view, may_play_on=bool(self.check_action("new_game", ())))
        self._show_input()

    def _show_input(self) -> None:
        controls = self._controls if self.solving else None
        self._panel.show_input(self.view, controls, lambda tool: self.check_action(tool, ()))
        self._panel.show_score(self.view)
        self._show_board()
        self.tick()
        self.update_status()

    def _show_board(self) -> None:
        controls = self._controls if self.solving else None
        self._board.show(picture_of(self.view, controls, self._mistakes, time.monotonic()))

    def tick(self) -> None:
        self._panel.show_clock(self.view, clock_text(self._timer_ms()))
        if self._board.picture.wrong:
            self._show_board()

    def next_tick_ms(self) -> int:
        part = self._timer_ms() % 1000
        return 1000 - part if self.view["deadline_ms"] is None else part + 1

    def _timer_ms(self) -> int:
        view = self.view
        if view["time_ms"] is not None:
            return view["time_ms"] - view["time_ms"] % 1000
        if view["deadline_ms"] is not None:
            return max(view["deadline_ms"] - self.elapsed_ms, 0) + 999
        return self.elapsed_ms - view["paused_ms"]

    def status_text(self) -> Words:
        view, narrow = self.view, self.app.narrow
        if view["ending"]:
            return "" if narrow else wording.outcome(view)  # The panel is just above.
        if not self.playing:
            return ""
        if view["paused"]:
            return "The timer is stopped. Press Space or click the board to go on."
        if view["hint"] and not self._controls.tool and not view.get("step_made"):
            long, to_enter = bool(self._panel.hint.max_scroll_y), self._hint_awaits_digit()
            return wording.hint_status(view["hint"], to_enter=to_enter, long=long, narrow=narrow)
        return wording.input_status(view, self._controls, narrow=narrow)

    def _hint_awaits_digit(self) -> bool:
        hint = self.view["hint"]
        return hint is not None and wording.awaits_digit(hint, self.app.server_revision)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view, in_event = self.view, self.state.event is not None
        if action in ("hint", "pause", "lesson") and in_event:
            return False
        if action in keys.NEWER_ACTIONS and self.app.server_revision == 0:
            return False
        if action in keys.BOARD_ACTIONS:
            return self.solving
        if action == "resume":
            return self.playing and view["paused"]
        if action == "scroll_hint":
            return view["hint"] is not None
        if action == "new_game" and view.get("work"):
            return False
        if action == "play_suggested":
            is_due = view["suggested"] or view.get("step_made")
            return bool(is_due and self.check_action("new_game", ()))
        return super().check_action(action, parameters)

    async def on_keys_pressed(self, event: Keys.Pressed) -> None:
        if not isinstance(event.keys, NumberPad):
            await self.run_action(event.name)
        elif event.by_right_button and self.solving:
            self._mark(int(event.name))
        else:
            self.action_digit(event.name)

    def on_sudoku_board_clicked(self, event: SudokuBoard.Clicked) -> None:
        if self.solving:
            extend = event.extend and bool(self.check_action("extend", ()))
            self._controls.click(event.cell, extend=extend)
            self._show_input()
        elif self.playing:
            self.action_resume()

    def on_sudoku_board_dragged(self, event: SudokuBoard.Dragged) -> None:
        if self.check_action("extend", ()):
            self._controls.move(event.cell, extend=True)
            self._show_input()

    def action_digit(self, digit: str) -> None:
        match self._controls.mode if self.solving else None:
            case "digits":
                self._try_digit(digit)
            case "pencil":
                self._mark(int(digit))
            case "light":
                self._controls.light(digit)
                self._show_input()
            case "colour" if int(digit) <= COLOURS:
                cells, colours = self._controls.cells, self.view.get("colours", NO_COLOURS)
                has_it = all(colours[cell] == digit for cell in cells)
                self.act(ColourCells(cells=cells, colour=0 if has_it else int(digit)))

    def _mark(self, digit: int | None) -> None:
        if action := self._controls.marking(self.view["grid"], digit):
            self.act(action)
        else:
            self.flash(wording.FILLED if digit else "That digit is right, so it stays.", "ink")

    def _try_digit(self, digit: str) -> None:
        cell = self._controls.cursor
        if self._mistakes.is_repeat(cell, digit, time.monotonic()):
            return
        if self.view["grid"][cell] != EMPTY:
            self.flash(wording.FILLED, "ink")
        elif self.check_link():
            self.attempt(
                self._enter(Enter(row=cell // 9 + 1, column=cell % 9 + 1, digit=int(digit)))
            )

    async def _enter(self, entry: Enter) -> None:
        state = await self.connection.act(self.state.room, entry)
        if state.view["grid"][entry.cell] == EMPTY:
            self._mistakes.add(entry.cell, str(entry.digit), time.monotonic())
            self.flash(f"{entry.digit} does not go in row {entry.row}, column {entry.column}.")
            self._show_board()
            blinks = int(FLASH_SECONDS / BLINK_SECONDS)
            self.set_interval(BLINK_SECONDS, self._show_board, repeat=blinks)

    def action_move(self, down: int, right: int, extend: bool = False) -> None:
        row, column = divmod(self._controls.cursor, 9)
        self._controls.move(9 * ((row + down) % 9) + (column + right) % 9, extend=extend)
        self._show_input()

    def action_extend(self, down: int, right: int) -> None:
        self.action_move(down, right, extend=True)

    def action_next_empty(self, by: int) -> None:
        onward = ((self._controls.cursor + by * step) % 81 for step in range(1, 82))
        self._controls.move(next(cell for cell in onward if self.view["grid"][cell] == EMPTY))
        self._show_input()

    def action_pencil(self) -> None:
        self._controls.switch_pencil()
        self._show_input()

    def action_light(self) -> None:
        self._controls.switch_tool("light")
        self._show_input()

    def action_colour(self) -> None:
        self._controls.switch_tool("colour")
        self._show_input()

    def action_select(self) -> None:
        self._controls.switch_selecting()
        self._show_input()

    def action_undo(self) -> None:
        self.act(UndoMarks())

    def action_redo(self) -> None:
        self.act(RedoMarks())

    def action_erase(self) -> None:
        if self._controls.tool == "light":
            self._controls.light(None)
            self._show_input()
        elif self._controls.tool == "colour":
            self.act(ColourCells(cells=self._controls.cells, colour=0))
        else:
            self._mark(None)

    def action_fill_marks(self) -> None:
        text = "Every empty cell gets the digits it could hold, in place of the marks it has."
        question = Confirm("Replace your pencil marks?", text, yes="Replace", no="Keep")
        self.act_if_confirmed(question if any(self.view["marks"]) else None, FillMarks())

    def action_hint(self) -> None:
        hint = self.view["hint"]
        if hint and self._hint_awaits_digit():
            self._controls.jump(hint["targets"][0])
            self._show_input()
            self.flash("Enter this hint's digit first.", "ink")
        else:
            self.act_if_confirmed(hint_question(self.view), AskHint())

    def action_scroll_hint(self, by: int) -> None:
        self._panel.hint.scroll_on(by)

    def action_pause(self) -> None:
        self.act(Pause())

    def action_resume(self) -> None:
        self.act(Resume())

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
        self.attempt(self._open_instead(next_puzzle(self.view)), only="open")

    def action_new_game(self) -> None:
        self.attempt(self._replace_run(), only="open")

    async def _replace_run(self) -> None:
        if request := await choose_instead(self, self.view, playing=self.playing):
            await self._open_instead(request)

    async def _open_instead(self, request: Request[State]) -> None:
        # In this order, a refusal of the new run costs nothing.
        state = await self.connection.request(request)
        if state.room == self.state.room:
            self.flash("This is today's puzzle. There is a new one tomorrow.", "ink")
        elif self.playing and state.status == "playing":
            await self.connection.act(self.state.room, Abandon())
        self.app.open_room(state)
