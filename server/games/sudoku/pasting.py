"""A player's own puzzle, which must not serve to test digits for another."""

from protocol.errors import Code, Refusal
from server.games.dealing import DealContext
from server.games.sudoku.likeness import made_from
from server.games.sudoku.puzzles.files import check, read_pasted
from server.games.sudoku.puzzles.puzzle import Puzzle
from server.games.sudoku.state import Terms
from server.games.sudoku.uploads import playable


async def pasted_puzzle(context: DealContext, text: str, daily_givens: str) -> Puzzle:
    """Every `forbidden` rests on givens alone, and comes before the paste is solved."""
    runs = [Terms(**setup) for setup in await context.in_play()]
    if any(run.limit_ms is not None for run in runs):
        raise Refusal(Code.FORBIDDEN, "Pasting is closed during your race.")
    grid = await context.compute(read_pasted, text)
    if await context.compute(made_from, grid, daily_givens):
        raise Refusal(Code.FORBIDDEN, "That is today's daily puzzle. Paste it tomorrow.")
    guarded = {run.givens: run for run in runs if run.board or run.work}
    for givens, run in guarded.items():
        published = run.source in ("classic", "collection") and not run.work
        if await context.compute(made_from, grid, givens, published):
            raise Refusal(Code.FORBIDDEN, "You are already playing that puzzle. Finish it first.")
    return await context.compute(graded, grid)


def graded(grid: str) -> Puzzle:
    puzzle = playable(check(grid))
    if isinstance(puzzle, str):
        raise Refusal(
            Code.BAD_REQUEST, f"That puzzle cannot be played: {puzzle}. Check it for a slip."
        )
    return puzzle
