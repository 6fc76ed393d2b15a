from protocol.cube import CreateCube, Place
from tests.support.cube import O_WINS
from tests.support.snapshots import drawn


async def test_the_cube(each_look, snapshot):
    user = each_look
    screen = await user.play(CreateCube(opponent="shared"))
    for cell in O_WINS:
        await user.app.connection.act(screen.state.room, Place(cell=cell))
    await user.sees("four in a line")
    assert await drawn(user) == snapshot
