"""Managers' puzzle collections: graded once, on upload, and kept with their grades."""

from collections.abc import Callable, Mapping, Sequence

from protocol.errors import Code, Refusal
from protocol.sudoku import LEVELS
from server.files.previews import UNTICKED, Contents, Item
from server.games.content import ContentKind, Upload, UserFile
from server.games.dealing import DealContext
from server.games.sudoku.puzzles.files import Check, PuzzleFile, check, open_puzzle_file
from server.games.sudoku.puzzles.puzzle import Puzzle

# Small, so that players' hints and computer moves get their turn at the workers.
BATCH = 10
HEADINGS = ("Level", "Rating", "Puzzle")

Grades = dict[str, Puzzle | str]
PuzzlesByLevel = Mapping[str, Sequence[Puzzle]]


def playable(checked: Check) -> Puzzle | str:
    """The checked puzzle, or the reason why it cannot be played."""
    if checked.solution is None or checked.rating is None or checked.level is None:
        return checked.reason or checked.verdict
    if not checked.playable:
        return "every cell is already filled"
    return Puzzle(checked.grid, checked.solution, checked.rating, checked.level)


def grade_batch(grids: Sequence[str]) -> Grades:
    return {grid: playable(check(grid)) for grid in grids}


class PuzzleFiles(ContentKind[PuzzlesByLevel]):
    name = "puzzles"

    def __init__(self) -> None:
        # A file is read again at each change in its preview, and grading takes minutes.
        self._last_grades: Grades = {}

    async def read(
        self, context: DealContext, file: UserFile, report: Callable[[int, int], None]
    ) -> Upload:
        opened = await context.compute(open_puzzle_file, file.data, file.reading.encoding)
        grids, known = [entry.grid for entry in opened.entries], self._last_grades
        grades = {grid: known[grid] for grid in grids if grid in known}
        new = [grid for grid in grids if grid and grid not in grades]
        for start in range(0, len(new), BATCH):
            report(len(grids) - len(new) + start, len(grids))
            grades |= await context.compute(grade_batch, new[start : start + BATCH])
        report(len(grids), len(grids))
        self._last_grades = grades
        return await context.compute(_upload, file.name, opened, grades, file.reading.unticked)

    def load(self, data: bytes) -> PuzzlesByLevel:
        by_level: dict[str, list[Puzzle]] = {level: [] for level in LEVELS}
        for line in data.decode("ascii").splitlines():
            givens, solution, rating, level = line.split()
            by_level[level].append(Puzzle(givens, solution, float(rating), level))
        return {level: puzzles for level, puzzles in by_level.items() if puzzles}


def _upload(name: str, file: PuzzleFile, grades: Grades, unticked: Sequence[str]) -> Upload:
    first_lines: dict[str, int] = {}
    left_out: list[Item] = []
    puzzles, taken, unwanted = [], [], set(unticked)
    for entry in file.entries:
        line, grid = entry.line, entry.grid
        graded = entry.fault or grades[grid]
        if grid in first_lines:
            graded = f"it is the same as line {first_lines[grid]}"
        if isinstance(graded, str):
            left_out.append(Item(f"fault {len(left_out)}", line, ("", "", grid), graded))
            continue
        first_lines[grid] = line
        item = Item(grid, line, (graded.level.replace("-", " "), str(graded.rating), grid))
        if grid in unwanted:
            left_out.append(item._replace(reason=UNTICKED))
        else:
            taken.append(item)
            puzzles.append(graded)
    faults = [f"Line {item.line}: {item.reason}." for item in left_out]
    if not puzzles:
        raise Refusal(
            Code.BAD_FILE, " ".join(["No puzzle in this file can be played.", *faults[:3]])
        )
    stored = "".join(f"{p.givens} {p.solution} {p.rating} {p.level}\n" for p in puzzles)
    contents = Contents(file.encoding, HEADINGS, taken, left_out)
    return Upload(name, stored.encode("ascii"), _preview(puzzles, faults), contents)


def _preview(puzzles: Sequence[Puzzle], faults: Sequence[str]) -> list[str]:
    levels = [puzzle.level for puzzle in puzzles]
    counts = ", ".join(f"{levels.count(level):,} {level.replace('-', ' ')}" for level in LEVELS)
    summary = f"Puzzles to play: {len(puzzles):,} ({counts})."
    return [summary, f"Left out: {len(faults):,}.", *faults] if faults else [summary]


PUZZLES = PuzzleFiles()
