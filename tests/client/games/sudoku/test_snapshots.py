from client.games.sudoku.screen import SudokuScreen
from protocol.sudoku import CreateSudoku
from tests.support.snapshots import drawn
from tests.support.sudoku import SOLUTION

PUZZLE = "".join("." if cell * 7 % 10 < 4 else SOLUTION[cell] for cell in range(81))


async def test_sudoku(each_look, snapshot, monkeypatch):
    user = each_look
    monkeypatch.setattr(SudokuScreen, "_timer_ms", lambda _: 65_000)
    screen = await user.play(CreateSudoku(source="pasted", puzzle=PUZZLE))
    await user.press(SOLUTION[0])
    await user.until(lambda: screen.view["grid"][0] == SOLUTION[0])
    assert await drawn(user) == snapshot
