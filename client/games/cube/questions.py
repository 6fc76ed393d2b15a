"""The questions before a new game."""

import random

from textual.app import ComposeResult

from client.games.cube import saves
from client.games.cube.lesson import LessonScreen
from client.games.history import review_a_past_game
from client.shell.dialogs import Choose, Dialog
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item, Menu
from client.widgets.text import level_name
from protocol.base import Request
from protocol.cube import SIDES, CreateCube, Opponent, Side
from protocol.cube_puzzles import LENGTHS, PUZZLES, RetryMistake
from protocol.lobby import GameInfo, LevelInfo
from protocol.rooms import State
from protocol.scores import GetTopTen

# Seconds each, and seconds added for a move.
_CLOCKS = ((None, 0), (60, 0), (180, 2), (300, 3), (600, 5), (1800, 20))
SEAT_NAMES = ("O, moving first", "X, moving second")
_SIDE_CHOICES: tuple[Side | None, ...] = (*SIDES, None)


async def choose(page: Page, info: GameInfo) -> Request[State] | None:
    puzzles = Item("Puzzles", "puzzles", "find the forced win", key="p")
    entries: list[Entry] = [
        Heading("Against the computer"),
        *(Item(level_name(level.level), level, level.note) for level in info.levels),
        Heading("Against a person"),
        Item("Someone on this server", "human", "open a room and wait"),
        Item("Two at this keyboard", "shared", "take turns on one board"),
        Heading(),
        *([puzzles] if page.app.server_revision > 0 else []),
        Item("Load a saved game", "load"),
        Item("Review a past game", "review"),
        Item("Lesson", "lesson", "new to the cube? It takes a minute"),
    ]
    match choice := await page.ask(Choose("Cube", entries)):
        case LevelInfo():
            return await _against_computer(page, choice.level)
        case "human":
            return await match_terms(page, "Someone on this server", "Open the room")
        case "shared":
            return await page.ask(_Terms("shared", "Two at this keyboard", "Start"))
        case "puzzles":
            return await _choose_puzzle(page, info.game)
        case "load":
            return await saves.choose_save(page)
        case "review":
            await review_a_past_game(page, info.game)
        case "lesson":
            page.app.push_screen(LessonScreen())
    return None


async def match_terms(page: Page, title: str, go: str) -> CreateCube | None:
    """The terms of a game against a person. `go` labels the item that accepts them."""
    return await page.ask(_Terms("human", title, go))


async def _against_computer(page: Page, level: str) -> CreateCube | None:
    sides = [Item("Play O", "O", "you move first"), Item("Play X", "X", "the computer moves first")]
    side = await page.ask(Choose(f"Against {level}", sides))
    return CreateCube(opponent="computer", level=level, side=side) if side else None


async def _choose_puzzle(page: Page, game: str) -> Request[State] | None:
    own = (await page.connection.request(GetTopTen(game=game, level=PUZZLES))).own
    rating = f"your rating is {own.score}" if own else "they grow longer as you solve them"
    kinds = [
        Item("Rated puzzles", CreateCube(puzzle="rated"), rating),
        Item("Today's puzzle", CreateCube(puzzle="daily"), "one try, the same for everyone"),
        Item("Practice", "practice", "unrated, of a length that you choose"),
        Item("Retry my mistakes", RetryMistake(), "wins that you missed in your games"),
    ]
    choice = await page.ask(Choose("Puzzles", kinds))
    if choice == "practice":
        lengths = [
            Item(f"Win in {length}", CreateCube(puzzle="practice", length=length))
            for length in LENGTHS
        ]
        choice = await page.ask(Choose("Practice", lengths))
    return choice if isinstance(choice, Request) else None


class _Terms(Dialog[CreateCube]):
    """Choosing a term moves it to its next value."""

    def __init__(self, opponent: Opponent, title: str, go: str) -> None:
        super().__init__(title)
        self._go = go
        self._request = CreateCube(opponent=opponent)
        self._side: Side | None = SIDES[0]
        self._menu = Menu(self._entries())

    def compose_fields(self) -> ComposeResult:
        yield self._menu

    def _entries(self) -> list[Entry]:
        request = self._request
        seconds, increment = request.clock_seconds, request.increment_seconds
        more = f", and {increment} s more a move" if increment else ""
        clock = f"{seconds // 60} min each{more}" if seconds else "none"
        entries: list[Entry] = [
            Item(self._go, "start"),
            Heading("Change"),
            Item("Clock", "clock", clock),
        ]
        if request.opponent == "shared":
            return entries
        return [
            *entries,
            Item("Your side", "side", SEAT_NAMES[self._side == "X"] if self._side else "at random"),
            Item("Rated", "rated", "yes" if request.rated else "no, and takebacks are allowed"),
        ]

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        event.stop()
        request = self._request
        if event.value == "start":
            self.answer(request.model_copy(update={"side": self._side or random.choice(SIDES)}))
            return
        if event.value == "side":
            self._side = _SIDE_CHOICES[(_SIDE_CHOICES.index(self._side) + 1) % len(_SIDE_CHOICES)]
        place = _CLOCKS.index((request.clock_seconds, request.increment_seconds))
        seconds, increment = _CLOCKS[(place + 1) % len(_CLOCKS)]
        changes: dict[str, dict[str, object]] = {
            "clock": {"clock_seconds": seconds, "increment_seconds": increment},
            "rated": {"rated": not request.rated},
        }
        self._request = request.model_copy(update=changes.get(event.value))
        self._menu.show(self._entries())
