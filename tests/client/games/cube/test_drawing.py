from itertools import pairwise, product

import pytest
from rich.color import Color, ColorSystem

from client.games.cube import colours
from client.games.cube.drawing import Pen, draw
from client.games.cube.layouts import ROWS, SMALL, STACKS
from client.games.cube.picture import Note, Picture, cells, faces, position
from client.games.cube.steps import STEPS
from client.games.cube.walk import Walk
from protocol.cells import CELL_INDEX, CELL_NAMES, LINES
from protocol.cube import Finding
from tests.support.cube import DIAGONAL, MISSED_FORK, O_WINS, centre


def drawn(picture, layout=SMALL, cursor=None, plain=False):
    cells = faces(picture, cursor, True, colours.DARK, layout.large_signs)
    lines = draw(cells, cursor, Pen(layout, plain, "#000000", "#ffffff"))
    return ["".join(run.text for run in line) for line in lines]


@pytest.mark.parametrize("layout", STACKS + ROWS)
def test_every_winning_line_is_straight_on_screen(layout):
    centres = [centre(layout, cell) for cell in range(64)]
    for line in LINES:
        points = [centres[cell] for cell in line]
        assert len({(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(points)}) == 1


def test_a_click_lands_on_the_cell_that_is_drawn_there():
    for cell in range(64):
        lines = drawn(position([CELL_NAMES[cell]]))
        ((x, y),) = ((line.index("O"), y) for y, line in enumerate(lines) if "O" in line)
        assert [SMALL.cell_at(x + aside, y) for aside in (-3, 0, 3)] == [cell] * 3
        for layout in STACKS + ROWS:
            x, y = centre(layout, cell)
            assert layout.cell_at(x, y) == cell
            near = drawn(position([CELL_NAMES[cell]]), layout)[y][x - 1 : x + 2]
            assert layout.large_signs or "O" in near
    assert SMALL.cell_at(0, 1) is SMALL.cell_at(20, 0) is SMALL.cell_at(20, 5) is None


@pytest.mark.parametrize(("layout", "plain"), list(product(STACKS + ROWS, [False, True])))
def test_nothing_on_a_cell_changes_its_width(layout, plain):
    busy = Picture("OX" * 8 + "." * 48, 1, cells(["Aa2"]), "X", {20: Note.DANGER}, {0: 9, 1: 23})
    widths = [len(line) for line in drawn(Picture(), layout, plain=plain)]
    assert [len(line) for line in drawn(busy, layout, 40, plain)] == widths
    assert max(widths) <= layout.width and len(widths) == layout.height


def test_no_state_is_told_by_colour_alone():
    playing = "\n".join(drawn(position(O_WINS[:2]), cursor=CELL_INDEX["Dd4"]))
    assert "( X )" in playing and "[   ]" in playing and "· O ·" in playing
    assert playing.count("•") == 7 * 3 - 1
    assert position(O_WINS).line == cells(DIAGONAL)
    assert "\n".join(drawn(position(O_WINS))).count("* O *") == 4


@pytest.mark.parametrize("scheme", [colours.DARK, colours.LIGHT])
def test_the_planes_stay_distinct_in_256_colours(scheme):
    shades = [shade for plane in scheme.planes for shade in plane]
    numbers = {Color.parse(shade).downgrade(ColorSystem.EIGHT_BIT).number for shade in shades}
    assert len(numbers) == 8 and max(numbers) < 232  # Greys start there.


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.title)
def test_each_step_of_the_lesson_has_one_answer(step):
    noughts, crosses = cells(step.noughts.split()), cells(step.crosses.split())

    def gaps(own, other, held):
        lines = [set(line) for line in LINES if not other & set(line)]
        return [cell for line in lines if len(line & own) == held for cell in line - own]

    twos = gaps(noughts, crosses, 2)
    forks = {cell for cell in twos if twos.count(cell) > 1}
    answers = gaps(noughts, crosses, 3) or gaps(crosses, noughts, 3) or list(forks)
    assert answers == [CELL_INDEX[step.answer]]


def test_a_move_that_missed_a_win_and_allowed_one_shows_both_in_turn():
    missed = Finding(ply=8, kind="missed", better="Aa1", start=8, sequence=["Aa1", "Ad1", "Aa4"])
    allowed = Finding(ply=8, kind="allowed", better="Aa1", start=9, sequence=["Ba3"])
    walk = Walk(MISSED_FORK, 0, [missed, allowed]).next_finding().next_aside().stepped(9)
    assert walk.picture().line == cells(["Aa1", "Aa2", "Aa3", "Aa4"])
    assert walk.picture().board[CELL_INDEX["Db1"]] == "."
    assert walk.next_aside().aside == allowed
    assert walk.next_aside().next_aside() == walk.next_aside().stepped(-1) == walk.at(9)
