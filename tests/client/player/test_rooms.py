"""What every game's screen gets from the application, shown with the cube."""

import re

from client.games.screen import GameScreen
from protocol.cube import CreateCube
from protocol.rooms import JoinRoom
from tests.support.screens import signed_in


async def test_waiting_rooms_are_live_and_a_game_that_was_left_comes_first(server):
    bo = await server.player("[/]bo")
    async with signed_in(server.url) as user:
        await user.press("1")
        await user.sees("Nobody is waiting")
        room = (await bo.ask("create_room", game="cube"))["room"]
        await user.click("[/]bo")
        screen = await user.reaches(GameScreen)
        assert (screen.state.room, screen.state.seat) == (room, 1)
        # Until both have moved, leaving would cancel it.
        await bo.act(room, "place", cell="Aa1")
        await user.until(lambda: screen.state.view["moves"])
        screen.act({"type": "place", "cell": "Dd4"})
        await user.until(lambda: len(screen.state.view["moves"]) == 2)

        await user.press("escape")
        await user.sees("Leave this game?")
        await user.press("escape")
        await user.reaches(GameScreen)
        await user.press("escape")
        await user.click("Leave (y)")
        await user.sees("CONTINUE")
        assert user.text().index("[/]bo") < user.text().index("NEW GAME")
        await bo.push("attendance", lambda push: push["absent"])
        await user.press("a")
        assert (await user.reaches(GameScreen)).state.room == room


async def test_a_dropped_connection_shows_a_banner_and_returns_to_the_board(server):
    bo = await server.player("bo")
    async with signed_in(server.url) as user:
        screen = await user.play(CreateCube())
        await user.sees("Waiting for an opponent")
        room = screen.state.room
        await bo.ask("join_room", room=room)
        await user.until(lambda: screen.playing)
        screen.act({"type": "place", "cell": "Aa1"})
        screen.act({"type": "place", "cell": "Ab1"})
        await user.sees("your turn")

        await server.stop()
        await user.sees("Connection lost")
        await server.start()
        await user.no_longer_sees("Connection lost")
        rings = []
        user.app.bell = lambda: rings.append(screen.state.view["board"][:3])
        bo = await server.player("bo")
        await bo.ask("join_room", room=room)
        await bo.act(room, "place", cell="Ac1")
        await user.until(lambda: rings)
        assert rings == ["O.X"]


async def test_a_challenge_a_rematch_and_a_claim(start_server):
    server = await start_server(rooms={"claim_seconds": 0})
    bo = await server.player("bo")
    async with signed_in(server.url) as user:
        declined = (await bo.ask("create_room", game="cube", invite="ada"))["room"]
        await user.sees("bo challenges you")
        await user.press("n")
        await bo.state(declined, lambda state: state["cancelled"])

        room = (await bo.ask("create_room", game="cube"))["room"]
        await user.play(JoinRoom(room=room))
        await bo.act(room, "resign")
        again = (await bo.ask("rematch", room=room))["room"]
        await user.sees("bo offers a rematch")
        await user.press("y")
        await user.until(lambda: user.app.game_screen.state.room == again)

        await bo.close()
        await user.click("Claim win")
        await user.until(lambda: user.app.game_screen.state.status == "finished")


async def test_a_long_name_leaves_room_for_an_offer_and_for_the_wait_to_claim(server):
    maria = await server.player("María Fernanda Gutiérrez Salcedo y Pérez")
    async with signed_in(server.url) as user:
        room = (await maria.ask("create_room", game="cube", rated=False))["room"]
        screen = await user.play(JoinRoom(room=room))
        await maria.act(room, "place", cell="Aa1")
        await user.app.connection.act(room, {"type": "place", "cell": "Dd4"})
        await maria.act(room, "place", cell="Ab1")
        await maria.act(room, "offer", what="takeback")
        await user.sees("take back a move. Accept? (y/n)")
        await user.press("n")
        await user.until(lambda: not screen.state.view["offer"])
        await maria.close()
        await user.until(lambda: re.search(r"claim the win in \d:\d\d\.", user.text()))
