import json

import pytest

from protocol.errors import Code, Refusal
from server.files.decoding import MAX_FILE_BYTES
from server.games.sudoku.logic.solver import solve
from server.games.sudoku.puzzles.files import (
    MAX_PUZZLES,
    check,
    check_entry,
    read_pasted,
    read_puzzle_file,
)
from tests.support.sudoku_puzzles import EASY, HARD, RATED, with_digit

# Its first and last rows are empty, which a spreadsheet can't tell from a margin.
EMPTY_EDGES = "...........9.78.3.78..41.6..18.....6.6.....7.3.....59..3.96..27.4.71.9..........."
GRIDS = [EASY, EMPTY_EDGES, HARD]


def rows(grid, blank=".", between=""):
    cells = [blank if mark == "." else mark for mark in grid]
    return [between.join(cells[start : start + 9]) for start in range(0, 81, 9)]


def drawn(grid, blank=".", between=""):
    return "\n".join(rows(grid, blank, between))


def boxed(grid, bar="|", rule="+-------+-------+-------+", blank="."):
    lines = [rule]
    for number, row in enumerate(rows(grid, blank), 1):
        boxes = [" ".join(row[start : start + 3]) for start in (0, 3, 6)]
        lines += [f"{bar} {f' {bar} '.join(boxes)} {bar}", *[rule] * (number % 3 == 0)]
    return "\n".join(lines)


def labelled(grid, labels, heading, between):
    lines = [f"{a}{between}{b}" for a, b in zip(labels, rows(grid, "0", between), strict=True)]
    return "\n".join([between + between.join(heading), *lines])


LAYOUTS = {
    "line": lambda grid: grid,
    "zeros": lambda grid: grid.replace(".", "0"),
    "dashes": lambda grid: grid.replace(".", "-"),
    "numbered": lambda grid: f"12. {grid}\t# from book 3",
    "with solution": lambda grid: f'"{grid}","{solve(grid)}"',
    "solution first": lambda grid: f"{solve(grid)};{grid}",
    "solution below": lambda grid: f"{drawn(grid)}\n\nSolution:\n{drawn(solve(grid))}\n",
    "xml": lambda grid: f'<game data="{grid.replace(".", "0")}"/>',
    "81 fields": lambda grid: "easy," + ",".join(rows(grid, "", ",")),
    "rows in a line": lambda grid: " / ".join(rows(grid)),
    "nested lists": lambda grid: f"[[{'], ['.join(rows(grid, '0', ', '))}]]",
    "back to back": drawn,
    "dashes in rows": lambda grid: drawn(grid, "-") + "\n",
    "titled": lambda grid: f"Sudoku no. 12\n25-06-2020\n=========\n{drawn(grid, 'X')}",
    "double spaced": lambda grid: "\n\n".join(rows(grid, "_", " ")) + "\n",
    "boxed": boxed,
    "spaces for blanks": lambda grid: boxed(grid, blank=" "),
    "line drawing": lambda grid: boxed(grid, "│", "├───────┼───────┼───────┤", "·"),
    "word processor": lambda grid: drawn(grid).replace("...", "…") + "\n",
    "full width": lambda grid: drawn(grid).translate({c: c + 0xFEE0 for c in range(46, 58)}),
    "markdown": lambda grid: "\n".join(f"| {row} |" for row in rows(grid, " ", " | ")) + "\n",
    "csv": lambda grid: drawn(grid, "", ",") + "\n",
    "tabs": lambda grid: drawn(grid, "", "\t") + "\n",
    "sheet with gaps": lambda grid: f"Puzzle;;;;;;;;\n;;;;;;;;\n{drawn(grid, '', ';')}\n;;;;;;;;",
    "sheet with a margin": lambda grid: "\n".join(f",{row}" for row in rows(grid, "", ",")) + "\n",
    "data frame": lambda grid: "Title\n,,,\n" + labelled(grid, "012345678", "012345678", ","),
    "lettered rows": lambda grid: labelled(grid, "ABCDEFGHI", "123456789", " ") + "\n",
    "saved game": lambda grid: f"[Puzzle]\n{drawn(grid)}\n[State]\n{drawn(grid)}",
}


def read(text):
    return read_puzzle_file(text.encode())


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_is_read(layout):
    assert [entry.grid for entry in read("\n".join(map(LAYOUTS[layout], GRIDS)))] == GRIDS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_can_be_pasted(layout):
    assert read_pasted(LAYOUTS[layout](EASY).replace("\n", "\r")) == EASY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_numbers_hold_however_the_file_was_saved(encoding, end):
    text = f"Café puzzles\n\n{EASY}\n# {EASY}\n{boxed(HARD)}\n".replace("\n", end)
    entries = read_puzzle_file(text.encode(encoding))
    assert [(entry.line, entry.grid) for entry in entries] == [(3, EASY), (6, HARD)]


def test_a_list_on_one_line():
    assert [entry.grid for entry in read(json.dumps(GRIDS))] == GRIDS


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (EASY[:80], "it has 80 cells"),
        (EASY + "1", "it has 82 cells"),
        (with_digit(EASY, 40, "O"), "'O' is neither a digit nor an empty cell"),
        ("3.09E+79", "a spreadsheet has rounded it"),
        ("\n".join(rows(EASY)[:8]), "it has 8 rows"),
        (drawn(EASY)[:25] + drawn(EASY)[26:], "the row on line 5 has 8 cells"),
        (drawn(with_digit(EASY, 40, "O")), "'O' on line 7 is neither"),
        (drawn(with_digit(EASY, 2, "#"), "", ",").replace("#", "#REF!"), "'#REF!' on line 3"),
    ],
)
def test_a_broken_puzzle_is_reported_and_its_neighbours_load(broken, fault):
    before, entry, after = read(f"{HARD}\n\n{broken}\n\n{drawn(EASY)}")
    assert (before.grid, after.grid, entry.line) == (HARD, EASY, 3)
    assert check_entry(entry).verdict == "unreadable"
    assert fault in check_entry(entry).reason


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Once upon a time, in 1905.\n", "no puzzles"),
        (b"-" * 100_000 + b"a", "no puzzles"),
        (b"%PDF-1.7", "PDF"),
        (EASY[:79].encode(), "line 1, it has 79 cells"),
        (b" " * (MAX_FILE_BYTES + 1), "20 MB"),
        (f"{EASY}\n".encode() * (MAX_PUZZLES + 1), "10,000"),
        (b"a\n" * 1_000_000, "too many lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        read_puzzle_file(data)
    assert refusal.value.code == Code.BAD_FILE


def test_the_limit_itself_is_allowed():
    assert len(read(f"{EASY}\n" * MAX_PUZZLES)) == MAX_PUZZLES


def test_a_paste_may_be_wrapped_anywhere():
    assert read_pasted(f"Daily no. 41\n{EASY[:30]}\n{EASY[30:60]}\n{EASY[60:]}") == EASY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "0 cells"),
        (EASY.replace(".", " "), "a dot or 0 for each empty cell"),
        (EASY[:80], "80 cells"),
        (f"{EASY}\n{HARD}", "more than one"),
        (solve(EASY), "no empty cell"),
    ],
)
def test_a_bad_paste_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_pasted(text)


@pytest.mark.parametrize(
    ("cell", "house"), [(8, "row 1"), (72, "column 1"), (10, "the top left box")]
)
def test_a_clash_names_its_house(cell, house):
    result = check(with_digit("7" + "." * 80, cell, 7))
    assert (result.verdict, result.reason) == ("clash", f"{house} has more than one 7")


def test_no_solution_and_several():
    assert check("12345678." + "." * 8 + "9" + "." * 63).verdict == "no-solution"
    several = check(solve(EASY).replace("1", ".").replace("2", "."))
    assert (several.verdict, several.solution, several.playable) == ("multiple", None, False)
    assert several.reason.endswith("can be 1 or 2")


def test_a_good_puzzle_is_solved_and_graded():
    grid = RATED["X-wing", 3.2]
    result = check(grid)
    assert (result.solution, result.rating, result.level) == (solve(grid), 3.2, "hard")
    assert result.playable
    assert not check(result.solution).playable


def test_files_from_other_programs(corpus):
    folder = corpus / "sudoku/formats"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    found = {
        name: [entry.grid for entry in read_puzzle_file((folder / name).read_bytes())]
        for name in expected
    }
    assert found == expected


def test_verdicts_agree_with_other_solvers(corpus):
    path = corpus / "sudoku/invalid.txt"
    lines = path.read_text("utf-8").splitlines()
    verdicts = {e.line: check_entry(e).verdict for e in read_puzzle_file(path.read_bytes())}
    assert verdicts == {number: line.split()[1] for number, line in enumerate(lines[1:], 2)}
