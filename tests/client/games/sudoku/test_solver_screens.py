"""A solver's tools, hints that move the cursor, and phones."""

import pytest

from client.games.sudoku.lesson import SudokuLesson
from client.games.sudoku.screen import SudokuScreen
from protocol.sudoku import CreateSudoku
from tests.support.screens import signed_in
from tests.support.sudoku import NEARLY_DONE, SOLUTION

SHORT_RUN = CreateSudoku(source="pasted", puzzle=NEARLY_DONE)


def place_of_cell(screen, cell):
    board = screen.query_one("SudokuBoard")
    layout, corner = board._grid_layout, board.region.offset + board._corner
    points = ((x, y) for y in range(layout.height) for x in range(layout.width))
    return tuple(corner + next(point for point in points if layout.cell_at(*point) == cell))


def place_of_key(screen, digit):
    pad = screen.query_one("NumberPad")
    size = pad._key_size
    row, column = divmod(int(digit) - 1, size.per_row)
    assert size.width + 1 >= 4 and size.height + size.gap >= 2
    return pad.region.x + column * (size.width + 1), pad.region.y + row * (size.height + size.gap)


async def test_digits_and_clicks_made_at_once_land_in_their_own_cells(server):
    async with signed_in(server.url) as user:
        screen = await user.play(SHORT_RUN)
        await user.sees("×1")
        await user.pilot.pause()
        second, third, last = (place_of_cell(screen, cell) for cell in (1, 9, 80))
        user.burst("1", second, place_of_key(screen, 2), third, "4", last, SOLUTION[80])
        await user.until(lambda: screen.view["ending"] or screen.view["errors"])
        assert (screen.view["ending"], screen.view["score"]) == ("solved", 100)


async def test_several_cells_colours_undo_and_a_hint_for_a_lost_mark(server):
    async with signed_in(server.url) as user:
        screen = await user.play(SHORT_RUN)
        await user.sees("DIGITS")
        assert "Undo" not in user.text()
        user.burst("shift+right", "1", "2", "c", "3", "c")
        await user.until(lambda: screen.view.get("colours", "").startswith("330"))
        assert (screen.view["marks"][:2], screen.view["errors"]) == (["12", "12"], 0)
        await user.click("Undo")
        await user.until(lambda: "colours" not in screen.view)
        user.burst("u", "r", "right", "left", "p", "2", "p", "d", "4", "tab", "tab", "i")
        await user.sees("Check your marks")
        user.burst("i", "i")
        await user.sees("another hint")
        assert screen.view["marks"][1] == "12"
        user.burst("2", "i")
        await user.sees("HINT 1 OF 3")
        assert screen.view["grid"].startswith(".2")
        user.burst("i", "i")
        await user.sees("Enter the digit to go on")
        user.burst("i")
        await user.sees("digit first")
        user.burst(SOLUTION[screen.view["hint"]["targets"][0]])
        await user.sees("To do   2")


async def test_practice_notices_the_step_and_deals_another(server):
    async with signed_in(server.url) as user:
        for label in ("Play game", "Sudoku", "Practise a technique", "X-wing"):
            await user.click(label)
        first = await user.reaches(SudokuScreen)
        await user.sees("strike out")
        await user.pilot.pause()
        run = (await server.services.rooms.get(first.state.room)).state
        for cell, digit in run.terms.steps[0]:
            user.burst(place_of_cell(first, cell), str(digit))
        await user.sees("Yes, the X-wing!")
        user.burst("enter")
        await user.sees("strike out")
        assert user.screen.view["givens"] != first.view["givens"]


@pytest.mark.parametrize("size", [(40, 30), (72, 15)])
async def test_a_phone_plays_by_taps_alone(server, size):
    async with signed_in(server.url, size=size) as user:
        screen = await user.play(SHORT_RUN)

        async def tap(cell, digit):
            await user.pilot.pause()
            await user.pilot.click(offset=place_of_cell(screen, cell))
            await user.pilot.click(offset=place_of_key(screen, digit))

        await user.click("Pencil")
        await tap(80, 3)
        await user.sees("3?")
        await user.click("Undo")
        await user.no_longer_sees("3?")
        await user.click("Pencil")
        for cell in (0, 1, 9, 80):
            await tap(cell, SOLUTION[cell])
        await user.sees("Play easy")
        assert screen.view["score"] == 100
        await user.click("Help")
        await user.click("Watch the")
        await user.reaches(SudokuLesson)
        await user.sees("arithmetic")
