"""The main screens, character for character and colour for colour."""

import string

import pytest

from client.games.sudoku.screen import SudokuScreen
from protocol.cube import CreateCube, Place
from protocol.hangman import CreateHangman
from protocol.sudoku import CreateSudoku
from tests.support.admin import managing
from tests.support.cube import O_WINS
from tests.support.hangman import use_file
from tests.support.screens import signed_in
from tests.support.sudoku import SOLUTION

PUZZLE = "".join("." if cell * 7 % 10 < 4 else SOLUTION[cell] for cell in range(81))
LOOKS = {
    "small": ((80, 24), {}),
    "large-light": ((120, 42), {"theme": "light"}),
    "ascii": ((80, 24), {"ascii": True}),
}


@pytest.fixture(params=LOOKS)
async def user(request, server):
    size, settings = LOOKS[request.param]
    async with signed_in(server.url, size=size) as user:
        user.app.change_settings(**settings)
        yield user


async def drawn(user):
    """The text, then a letter in each cell for its style, then what the letters stand for."""
    await user.pilot.pause()
    letters, rows = {}, []
    for strip in user.screen._compositor.render_strips():
        row = ""
        for segment in strip:
            style = segment.style
            look = [style.bgcolor and f"on {style.bgcolor.get_truecolor().hex}"]
            if segment.text.strip():
                look += [style.color and style.color.get_truecolor().hex]
                look += [name for name in ("bold", "underline") if getattr(style, name)]
            key = " ".join(filter(None, look))
            letter = letters.setdefault(key, ("." + string.ascii_letters)[len(letters) % 53])
            row += "".join(letter for _ in segment.text)
        rows.append(row)
    legend = [f"{letter} {key}" for key, letter in letters.items()]
    return "\n".join([*map(str.rstrip, user.lines()), *rows, *legend])


async def test_the_cube(user, snapshot):
    screen = await user.play(CreateCube(opponent="shared"))
    for cell in O_WINS:
        await user.app.connection.act(screen.state.room, Place(cell=cell))
    await user.sees("four in a line")
    assert await drawn(user) == snapshot


async def test_hangman(server, user, snapshot):
    await use_file(server, "lion\tThe lion shook its mane and roared.")
    await user.play(CreateHangman(level="easy"))
    await user.press("l", "enter", "e", "enter", "t", "enter")
    await user.sees("4 of 6")
    assert await drawn(user) == snapshot


async def test_sudoku(user, snapshot, monkeypatch):
    monkeypatch.setattr(SudokuScreen, "_timer_ms", lambda _: 65_000)
    screen = await user.play(CreateSudoku(source="pasted", puzzle=PUZZLE))
    await user.press(SOLUTION[0])
    await user.until(lambda: screen.view["grid"][0] == SOLUTION[0])
    assert await drawn(user) == snapshot


async def test_the_players_menus(server, snapshot):
    async with signed_in(server.url) as user:
        for key, words in [("1", "Nobody is waiting"), ("1", "Novice")]:
            await user.press(key)
            await user.sees(words)
            assert await drawn(user) == snapshot


async def test_the_managers_menu(server, snapshot):
    async with managing(server) as user:
        assert await drawn(user) == snapshot
