"""What a large window adds, at the least size that is large."""

from client.games.cube.countdown import Countdown
from client.widgets.big_letters import big_letters
from client.widgets.sizes import LARGE
from protocol.cube import CreateCube
from tests.support.cube import O_WINS, seated, take_turns
from tests.support.screens import signed_in


async def test_it_has_leaders_profiles_pictures_and_clocks_in_blocks(server):
    await take_turns(*await seated(server), O_WINS)
    async with signed_in(server.url, "cy", LARGE) as user:
        await user.sees("This device forgets you")
        await user.press("5")
        await user.sees("2  bo")
        await user.sees("SUDOKU · TODAY")

        await user.press("escape", "3")
        await user.sees("Rating: ")
        await user.press("down")
        await user.until(lambda: user.text().count(" bo ") == 2)

        await user.press("escape", "1")
        await user.sees("Nobody is waiting")
        await user.click(" Hangman ")
        await user.sees("Easy")
        await user.press("escape")

        screen = await user.play(CreateCube(opponent="shared", clock_seconds=1800))
        for line in big_letters([(sign, "") for sign in "30:00"], LARGE.width)[1:-1]:
            await user.sees(line.plain)
        await user.pilot.resize_terminal(80, 24)
        await user.sees("30:00")
        assert screen.query(Countdown).first().size.height == 1
