"""The cube: 4×4×4 noughts and crosses. Seat 0 is O, and moves first."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypedDict

from pydantic import Field

from protocol.base import Action, Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.revisions import Since
from protocol.rooms import CreateRoom, Player, State

LEVELS = ("novice", "casual", "strong", "expert", "perfect")
DEFAULT_LEVEL = "casual"
# The row of the statistics for games against a person. The other rows are the levels.
PEOPLE = "people"
MAX_SAVE_BYTES = 32 * 1024
MAX_SAVE_NAME = 40

Side = Literal["O", "X"]
Opponent = Literal["human", "computer", "shared"]
Proposal = Literal["draw", "takeback", "adjourn", "resume"]
Moves = Annotated[list[Label], Field(max_length=64)]

SIDES: tuple[Side, Side] = ("O", "X")


class CreateCube(CreateRoom):
    """`level` matters against the computer, and `rated` against a human.

    With `puzzle`, the room is a puzzle instead: `daily` takes a `day`, and `practice` a `length`.
    """

    game: Label = "cube"
    opponent: Opponent = "human"
    side: Side = "O"
    rated: bool = True
    clock_seconds: Annotated[int, Field(ge=1, le=3 * 60 * 60)] | None = None
    increment_seconds: Annotated[int, Field(ge=0, le=180)] = 0
    puzzle: Annotated[Literal["rated", "daily", "practice"] | None, Since(1)] = None
    day: Annotated[Label | None, Since(1)] = None
    length: Annotated[int | None, Field(ge=2, le=10), Since(1)] = None


class Place(Action):
    """Put your mark on an empty cell."""

    type: Literal["place"] = "place"
    cell: Label


class Resign(Action):
    """Lose the game, on either side's turn."""

    type: Literal["resign"] = "resign"


class Offer(Action):
    """Propose something to the other player. On a shared board it is agreed at once."""

    type: Literal["offer"] = "offer"
    what: Proposal


class Accept(Action):
    """Agree to the other player's offer, which `what` must name."""

    type: Literal["accept"] = "accept"
    what: Proposal


class Decline(Action):
    """Turn down the other player's offer, or withdraw your own."""

    type: Literal["decline"] = "decline"


class Undo(Action):
    """Take back your last move against the computer, with its reply."""

    assists = True
    type: Literal["undo"] = "undo"


class AskHint(Action):
    """Ask for a good move against the computer. It arrives in a later state."""

    assists = True
    type: Literal["hint"] = "hint"


class ShowThreats(Action):
    """Switch threat markers on or off against the computer."""

    assists = True
    type: Literal["show_threats"] = "show_threats"
    on: bool = True


class ClockView(TypedDict):
    """Each seat's time when the room's clock read `since_ms`; that is nil while neither runs."""

    left_ms: list[int]
    since_ms: int | None
    increment_ms: int


class OfferView(TypedDict):
    what: Proposal
    by: Side


class HintView(TypedDict):
    """Both are nil while the hint is being worked out."""

    cell: str | None
    reason: str | None


class CubeView(TypedDict):
    """`threats` holds, for each side, the cells that would complete a line of theirs."""

    board: str
    to_move: Side | None
    winner: str | None
    line: Sequence[str]
    moves: Sequence[str]
    ending: str | None
    opponent: Opponent
    level: str | None
    rated: bool
    loaded: bool
    assisted: bool
    adjourned: bool
    clock: ClockView | None
    offer: OfferView | None
    hint: HintView | None
    threats: dict[str, list[str]] | None


class SaveGame(Request[Ok]):
    """Keep a game of yours on the server. A name in use is `name_taken` unless you `replace` it."""

    type = "save_game"
    room: Id
    name: Label
    replace: bool = False


class GameFile(Message):
    """A saved game, to be written to a file."""

    type = "game_file"
    text: str


class ExportGame(Repeatable[GameFile]):
    """A game of yours as text."""

    type = "export_game"
    room: Id


class Save(Model):
    """A game kept on the server. `at` is Unix time."""

    name: str
    summary: str
    at: int


class Saves(Message):
    """Newest first."""

    type = "saves"
    saves: list[Save]


class ListSaves(Repeatable[Saves]):
    """The games you keep on the server."""

    type = "list_saves"


class DeleteSave(Request[Ok]):
    """Forget a game kept on the server."""

    type = "delete_save"
    name: Label


class LoadGame(Request[State]):
    """Open a new room on the save called `name`, or on the file whose bytes are `data`.

    `opponent` and `level` are those of the save unless given. With `moves` in place of a save,
    you play the computer. `side` is yours: by default the save's, or the side to move.
    """

    type = "load_game"
    name: Label | None = None
    data: bytes | None = None
    moves: Annotated[Moves | None, Since(1)] = None
    side: Annotated[Side | None, Since(1)] = None
    opponent: Opponent | None = None
    level: Label | None = None
    key: Label | Id | None = None


class Finding(Model):
    """`moves[ply]` has `missed` a forced win, or `allowed` one; `better` would not have.

    `sequence` is that win, played by both sides in turn after the first `start` moves.
    """

    ply: int
    kind: str
    better: str
    start: int
    sequence: list[str]


class Review(Message):
    """A finished game and its turning points, in order."""

    type = "review"
    players: list[Player | None]
    moves: list[str]
    winner: str
    ending: str
    findings: list[Finding]


class ReviewGame(Repeatable[Review]):
    """Analyse a finished game that you played or may watch."""

    type = "review_game"
    room: Id


class Outlook(Message):
    """The side with a forced win, if either has one, and that win, begun by the side to move."""

    type = "outlook"
    winner: Side | None
    sequence: list[str]


class AnalysePosition(Repeatable[Outlook]):
    """Who has a forced win after these moves."""

    type = "analyse_position"
    moves: Moves
