import pytest

from client.games.sudoku.colours import tints
from client.games.sudoku.entry import statistics_sheet
from client.games.sudoku.layout import (
    BARE,
    DENSE,
    FLAT,
    LABEL_WIDTH,
    LARGE,
    NARROW,
    SHADED,
    SMALL,
    TINY,
)
from client.games.sudoku.mistakes import Mistakes
from client.games.sudoku.painter import Painter
from client.games.sudoku.picture import Picture
from client.widgets.look import Look
from protocol.scores import Statistics, Tally
from tests.support.sudoku import NEARLY_DONE, SOLUTION

LAYOUTS = [SMALL, SHADED, LARGE, NARROW, DENSE, FLAT, BARE, TINY]


def drawn(picture, layout, look):
    lines = Painter(picture, layout, look).lines(layout.height + 1)
    return ["".join(segment.text for segment in line) for line in lines]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_digit_is_drawn_where_a_click_finds_its_cell(layout):
    lines = drawn(Picture(SOLUTION, SOLUTION, cursor=40), layout, Look(ascii=True))[1:]
    found = {
        layout.cell_at(x, y): character
        for y, line in enumerate(lines)
        for x, character in enumerate(line[LABEL_WIDTH:])
        if character.isdigit()
    }
    assert found == dict(enumerate(SOLUTION))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("count", range(10))
def test_lines_keep_their_width_whatever_a_cell_holds(layout, count):
    marks = ["123456789"[:count]] * 81
    picture = Picture(NEARLY_DONE, NEARLY_DONE, marks, 2, [0], [1, 3], [9], wrong={80: "7"})
    assert {len(line) for line in drawn(picture, layout, Look())} == {layout.width + LABEL_WIDTH}


def test_a_lone_mark_is_no_digit_and_a_lit_mark_is_never_cut_off():
    picture = Picture(marks=["7", "1234569", *[""] * 79], lit_digit="9")
    assert "┃ 7?  │1239+│" in drawn(picture, SMALL, Look())[2]


def test_a_digit_lights_the_cells_that_could_hold_it():
    marks = ["", "", "", "5", "6", *[""] * 76]
    grid = "." * 9 + "5" + "." * 71
    lines = Painter(Picture(grid, grid, marks, lit_digit="5"), SMALL, Look()).lines(SMALL.height)
    behind = [segment.style.bgcolor.name for segment in lines[1] for _ in segment.text]
    lit = [behind[LABEL_WIDTH + 3 + 6 * cell] == tints(Look()).candidate for cell in range(9)]
    assert lit == [False, False, False, True, False, True, True, True, True]


def test_a_wrong_digit_blinks_for_five_seconds():
    mistakes = Mistakes()
    mistakes.add(3, "7", 100)
    assert [mistakes.lit(now) for now in (100.1, 100.6, 101.1)] == [True, False, True]
    assert (mistakes.flashing(104.9), mistakes.flashing(105)) == ({3: "7"}, {})


def test_a_key_held_for_longer_than_the_flash_counts_once():
    mistakes = Mistakes()
    assert not mistakes.is_repeat(3, "7", 0)
    mistakes.add(3, "7", 0)
    assert all(mistakes.is_repeat(3, "7", 0.6 + repeat / 30) for repeat in range(360))
    assert not mistakes.is_repeat(3, "7", 20)
    assert not mistakes.is_repeat(4, "7", 20.1)


def test_statistics_weigh_levels_by_games_and_keep_assisted_runs_apart():
    def tally(level, games, total, assisted=False, **outcomes):
        fields = {"games": games, "total": total, "average": total / games, "outcomes": outcomes}
        return Tally(level=level, assisted=assisted, **fields)

    tallies = [
        tally("easy", 3, 300, abandoned=2),
        tally("daily", 1, 60),
        tally("easy", 1, 50, True),
    ]
    rows = statistics_sheet(Statistics(tallies=tallies)).rows
    assert rows[0] == ["Very easy", 0, None, 0, None, 0]
    assert rows[1] == ["Easy", 3, 100, 1, 50, 2]
    assert rows[-1] == ["All levels", 4, 90, 1, 50, 2]
