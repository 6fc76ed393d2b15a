"""Asking which puzzle to play."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static, TextArea

from client.games.levels import choose_level
from client.games.sudoku.lesson import SudokuLesson
from client.shell.dialogs import Choose, Confirm, Dialog, button
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import level_name, plain
from protocol.base import Request
from protocol.errors import Refusal
from protocol.lobby import GameInfo, ListGames
from protocol.rooms import JoinRoom, State
from protocol.sudoku import (
    MAX_PASTE_LENGTH,
    Collection,
    CreateSudoku,
    ListCollections,
    ListTechniques,
    SudokuView,
)

_PRACTICE = Item("Practise a technique", "practice", "From singles to chains")


def hint_question(view: SudokuView) -> Confirm | None:
    """None if a hint would cost nothing more."""
    if view["ranked"]:
        text = "You keep your score, but this run is marked as assisted and stays off the top 10."
    elif view.get("work") and not view["assisted"]:
        text = "The work still counts as done, but this puzzle is marked as assisted."
    else:
        return None
    return Confirm("Take a hint?", text, yes="Hint", no="Not yet")


def next_puzzle(view: SudokuView) -> CreateSudoku:
    if technique := view.get("technique"):
        return CreateSudoku(source="practice", technique=technique)
    is_classic = view["source"] == "classic"
    return CreateSudoku(level=view["suggested"], source="classic" if is_classic else "fresh")


async def choose_instead(page: Page, view: SudokuView, *, playing: bool) -> Request[State] | None:
    games = (await page.connection.request(ListGames())).games
    info = next(info for info in games if info.game == "sudoku")
    warning = ""
    if playing:
        fate = "end" if view["source"] == "practice" else "count as abandoned"
        warning = f"The run you are playing will {fate}."
    return await choose_puzzle(page, info, warning, view["suggested"] or view["level"])


async def choose_puzzle(
    page: Page, info: GameInfo, warning: str = "", level: str | None = None
) -> Request[State] | None:
    collections = (await page.connection.request(ListCollections())).collections
    entries: list[Entry] = [
        Heading("Classic"),
        *(Item(level_name(each.level), each.level, each.note) for each in info.levels),
        Heading("More puzzles"),
        Item("Fresh puzzle", "fresh", "Made for you, at any level"),
        Item("Daily puzzle", "daily", "The same for everyone; one try"),
        Item("Paste a puzzle", "pasted", "From a newspaper; not ranked"),
        *([_PRACTICE] if page.app.server_revision > 0 else []),
        *(Item(c.name[:28], c, f"Collection of {sum(c.levels.values()):,}") for c in collections),
    ]
    if not warning:
        entries += [Heading(), Item("How to play", "lesson", "A short video")]
    choice: object = level
    while choice := await page.ask(Choose("Sudoku", entries, warning, start=choice)):
        if choice == "lesson":
            page.app.push_screen(SudokuLesson())
            break
        if request := await _follow_up(page, info, choice, level):
            return request
    return None


async def _follow_up(
    page: Page, info: GameInfo, choice: object, level: str | None
) -> Request[State] | None:
    match choice:
        case Collection(collection=collection, name=name, levels=levels):
            items = [Item(level_name(each), each, f"{count:,}") for each, count in levels.items()]
            level = await page.ask(Choose(name, items, start=level))
            request = CreateSudoku(level=level, source="collection", collection=collection)
            return request if level else None
        case "fresh":
            level = await choose_level(page, info, "Fresh puzzle", level)
            return CreateSudoku(level=level, source="fresh") if level else None
        case "daily":
            return CreateSudoku(source="daily")
        case "practice":
            techniques = (await page.connection.request(ListTechniques())).techniques
            items = [Item(t.name[0].upper() + t.name[1:], t.name, t.note) for t in techniques]
            technique = await page.ask(Choose(_PRACTICE.label, items))
            return CreateSudoku(source="practice", technique=technique) if technique else None
        case "pasted":
            room = await page.ask(PasteDialog())
            return None if room is None else JoinRoom(room=room)
    return CreateSudoku(level=str(choice))


class PasteDialog(Dialog[int]):
    """Opens the room itself, so that a puzzle with a mistake in it stays here to be corrected."""

    DEFAULT_CSS = """
    PasteDialog TextArea, PasteDialog TextArea:focus { height: 11; background: $bar; }
    PasteDialog #problem { height: 3; color: $bad; }
    PasteDialog.narrow #problem { height: 6; }
    PasteDialog.short #dialog TextArea { height: 6; }
    PasteDialog.short #dialog #text { margin: 0; }
    """
    BINDINGS = [Binding("ctrl+s", "submit", "Play")]

    def __init__(self) -> None:
        text = "Paste or type a link, one line or nine rows, with . or 0 for an empty cell. "
        super().__init__("Paste a puzzle", text + "Then press Tab and Enter.")
        self._text_area = TextArea(compact=True, highlight_cursor_line=False)
        self._problem = Static(id="problem")
        self._waiting = False

    def compose_fields(self) -> ComposeResult:
        yield from (self._text_area, self._problem)

    def compose_buttons(self) -> ComposeResult:
        yield from (button("Play", "submit"), button("Cancel", "cancel"))

    def action_submit(self) -> None:
        if len(self._text_area.text) > MAX_PASTE_LENGTH:
            self._complain("That is too long to be one puzzle. Paste only its grid.")
        elif not self._waiting:
            self._waiting = True
            self.run_worker(self._open(self._text_area.text))

    async def _open(self, text: str) -> None:
        try:
            state = await self.app.connection.request(CreateSudoku(source="pasted", puzzle=text))
        except Refusal as refusal:
            self._complain(refusal.message)
        else:
            self.answer(state.room)
        self._waiting = False

    def _complain(self, text: str) -> None:
        self._problem.update(plain(text))
        self._text_area.focus()
