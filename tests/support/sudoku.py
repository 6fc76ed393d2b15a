"""A known puzzle, and ways to play sudoku in tests."""

from protocol.previews import Reading
from server.games.content import UserFile
from server.games.sudoku.game import GAME
from server.games.sudoku.logic.solver import solve
from server.games.sudoku.uploads import PUZZLES

SOLUTION = "".join(
    str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)
# Rows 1 and 2 begin with two and one empty cells, and the last cell is empty.
NEARLY_DONE = "".join("." if cell in (0, 1, 9, 80) else SOLUTION[cell] for cell in range(81))


def at(cell):
    return {"row": cell // 9 + 1, "column": cell % 9 + 1}


def right_entries(grid):
    """The fields of the `enter` actions that finish a grid."""
    solution = solve(grid)
    return [{**at(cell), "digit": int(solution[cell])} for cell in range(81) if grid[cell] == "."]


def wrong_entry(grid):
    entry = right_entries(grid)[0]
    return {**entry, "digit": entry["digit"] % 9 + 1}


def disguised(grid):
    """The same puzzle, transposed, with two bands swapped and the digits reversed."""
    turned = "".join(grid[column::9] for column in range(9))
    swapped = turned[27:54] + turned[:27] + turned[54:]
    return swapped.translate(str.maketrans("123456789", "987654321"))


async def finish(wire, room):
    """Solve a room's puzzle over a `Wire`, and return the last state."""
    for entry in right_entries(wire.rooms[room]["view"]["grid"]):
        state = await wire.act(room, "enter", **entry)
    return state


async def add_collection(server, name, text, **reading):
    """Check a puzzle file and put it to use. Returns the upload and the progress reported."""
    reports = []
    context = server.services.dealing.context(GAME, None)
    upload = await PUZZLES.read(
        context,
        UserFile(name, text.encode(), Reading(**reading)),
        lambda *report: reports.append(report),
    )
    library = server.services.library
    await library.use((await library.add(PUZZLES, upload)).hash)
    return upload, reports
