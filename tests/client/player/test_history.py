"""Today, profiles, set work, and what calls a player to a game."""

from client.games.cube.review import ReviewScreen
from client.games.screen import GameScreen
from client.player.main_menu import MainMenu
from protocol.cube import CreateCube
from protocol.rooms import LeaveRoom
from tests.support.classes import set_words
from tests.support.cube import O_WINS
from tests.support.screens import signed_in


async def test_an_opponent_is_known_by_rating_and_record_and_can_call_you_back(server):
    bo = await server.player("bo")
    async with signed_in(server.url) as user:
        ada = user.app.connection

        async def begin(moves):
            room = (await ada.request(CreateCube(rated=True))).room
            await bo.ask("join_room", room=room)
            for ply, cell in enumerate(moves):
                if ply % 2:
                    await bo.act(room, "place", cell=cell)
                else:
                    await ada.act(room, {"type": "place", "cell": cell})
            return room

        await begin(O_WINS)
        (rating,) = (await bo.ask("ratings", game="cube", players=[1]))["ratings"]
        await user.click("Lobby")
        await user.sees(f"bo ({rating})")
        await user.press("tab", "enter")
        await user.sees("You won 1, drew 0, lost 0.")
        await user.click("Lost to ada")
        await user.reaches(ReviewScreen)
        await user.press("escape", "escape", "escape", "escape")
        await user.reaches(MainMenu)

        await bo.ask("create_room", game="cube", invite="ada")
        await user.sees(f"Their rating is {rating}.")
        await user.sees("You play X, moving second.")
        await user.press("n")

        room = await begin(O_WINS[:2])
        await bo.act(room, "offer", what="adjourn")
        await ada.act(room, {"type": "accept", "what": "adjourn"})
        await ada.request(LeaveRoom(room=room))
        await bo.act(room, "offer", what="resume")
        await user.sees("bo asks to resume")
        await user.press("y")
        assert (await user.reaches(GameScreen)).state.room == room


async def test_work_heads_the_menu_and_nothing_changes_a_number(server):
    boss = await server.manager()
    async with signed_in(server.url) as user:
        assert "WORK" not in user.text()
        await boss.ask("add_to_group", group="8A", names=["ada"])
        await set_words(boss, ["knee", "knock"])
        await user.sees("a  Week 3")
        assert user.place_of("Week 3")[1] < user.place_of("1  Play game")[1]

        await user.press("t")
        await user.sees("1  Cube")
        await user.click("Hangman")
        await user.reaches(GameScreen)
        await user.press("escape", "y")
        await user.sees("Started")
        await user.click("Earlier")
        await user.sees("played unranked")
        await user.press("escape", "1")
        await user.sees("a  Hangman")
        await user.sees("1  Cube")

        await user.press("escape", "3")
        await user.sees("Everyone  8A")
        await boss.ask("cover_screens", text="Eyes on me")
        await user.sees("Eyes on me")
