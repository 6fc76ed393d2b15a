"""Remake the README's picture by playing the real client against a real server: `make pictures`."""

import asyncio
import os
import tempfile
from itertools import zip_longest
from pathlib import Path

from PIL import Image

from client.games.cube.board import CubeBoard
from protocol.cells import CELL_NAMES
from protocol.cube import CreateCube
from protocol.hangman import CreateHangman
from protocol.sudoku import CreateSudoku
from server.games.sudoku.logic.solver import solve
from tests.pictures.terminal import picture_of
from tests.support.hangman import use_file
from tests.support.screens import signed_in
from tests.support.server import InProcess
from tests.support.snapshots import drawn

PICTURE = Path(__file__).parents[2] / "docs" / "images" / "play.gif"

# Ben blocks Ada's first threat, but Cb2 makes two at once.
ADAS_MOVES = ["Aa1", "Bb2", "Cc3", "Db2", "Cd4", "Cb2", "Ab2"]
BENS_MOVES = ["Ad1", "Bc3", "Dd4", "Da4", "Ac3", "Ca1"]
WORD = "butterfly\tA butterfly settled on the warm stone and opened its wings."
# One short of the word: winning shows a Twemoji picture, which is not ours to commit.
GUESSES = "eatsrobuifl"
PUZZLE = "7.25.84...93..462..4....57..782.1..5....9....4..3.721..15....6..379..18...47.23.9"


class Recording:
    def __init__(self, user):
        self.user = user
        self.frames, self.milliseconds = [], []

    async def hold(self, seconds):
        """Show the screen as it is now for that long."""
        await drawn(self.user)
        self.frames.append(picture_of(self.user))
        self.milliseconds.append(round(1000 * seconds))

    def save(self, path):
        first, *rest = (frame.quantize(dither=Image.Dither.NONE) for frame in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


async def play_the_cube(server, user, recording):
    ben = await server.player("Ben")
    screen = await user.play(CreateCube())
    room = screen.state.room
    await ben.ask("join_room", room=room)
    for own, reply in zip_longest(ADAS_MOVES, BENS_MOVES):
        await user.sees("Your move")
        await _move_cursor(user, CELL_NAMES.index(own))
        await recording.hold(0.7)
        await _played(user, "enter")
        if reply:
            await recording.hold(0.3)
            await ben.state(room, lambda state: state["view"]["to_move"] == "X")
            await ben.act(room, "place", cell=reply)
    await user.sees("four in a line")
    await recording.hold(2.5)


async def play_hangman(server, user, recording):
    await use_file(server, WORD)
    await user.play(CreateHangman(level="medium"))
    await recording.hold(1.2)
    for letter in GUESSES:
        await _played(user, letter, "enter")
        await recording.hold(0.45)
    await recording.hold(1)


async def play_sudoku(server, user, recording):
    screen = await user.play(CreateSudoku(source="pasted", puzzle=PUZZLE))
    await recording.hold(1)
    solution = solve(PUZZLE)
    for cell in [cell for cell, given in enumerate(PUZZLE) if given == "."][:5]:
        await _played(user, solution[cell])
        assert screen.view["grid"][cell] == solution[cell]
        await recording.hold(0.4)
        await user.press("e")
    for _ in range(2):
        await _played(user, "i")
        await recording.hold(2.2)


async def _move_cursor(user, cell):
    board = user.screen.query_one(CubeBoard)
    for keys, size in ((("pageup", "pagedown"), 16), (("up", "down"), 4), (("left", "right"), 1)):
        steps = cell // size % 4 - board.cursor // size % 4
        await user.press(*[keys[steps > 0]] * abs(steps))


async def _played(user, *keys):
    """Press them, and wait for the server's answer."""
    before = user.screen.state.seq
    await user.press(*keys)
    await user.until(lambda: user.screen.state.seq > before, "the move")


async def main():
    server = await InProcess().start()
    try:
        async with signed_in(server.url, "Ada") as user:
            recording = Recording(user)
            for play in (play_the_cube, play_hangman, play_sudoku):
                await play(server, user, recording)
    finally:
        await server.stop()
    recording.save(PICTURE)
    print(f"Wrote {PICTURE}: {len(recording.frames)} frames, {PICTURE.stat().st_size // 1000} kB.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["PARLOUR_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        asyncio.run(main())
