"""The simplest deduction on a player's board, told in three steps.

A hint may rest on the digits, on what earlier hints ruled out, and on the player's pencil marks
where those can be relied on. Marks may be absent, partial or wrong, so:

- a true digit that was struck out comes first, and so does one that is missing when every empty
  cell is marked;
- when every empty cell is marked, the marks are taken as the candidates;
- otherwise they prove nothing, but a removal that they already show is not taught again.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import inf

from server.games.sudoku.logic.board import Board, Candidate, Step
from server.games.sudoku.logic.geometry import (
    CELLS,
    HOUSES,
    PEER_MASKS,
    bits,
    box_of,
    cell_in_words,
    house_name,
    mask_of,
)
from server.games.sudoku.logic.ladder import LADDER
from server.games.sudoku.logic.wording import explain

LOST_MARK = "a lost mark"
NO_TECHNIQUE = "beyond the known techniques"
_TAUGHT = tuple(rung for rung in LADDER if rung.taught)
# Strong links in the longest chain that can be told beside the board, and followed.
_LONGEST_CHAIN = 8

Marks = Sequence[Collection[int]]


@dataclass(frozen=True, slots=True)
class HintStep:
    """What to say, and what to light: an `area` to look in, the pattern's `cells`, and the
    `targets` that it changes."""

    text: str
    area: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()
    targets: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Hint:
    """A hint `places` a digit, `eliminates` some, or only pencils a lost mark back in.

    When its last step is shown, the caller adds `eliminates` to what is ruled out, and gives each
    cell in `pencil` those marks, so that the board shows what this hint and later ones rest on.
    """

    technique: str
    steps: tuple[HintStep, HintStep, HintStep]
    places: Candidate | None = None
    eliminates: tuple[Candidate, ...] = ()
    pencil: tuple[tuple[int, tuple[int, ...]], ...] = ()


def candidates(grid: str, ruled_out: Iterable[Candidate] = ()) -> tuple[tuple[int, ...], ...]:
    """For each cell, the digits that neither its houses nor earlier hints rule out."""
    return tuple(map(bits, board_of(grid, ruled_out).options))


def next_hint(
    grid: str,
    solution: str,
    marks: Marks = (),
    ruled_out: Iterable[Candidate] = (),
    struck: Marks = (),
) -> Hint:
    """`grid` holds only right digits, and has an empty cell.

    `marks` is empty, or has 81 items. So is `struck`: the marks that the player took out.
    """
    board = board_of(grid, ruled_out)
    if not board.empty:
        raise ValueError("the grid is complete")
    # The solution only ever vets the marks here, and names the digit when no technique applies.
    sound = {
        cell: mask_of(digits)
        for cell, digits in enumerate(marks)
        if not board.digits[cell] and int(solution[cell]) in digits
    }
    all_marked = bool(marks) and all(marks[cell] for cell in bits(board.empty))
    for cell in bits(board.empty & ~mask_of(sound)):
        if all_marked or (struck and int(solution[cell]) in struck[cell]):
            return _restore_mark(cell, int(solution[cell]), marks[cell])
    if all_marked:
        for cell, kept in sound.items():
            for digit in bits(board.options[cell] & ~kept):
                board.eliminate(cell, digit)
    while steps := simplest_steps(board):
        already_shown = [step for step in steps if _marks_show(step, sound)]
        if not already_shown:
            return _told(min(steps, key=lambda step: _effort(step, board)), board)
        for step in already_shown:
            board.apply(step)
    return _offer_a_cell(board, solution)


def board_of(grid: str, ruled_out: Iterable[Candidate]) -> Board:
    board = Board(grid)
    for cell, digit in ruled_out:
        board.eliminate(cell, digit)
    return board


def simplest_steps(board: Board) -> list[Step]:
    found: list[Step] = []
    lowest = inf
    for rung in _TAUGHT:
        if lowest <= rung.lowest:
            break
        found += (step for step in rung.find(board) if len(step.chain) <= 2 * _LONGEST_CHAIN)
        lowest = min((step.rating for step in found), default=inf)
    return [step for step in found if step.rating == lowest]


def _marks_show(step: Step, marks: dict[int, int]) -> bool:
    return not step.places and all(
        cell in marks and not marks[cell] >> digit & 1 for cell, digit in step.eliminates
    )


def _effort(step: Step, board: Board) -> tuple[int, int, int]:
    """Among equally rated steps: the shortest, then one that leaves a single, then the one with
    the fewest empty cells to think about."""
    singles_left = sum(board.options[cell].bit_count() == 2 for cell, _ in step.eliminates)
    empty = sum(not board.digits[cell] for house in step.houses for cell in HOUSES[house])
    return len(step.chain), -singles_left, empty


def _told(step: Step, board: Board) -> Hint:
    words = explain(step, board)
    area = tuple(sorted({cell for house in words.houses for cell in HOUSES[house]}))
    changed = [step.places] if step.places else step.eliminates
    targets = tuple(sorted({cell for cell, _ in changed}))
    pattern = (*step.cells, *words.witnesses)
    title = step.name[0].upper() + step.name[1:]
    steps = (
        HintStep(words.where, area),
        HintStep(f"{title}: {words.idea}", area, pattern),
        HintStep(words.deduction, area, pattern, targets),
    )
    if step.places:
        return Hint(step.name, steps, step.places)
    board.apply(step)
    pencil = tuple((cell, bits(board.options[cell])) for cell in sorted({*step.cells, *targets}))
    return Hint(step.name, steps, None, step.eliminates, pencil)


def _restore_mark(cell: int, digit: int, marks: Collection[int]) -> Hint:
    place, area = cell_in_words(cell), HOUSES[box_of(cell)]
    texts = (
        f"Check your marks in {place}: they have lost the digit that belongs there.",
        "A lost mark: whatever you worked out from that cell's marks may be wrong too.",
        f"{digit} should not have left {place}. It is back among the marks.",
    )
    where, idea, deduction = (HintStep(text, area, (), (cell,)) for text in texts)
    return Hint(LOST_MARK, (where, idea, deduction), pencil=((cell, (*marks, digit)),))


def _offer_a_cell(board: Board, solution: str) -> Hint:
    def cleared_by(cell: int) -> int:
        return (board.places[int(solution[cell])] & PEER_MASKS[cell]).bit_count()

    cell = max((cell for cell in CELLS if not board.digits[cell]), key=cleared_by)
    digit, area = int(solution[cell]), HOUSES[box_of(cell)]
    steps = (
        HintStep(
            "None of the techniques that hints teach works here, so this hint gives a cell away. "
            f"It is in {house_name(box_of(cell))}.",
            area,
        ),
        HintStep(f"No technique: the next step gives away {cell_in_words(cell)}.", area, (cell,)),
        HintStep(f"The solution has {digit} in {cell_in_words(cell)}.", area, (), (cell,)),
    )
    return Hint(NO_TECHNIQUE, steps, (cell, digit))
