"""Managers' puzzle collections: graded once, on upload, and kept with their grades."""

from collections.abc import Callable, Mapping, Sequence

from protocol.errors import Code, Refusal
from protocol.sudoku import LEVELS
from server.games.content import ContentKind, Upload
from server.games.dealing import DealContext
from server.games.sudoku.puzzles.files import Check, Entry, check_entry, read_puzzle_file
from server.games.sudoku.puzzles.puzzle import Puzzle

# Small, so that players' hints and computer moves get their turn at the workers.
BATCH = 10

PuzzlesByLevel = Mapping[str, Sequence[Puzzle]]


def playable(check: Check) -> Puzzle | str:
    """The checked puzzle, or the reason why it cannot be played."""
    if check.solution is None or check.rating is None or check.level is None:
        return check.reason or check.verdict
    if not check.playable:
        return "every cell is already filled"
    return Puzzle(check.grid, check.solution, check.rating, check.level)


def grade_batch(entries: Sequence[Entry]) -> list[Puzzle | str]:
    return [playable(check_entry(entry)) for entry in entries]


class PuzzleFiles(ContentKind[PuzzlesByLevel]):
    name = "puzzles"

    async def check(
        self, context: DealContext, name: str, data: bytes, report: Callable[[int, int], None]
    ) -> Upload:
        entries = await context.compute(read_puzzle_file, data)
        first_lines: dict[Puzzle, int] = {}
        faults = []
        for start in range(0, len(entries), BATCH):
            batch = entries[start : start + BATCH]
            for entry, graded in zip(batch, await context.compute(grade_batch, batch), strict=True):
                if isinstance(graded, str):
                    faults.append(f"Line {entry.line}: {graded}.")
                elif graded in first_lines:
                    faults.append(
                        f"Line {entry.line}: it is the same as line {first_lines[graded]}."
                    )
                else:
                    first_lines[graded] = entry.line
            report(start + len(batch), len(entries))
        if not first_lines:
            cause = " ".join(["No puzzle in this file can be played.", *faults[:3]])
            raise Refusal(Code.BAD_FILE, cause)
        puzzles = list(first_lines)
        graded_lines = (f"{p.givens} {p.solution} {p.rating} {p.level}\n" for p in puzzles)
        return Upload(name, "".join(graded_lines).encode("ascii"), _preview(puzzles, faults))

    def load(self, data: bytes) -> PuzzlesByLevel:
        by_level: dict[str, list[Puzzle]] = {level: [] for level in LEVELS}
        for line in data.decode("ascii").splitlines():
            givens, solution, rating, level = line.split()
            by_level[level].append(Puzzle(givens, solution, float(rating), level))
        return {level: puzzles for level, puzzles in by_level.items() if puzzles}


def _preview(puzzles: Sequence[Puzzle], faults: Sequence[str]) -> list[str]:
    levels = [puzzle.level for puzzle in puzzles]
    counts = ", ".join(f"{levels.count(level):,} {level.replace('-', ' ')}" for level in LEVELS)
    summary = f"Puzzles to play: {len(puzzles):,} ({counts})."
    return [summary, f"Left out: {len(faults):,}.", *faults] if faults else [summary]


PUZZLES = PuzzleFiles()
