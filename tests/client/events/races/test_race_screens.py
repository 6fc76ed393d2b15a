import pytest

from client.admin.events.races import RacesScreen
from client.events import opener
from client.events.races import wording
from client.events.races.screen import RaceScreen
from client.games.screen import GameScreen
from protocol.races import Standing
from tests.support.races import field, fill, race_push, room_of
from tests.support.screens import signed_in
from tests.support.server import PASSWORD


@pytest.fixture
async def track(start_server, monkeypatch):
    monkeypatch.setattr(opener, "LINGER_SECONDS", 0)
    return await start_server(races={"countdown_seconds": 0})


async def test_a_race_from_the_lobby_to_its_final_standings(track):
    bo = await track.player("[/]bo")
    race = await bo.ask("create_race", game="sudoku", level="very-easy")
    async with signed_in(track.url) as user:
        await user.press("5")
        await user.click("open · Very easy")
        await user.click("Enter Join")
        await user.sees("You are in")
        await user.press("escape")
        await bo.ask("start_race", race=race["race"])
        await user.reaches(GameScreen)
        await fill(bo, await room_of(bo, race["event"]))
        await user.sees("2nd of 2")
        await user.sees("1 [/]bo")

        await user.press("q", "y")
        await user.click("Your game")
        screen = await user.reaches(GameScreen)
        screen.act({"type": "abandon"})
        await user.sees("[/]bo wins. You are 2nd of 2.")


async def test_a_player_leaves_a_race_before_it_begins_and_in_the_middle(track):
    bo = await track.player("bo")
    race = await bo.ask("create_race", game="sudoku", level="very-easy")
    async with signed_in(track.url) as user:
        await user.press("5")
        await user.click("open · Very easy")
        await user.click("Enter Join")
        await user.click("Leave the race")
        await user.click("open · Very easy")
        await user.click("Enter Join")
        await user.sees("You are in")
        await bo.ask("start_race", race=race["race"])
        await user.reaches(GameScreen)
        await user.press("q", "y")
        await user.click("Leave the race")
        await user.click("Yes (y)")
        await fill(bo, await room_of(bo, race["event"]))
        await user.sees("bo wins. You are 2nd of 2.")


async def test_an_events_game_opens_after_a_new_login(track):
    async with signed_in(track.url):
        players = track.services.presence.accounts()
    race = await track.services.races.start("hangman", "easy", 600_000, players, event="cup:1")
    async with signed_in(track.url) as user:
        assert (await user.reaches(GameScreen)).state.event == "cup:1"
        await user.sees("1st of 1")
        await track.services.races.cancel(race, "Rained off.")
        await user.sees("Rained off.")


async def test_a_manager_races_everyone_and_calls_time(track):
    ada, _ = await field(track, "ada", "bo")
    track.make_manager()
    async with signed_in(track.url, "boss", password=PASSWORD) as user:
        with user.app._context():
            user.app.push_screen(RacesScreen())
        for choice in ("Start a race", "Sudoku", "Next", "5 minutes"):
            await user.click(choice)
        await user.sees("Here (2): ada, bo")
        await user.click("Start (y)")
        await user.reaches(RaceScreen)
        await fill(ada, await room_of(ada, "race:1"), right=1)
        await user.click("Add a minute")
        await race_push(ada, "playing", lambda race: race["seconds"] == 360)
        await user.click("Finish now")
        await user.click("Yes (y)")
        await user.sees("ada wins.")


def test_ordinals():
    ranks = (1, 2, 3, 4, 11, 12, 21, 103, 113)
    assert " ".join(map(wording.ordinal, ranks)) == "1st 2nd 3rd 4th 11th 12th 21st 103rd 113th"


@pytest.mark.parametrize(("first_done", "figures"), [(4, ["4/10", "3/10"]), (1, ["50", "0"])])
def test_the_leaders_figures_explain_their_places(first_done, figures):
    rows = [
        Standing(rank=1, number=1, name="ada", done=first_done, out_of=10, score=50),
        Standing(rank=2, number=2, name="bo", done=3, out_of=10, score=0),
    ]
    assert [each.figure for each in wording.leaders(rows)] == figures
