from client.games.screen import GameScreen
from client.player.lobby.screen import LobbyScreen
from protocol.cube import CreateCube
from protocol.hangman import CreateHangman
from tests.support.races import field
from tests.support.screens import signed_in


async def test_chatting_watching_and_challenging_from_the_lobby(server):
    bo, cy = await field(server, "[/]bo", "cy")
    await bo.ask("say", text="[b]early")
    async with signed_in(server.url) as user:
        await user.press("1", "4")
        await user.sees("[/]bo: [b]early")
        await user.press("f7", *"1?")
        await cy.ask("create_room", game="cube", invite="ada")
        await user.sees("cy challenges you")
        await user.press("y", "enter")
        await user.click("Decline (n)")
        await user.sees("ada: 1?y")

        await user.press("escape")
        room = (await bo.ask("create_room", game="cube"))["room"]
        await cy.ask("join_room", room=room)
        await user.click("[/]bo v cy")
        assert (await user.reaches(GameScreen)).state.seat is None
        await user.press("escape")
        await user.reaches(LobbyScreen)

        await user.press("tab", "down", "enter")
        await user.sees("No games yet.")
        await user.press("c")
        await user.click("Send it")
        assert (await cy.push("invitation"))["name"] == "ada"


async def test_room_chat_takes_no_key_from_the_game(server):
    fan = await server.player("fan")
    async with signed_in(server.url) as user:
        screen = await user.play(CreateHangman(level="easy"))
        await fan.ask("watch_room", room=screen.state.room)
        await fan.ask("say", room=screen.state.room, text="try q")
        await user.press("f7", *"hi", "enter")
        await fan.push("chat", lambda chat: chat["lines"][0]["text"] == "hi")
        await user.press("escape", "e", "enter")
        await user.until(lambda: screen.view["hits"] + screen.view["misses"] == ["e"])
        await user.sees("ada: hi")
        assert "try q" not in user.text()


async def test_the_bell_rings_on_your_turn_until_it_is_switched_off(server):
    bo = await server.player("bo")
    async with signed_in(server.url) as user:
        rings = []
        user.app.bell = lambda: rings.append(screen.state.view["board"][:3])
        screen = await user.play(CreateCube(side="X"))
        room = screen.state.room
        await bo.ask("join_room", room=room)
        await bo.act(room, "place", cell="Aa1")
        await user.until(lambda: "O.." in rings)

        user.app.change_settings(bell=False)
        await user.app.connection.act(room, {"type": "place", "cell": "Ab1"})
        await bo.act(room, "place", cell="Ac1")
        await user.until(lambda: screen.state.view["board"].startswith("OXO"))
        assert rings[-1] == "O.."
