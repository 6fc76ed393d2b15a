from protocol.hangman import CreateHangman
from tests.support.hangman import use_file
from tests.support.snapshots import drawn


async def test_hangman(server, each_look, snapshot):
    user = each_look
    await use_file(server, "lion\tThe lion shook its mane and roared.")
    await user.play(CreateHangman(level="easy"))
    await user.press("l", "enter", "e", "enter", "t", "enter")
    await user.sees("4 of 6")
    assert await drawn(user) == snapshot
