"""Puzzles as other programs write them, whole and damaged."""

import json
import re
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from protocol.errors import Refusal
from server.games.sudoku.logic.solver import solve
from server.games.sudoku.puzzles.files import read_pasted, read_puzzle_file
from server.games.sudoku.puzzles.layouts import entries_in
from tests.support.sudoku_puzzles import EASY, HARD

SIGNS = digits + ascii_uppercase + ascii_lowercase


def in_play(grid):
    """Each cell's digit, and whether it is a given, once a third of the rest are filled."""
    filled = [true if cell % 3 == 0 else "0" for cell, true in enumerate(solve(grid))]
    return [(mark, True) if mark != "." else (filled[n], False) for n, mark in enumerate(grid)]


def exchange(grid):
    runs = re.findall(r"\d0{0,5}", grid.replace(".", "0"))
    return "".join(SIGNS[10 * (len(run) - 1) + int(run[0])] for run in runs)


def solo(grid):
    parted = re.sub(r"(?<=\d)(?=\d)", "_", grid)
    return re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], parted)


def pairs(values, base):
    return "".join(SIGNS[v // base] + SIGNS[v % base] for v in values).lower()


def wiki(grid):
    values = (int(d) if given else 9 + int(d) if d != "0" else 529 for d, given in in_play(grid))
    return "S9B" + pairs(values, 36)


def old_wiki(grid):
    return pairs((1 << int(d) | given if d != "0" else 1022 for d, given in in_play(grid)), 32)


def hodoku(grid):
    return "".join(d if given else "." if d == "0" else f"+{d}" for d, given in in_play(grid))


def open_sudoku(grid, version=3, notes="12", end="&#10;"):
    cells = "".join(f"{digit}|{notes}|{int(not given)}|" for digit, given in in_play(grid))
    return f'<game created="1700000000000" data="version: {version}{end}{cells}" note="" />'


def table(grid, blank=0):
    cells = [blank if mark == "." else int(mark) for mark in grid]
    return [cells[start : start + 9] for start in range(0, 81, 9)]


NOTATIONS = {
    "exchange link": lambda g: f"Try https://sudokuexchange.com/play/?d=2&s={exchange(g)}&t=1 now",
    "long exchange link": lambda g: f"https://sudokuexchange.com/play/?s={g.replace('.', '0')}",
    "exchange id": exchange,
    "wiki link": lambda g: f"[it](https://www.sudokuwiki.org/sudoku.htm?bd={wiki(g)})",
    "older wiki link": lambda g: f"https://www.sudokuwiki.org/sudoku.htm?bd={old_wiki(g)}",
    "plain wiki link": lambda g: f"https://www.sudokuwiki.org/sudoku.htm?bd={g}",
    "wiki id": wiki,
    "solo id": lambda g: f"3x3:{solo(g)}",
    "solo link": lambda g: f"https://example.org/puzzles/js/solo.html#3x3db%3A{solo(g)}",
    "size as a label": lambda g: f"9x9:{g.replace('.', '0')}",
    "hodoku library": lambda g: f":0300:3:{hodoku(g)}:311 412:513::",
    "hodoku alone": hodoku,
    "pluses between rows": lambda g: "+".join(re.findall(".{9}", g)),
    "opensudoku 1": lambda g: open_sudoku(g, 1, "1,2,"),
    "opensudoku 2": lambda g: open_sudoku(g, 2, "12|"),
    "opensudoku 3": open_sudoku,
    "opensudoku 4": lambda g: open_sudoku(g, 4, "12|0", "\n"),
    "labelled": lambda g: json.dumps({"id": 7, "board": table(g), "solution": table(solve(g))}),
    "indented": lambda g: json.dumps({"board": table(g, None)}, indent=2),
    "flat": lambda g: f"cells = {list(g)};",
    "rows as strings": lambda g: json.dumps({"rows": re.findall(".{9}", g)}),
    "a row a line": lambda g: f"board = {table(g, '')}".replace("],", "],  # a row\n"),
    "braces": lambda g: f"int[][] g = {table(g)};".translate(str.maketrans("[]", "{}")),
    "rows after a title": lambda g: "Monday: " + " ".join(re.findall(".{9}", g)),
    "numpy": lambda g: str(table(g)).replace("],", "]\n").replace(",", "."),
}


def read(text):
    return read_puzzle_file(text.encode())


@pytest.mark.parametrize("name", NOTATIONS)
def test_each_is_read_from_a_file_or_a_paste(name):
    one, other = map(NOTATIONS[name], (EASY, HARD))
    entries = read(f"Club\n{one}\n{other}")
    assert [entry.grid for entry in entries] == [EASY, HARD]
    assert entries[1].line - entries[0].line == one.count("\n") + 1
    assert read_pasted(one) == EASY


@pytest.mark.parametrize("name", NOTATIONS)
def test_one_that_is_cut_short_is_reported(name):
    text = NOTATIONS[name](EASY)
    end = len(text) * (30 if name == "labelled" else 80) // 100
    before, *faults, after = read(f"{HARD}\n{text[:end]}\n{HARD}")
    assert (before.grid, after.grid) == (HARD, HARD)
    assert faults and all(entry.fault for entry in faults)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (EASY[:47], "47 cells"),
        (EASY[:14], "14 cells"),
        (f"easy,{EASY[:30]},1.2", "30 cells"),
        (",".join(EASY[:50]), "50 cells"),
        (" ".join(EASY[:50]), "50 cells"),
        (f"{EASY[:9]}\n{EASY[9:18]}", "2 rows"),
        (re.sub("(.{12}).", r"\1o", EASY), "'o' is neither"),
        (f"3x3x:{solo(EASY)}", "not a plain 9×9"),
        ("2x2:a1b2c3d4a", "not a plain 9×9"),
        ("3x3db#123456789012345", "random seed"),
        ("X" + wiki(EASY)[1:], "not a plain 9×9"),
        (str(table(EASY)[:8]), "8 rows"),
        (str([*table(EASY)[:8], [1] * 8]), "row 9 has 8 cells"),
    ],
)
def test_damage_is_named(line, fault):
    _, entry = read(f"{HARD}\n{line}")
    assert entry.line == 2
    assert fault in entry.fault


@pytest.mark.parametrize("name", NOTATIONS)
def test_any_damage_gives_a_grid_or_a_fault(name):
    random, whole = Random(name), NOTATIONS[name](EASY)
    for _ in range(20):
        start = random.randrange(len(whole))
        added = "".join(random.choices('0123456789.+|,:#_[]" \nazZ²é٣', k=random.randrange(4)))
        text = whole[:start] + added + whole[start + random.choice([0, 1, 30]) :]
        for entry in entries_in(text):
            assert entry.fault or re.fullmatch("[1-9.]{81}", entry.grid), text


def test_a_cut_puzzle_is_noticed_among_whole_ones_on_its_line():
    entries = read(json.dumps([EASY, HARD[:45], HARD]))
    assert [entry.grid for entry in entries] == [EASY, "", HARD]


def test_titles_dates_and_comments_are_not_taken_for_damage():
    lines = ["ThursdayClubPuzzles2024", "25.6.2020", "Contents" + "." * 40 + "12", "9x9: easy"]
    lines += ["da39a3ee5e6b4b0d3255bfef95601890afd80709", f"# {table(HARD)}", "_" * 40_000, EASY]
    assert [entry.grid for entry in read("\n".join(lines))] == [EASY]


def test_the_corpus(corpus):
    expected = json.loads((corpus / "files/expected.json").read_text("utf-8"))
    for name in (name for name in expected if name.startswith("puzzles/")):
        entries = read_puzzle_file((corpus / "files" / name).read_bytes())
        faults = [f"line {entry.line}" for entry in entries if entry.fault]
        found = {"refuse": faults[0]} if faults else [entry.grid for entry in entries]
        assert found == expected[name]["expected"], name


def test_an_encoding_can_be_given():
    data = f"Łódź\n{EASY}".encode("cp1250")
    assert read_puzzle_file(data, "cp1250")[0].grid == EASY
    with pytest.raises(Refusal, match="not in utf-8"):
        read_puzzle_file(data, "utf-8")
