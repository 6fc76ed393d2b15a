"""A game in mid-play as text that people can read and edit.

    Format: parlour-cube 1
    O: ada
    X: Computer (casual)
    Opponent: computer
    Level: casual
    Side: O
    Moves:
    1. Aa1 Bb2
    2. Dd4
    End

The move numbers and the last line are what show that no line has been lost.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar, get_args

from protocol.cells import CELL_INDEX
from protocol.cube import LEVELS, MAX_SAVE_BYTES, SIDES, Opponent, Side
from protocol.errors import Code, Refusal
from protocol.text import printable, tidy_name
from server.files.decoding import decode_text
from server.games.cube.position import EMPTY_BOARD, completed_line, marked

FORMAT_VERSION = 1

_FIELDS = ("O", "X", "Opponent", "Level", "Side")
_LONGEST_NAME = 60
_FORMAT = re.compile(r"format:parlour-?cube([0-9]{1,9})")
_TOKEN = re.compile(
    r"(?P<cell>[a-z] ?[a-z] ?[0-9]+)|(?P<number>[0-9]{1,9}) ?[.)]|[^ ,;]+", re.IGNORECASE
)

ChoiceT = TypeVar("ChoiceT", bound=str)
Line = tuple[int, str]


@dataclass(frozen=True)
class SavedGame:
    """`side` is that of the player who saved it."""

    players: tuple[str, str]
    opponent: Opponent
    level: str | None
    side: Side
    moves: tuple[str, ...]

    @property
    def summary(self) -> str:
        count = len(self.moves)
        who = "shared board" if self.opponent == "shared" else " v ".join(self.players)
        return f"{count} move{'' if count == 1 else 's'}, {who}"


def write(game: SavedGame) -> str:
    values = (*game.players, game.opponent, game.level, game.side)
    pairs = (game.moves[ply : ply + 2] for ply in range(0, len(game.moves), 2))
    lines = [
        f"Format: parlour-cube {FORMAT_VERSION}",
        *(f"{field}: {value}" for field, value in zip(_FIELDS, values, strict=True) if value),
        "Moves:",
        *(f"{number}. {' '.join(pair)}" for number, pair in enumerate(pairs, 1)),
        "End",
    ]
    return "\n".join(lines) + "\n"


def read(data: bytes) -> SavedGame:
    """The game in a file, its moves replayed. Raises `Refusal`, naming the line at fault."""
    check_size(data)
    lines = list(_lines(decode_text(data).text))
    _check_format(lines[0] if lines else (1, ""))
    fields, body = _header(lines)
    opponent: Opponent = _choice(fields, "Opponent", get_args(Opponent), body[0][0])
    has_level = opponent == "computer" or "Level" in fields
    return SavedGame(
        players=(_name(fields, "O"), _name(fields, "X")),
        opponent=opponent,
        level=_choice(fields, "Level", LEVELS, body[0][0]) if has_level else None,
        side=_choice(fields, "Side", SIDES, body[0][0]),
        moves=_replay(_up_to_end(body)),
    )


def check_size(data: bytes) -> None:
    if len(data) > MAX_SAVE_BYTES:
        raise Refusal(Code.BAD_FILE, "The file is too large to be a saved game.")


def _fault(line: int, problem: str) -> Refusal:
    return Refusal(Code.BAD_FILE, f"Line {line}: {problem}")


def _quoted(text: str) -> str:
    return f'"{text[:20]}..."' if len(text) > 24 else f'"{text}"'


def _folded(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _lines(text: str) -> Iterator[Line]:
    for number, raw in enumerate(text.split("\n"), 1):
        line = tidy_name(printable(raw))
        if line and not line.startswith("#"):
            yield number, line


def _check_format(first: Line) -> None:
    number, line = first
    found = _FORMAT.fullmatch(_folded(line))
    if not found:
        raise _fault(number, f'a saved game begins "Format: parlour-cube {FORMAT_VERSION}".')
    if int(found[1]) != FORMAT_VERSION:
        raise _fault(number, f"this server reads format {FORMAT_VERSION}, not {found[1]}.")


def _header(lines: Sequence[Line]) -> tuple[dict[str, Line], list[Line]]:
    """The fields, and the lines from "Moves:" on, without that word."""
    known = {field.casefold(): field for field in _FIELDS}
    fields: dict[str, Line] = {}
    for place, (number, line) in enumerate(lines[1:], 1):
        key, _, value = line.partition(":")
        if _folded(key) == "moves":
            return fields, [(number, value), *lines[place + 1 :]]
        field = known.get(_folded(key))
        if field is None:
            expected = ", ".join(f"{field}:" for field in _FIELDS)
            raise _fault(number, f"found {_quoted(line)} in place of {expected} or Moves:.")
        if field in fields:
            raise _fault(number, f'"{field}:" was already given on line {fields[field][0]}.')
        fields[field] = number, value.strip()
    raise _fault(lines[-1][0], 'the file stops before "Moves:".')


def _name(fields: Mapping[str, Line], side: str) -> str:
    return (fields[side][1][:_LONGEST_NAME].strip() if side in fields else "") or side


def _choice(
    fields: Mapping[str, Line], field: str, choices: Sequence[ChoiceT], moves_line: int
) -> ChoiceT:
    if field not in fields:
        raise _fault(moves_line, f'"{field}:" must be given before the moves.')
    number, value = fields[field]
    for choice in choices:
        if _folded(value) == choice.casefold():
            return choice
    raise _fault(number, f"{field} is {_quoted(value)}, but must be one of {', '.join(choices)}.")


def _up_to_end(body: Sequence[Line]) -> Iterator[Line]:
    for place, (number, line) in enumerate(body):
        if _folded(line) == "end":
            if after := body[place + 1 :]:
                raise _fault(after[0][0], 'nothing may follow "End".')
            return
        yield number, line
    raise _fault(body[-1][0], 'the file is cut short: its last line should be "End".')


def _replay(lines: Iterator[Line]) -> tuple[str, ...]:
    board = EMPTY_BOARD
    moves: list[str] = []
    for number, line in lines:
        for token in _TOKEN.finditer(unicodedata.normalize("NFKC", line)):
            if token["number"]:
                _check_number(number, int(token["number"]), len(moves))
                continue
            cell = token[0].replace(" ", "").capitalize()
            if cell not in CELL_INDEX:
                raise _fault(number, f"{_quoted(token[0])} is not a cell from Aa1 to Dd4.")
            if cell in moves:
                raise _fault(number, f"{cell} is already taken.")
            board = marked(board, cell, SIDES[len(moves) % 2])
            moves.append(cell)
            if completed_line(board, cell) or "." not in board:
                raise _fault(number, f"{cell} ends the game, so there is nothing left to play.")
    return tuple(moves)


def _check_number(line: int, found: int, plies: int) -> None:
    expected = plies // 2 + 1
    if plies % 2:
        raise _fault(line, f"move {found} begins, but X has no cell in move {expected}.")
    if found != expected:
        raise _fault(line, f"found move {found} in place of move {expected}.")
