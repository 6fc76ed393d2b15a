"""Telling that advice on one position would help with another game of the same player's."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from protocol.base import Action
from protocol.cells import CELL_INDEX
from protocol.cube import AskHint, Place, ShowThreats
from protocol.errors import Code, Refusal
from server.games.cube.engine.symmetry import STONE_IMAGES, image_keys
from server.games.cube.puzzles.run import Run
from server.games.cube.rules import MarkAssisted
from server.games.cube.state import Cube

# Unrelated games often begin alike.
_FEWEST_MOVES = 4
# Marking is silent, so where nothing was loaded or asked for it takes a longer likeness.
_FEWEST_MIRRORED_MOVES = 8
_BITS = tuple({name: 1 << shift + cell for name, cell in CELL_INDEX.items()} for shift in (64, 0))


class Advice(NamedTuple):
    """Advice on the position after `moves`. If it is only a reply, `computer` has that seat."""

    moves: tuple[str, ...]
    computer: int | None = None


def advice_in(state: Cube | Run, action: Action) -> Advice | None:
    if isinstance(state, Run):
        # Any other puzzle was made up, and can't be a copy.
        return Advice(state.moves) if state.terms.source == "mistake" else None
    if state.terms.level is None or state.terms.match:
        return None
    if isinstance(action, AskHint) or (isinstance(action, ShowThreats) and action.on):
        return Advice(state.moves)
    if isinstance(action, Place) and action.cell in CELL_INDEX and action.cell not in state.moves:
        computer = None if state.terms.loaded else 1 - state.mover
        return Advice((*state.moves, action.cell), computer)
    return None


def guard(advice: Advice, others: Mapping[int, Cube | Run]) -> dict[int, Action]:
    copies = _Copies(advice.moves)
    marks: dict[int, Action] = {}
    for room, other in others.items():
        if isinstance(other, Run):
            if _gives_away(copies, other):
                raise _forbidden("a puzzle that you are solving")
        elif other.rated:
            if copies.match(other.moves, _FEWEST_MOVES):
                raise _forbidden("a rated game of yours")
        elif _assists(copies, advice.computer, other):
            marks[room] = MarkAssisted()
    return marks


class _Copies:
    """A game's positions in every mirror image, worked out once for all that it is compared to."""

    def __init__(self, moves: tuple[str, ...]) -> None:
        self._plies = len(moves)
        stones = (
            STONE_IMAGES[CELL_INDEX[cell]] << (0 if ply % 2 else 64)
            for ply, cell in enumerate(moves)
        )
        self._images = list(accumulate(stones, initial=0))
        self._keys: dict[int, tuple[bytes, ...]] = {}

    def match(self, moves: tuple[str, ...], fewest: int) -> bool:
        """Whether the longer game passes through the position where the shorter stands."""
        plies = min(self._plies, len(moves))
        if plies < fewest:
            return False
        if plies not in self._keys:
            self._keys[plies] = image_keys(self._images[plies])
        stones = sum(sum(map(_BITS[seat].__getitem__, moves[seat:plies:2])) for seat in (0, 1))
        return stones.to_bytes(16) in self._keys[plies]


def _gives_away(copies: _Copies, run: Run) -> bool:
    if run.terms.source in ("practice", "mistake") or run.verdict:
        return False
    # The order of a puzzle's opening moves is made up, so only whole positions are compared.
    return any(copies.match(moves, len(moves)) for moves in (run.puzzle.moves, run.moves))


def _assists(copies: _Copies, computer: int | None, game: Cube) -> bool:
    terms = game.terms
    if terms.level is None or game.assisted or terms.loaded or terms.match:
        return False
    if computer is None:
        return copies.match(game.moves, _FEWEST_MOVES)
    return terms.computers[computer] is None and copies.match(game.moves, _FEWEST_MIRRORED_MOVES)


def _forbidden(what: str) -> Refusal:
    return Refusal(Code.FORBIDDEN, f"That position is from {what}. Finish that one first.")
