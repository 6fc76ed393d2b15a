"""The games that this client can draw, and what each supplies. Each is imported on first use."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, cast

from protocol.errors import Code, Refusal

if TYPE_CHECKING:
    from typer import Typer

    from client.games.screen import GameScreen, LiveBoard
    from client.shell.page import Page
    from client.widgets.table import Sheet
    from protocol.base import Request
    from protocol.lobby import GameInfo
    from protocol.rooms import CreateRoom, State
    from protocol.scores import Statistics

# Each package has `entry.ENTRY` for players, and `admin.ADMIN` for managers.
PACKAGES = {
    "cube": "client.games.cube",
    "hangman": "client.games.hangman",
    "sudoku": "client.games.sudoku",
}
TAGLINE = "Noughts and crosses in a cube · Hangman · Sudoku"
DESCRIPTION = "Play noughts and crosses in a cube, hangman and sudoku."


@dataclass(frozen=True)
class Leaderboard:
    """One top 10. `level` goes in the request, and `measure` heads the score's column.

    `revision` is the least that a server must have.
    """

    title: str
    level: str | None
    measure: str = "Score"
    revision: int = 0


@dataclass(frozen=True)
class GameEntry:
    """What a game offers to players and spectators.

    `choose` asks its questions with `page.ask`, and returns the request that opens the room, or
    None if the player cancels. `blurb` is at most 45 characters. A game for two has
    `match_terms(page, title, go)`, which asks how to play a person; `go` accepts the terms.
    """

    title: str
    blurb: str
    screen: Callable[[State], GameScreen]
    choose: Callable[[Page, GameInfo], Awaitable[Request[State] | None]]
    statistics: Callable[[Statistics], Sheet]
    boards: Sequence[Leaderboard]
    match_terms: Callable[[Page, str, str], Awaitable[CreateRoom | None]] | None = None
    live_board: Callable[[], LiveBoard] | None = None  # For the projector.
    emblem: str = ""  # Above Play game in a large window; see `widgets.emblem`.
    race_help: str = ""
    seat_names: Sequence[str] = ()  # Told to whoever is challenged.
    review: Callable[[int, Sequence[str]], Page] | None = None  # Takes a room and its players.


@dataclass(frozen=True)
class UploadKind:
    """A kind of file, with its row (`title`, `note`) in the manager's menu and its page's text."""

    kind: str
    title: str
    note: str
    prompt: str
    help: str
    suffixes: tuple[str, ...] = ()


@dataclass(frozen=True)
class AdminEntry:
    """What a game offers to managers. Its module loads no screen, so that commands start fast."""

    settings_page: Callable[[], Page] | None = None  # Under Change game levels.
    uploads: Sequence[UploadKind] = ()
    commands: Typer | None = None
    scored: bool = True  # The class report shows an average score; otherwise wins.
    report_help: str = ""
    listed_levels: Sequence[str] = ()  # The levels whose totals a class list holds.


def game_entry(game: str) -> GameEntry:
    if game not in PACKAGES:
        raise Refusal(Code.NOT_FOUND, f"This version of Parlour cannot play {game}. Upgrade it.")
    return cast(GameEntry, import_module(f"{PACKAGES[game]}.entry").ENTRY)


def admin_entries() -> dict[str, AdminEntry]:
    return {game: import_module(f"{package}.admin").ADMIN for game, package in PACKAGES.items()}


def game_title(game: str) -> str:
    return game_entry(game).title if game in PACKAGES else game


def rated_game() -> str | None:
    """The game whose rating is shown beside a name where no game is meant."""
    return next((game for game in PACKAGES if game_entry(game).match_terms), None)
