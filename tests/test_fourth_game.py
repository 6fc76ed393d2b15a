import re
from pathlib import Path

import pytest

from client.events.projector.screen import Projector
from client.games import registry
from server.games.registry import GAMES
from server.handlers import games as handlers
from tests.support.admin import managing
from tests.support.nim import ManagedNim
from tests.support.screens import signed_in
from tests.support.tournaments import Evening

ROOT = Path(__file__).parent.parent


@pytest.fixture
async def server(start_server, monkeypatch):
    """With a line in each registry, and a file among the games' handlers."""
    folders = [*handlers.__path__, str(ROOT / "tests" / "support" / "nim_handlers")]
    monkeypatch.setattr(handlers, "__path__", folders)
    monkeypatch.setitem(registry.PACKAGES, "nim", "tests.support.nim_client")
    return await start_server(games=[*GAMES, ManagedNim()])


async def test_players_find_it_in_the_menus_and_the_scores(server):
    async with signed_in(server.url) as user:
        await user.click("Play game")
        await user.click("Take the last stick")
        for left in (7, 3):
            await user.sees(f"Sticks left: {left}")
            await user.press("3")
        await user.sees("You win.")
        for page, shown in (("Your statistics", "A plain pile"), ("Display top 10", "Piles won")):
            while page not in user.text():
                await user.press("escape")
            await user.click(page)
            await user.click("Nim")
            await user.sees(shown)
        await user.sees("Your rank is 1.")


async def test_managers_set_it_upload_to_it_project_it_and_report_on_it(server, admin, tmp_path):
    (path := tmp_path / "spare.txt").write_text("|")
    assert "It holds 1 sticks." in await admin.says("add-sticks", path)
    async with managing(server) as user:
        await user.click("Spare sticks")
        await user.sees("spare.txt")
        await user.press("escape")
        for label in ("Change game levels", "Nim", "Start with two sticks"):
            await user.click(label)
        await user.sees("The pile is set.")
        await user.press("escape")

        evening = await Evening.create(server, ["ada", "bo"], "nim", format="knockout", games=1)
        await evening.order("start_tournament")
        game = await evening.game_of("ada")
        await evening.until(lambda shown: shown["pairings"][0]["room"])
        await user.click("Tournaments")
        await user.click("Club night")
        await user.sees("Bracket")
        await user.press("p")
        await user.reaches(Projector)
        await user.sees("Club night")
        await user.press("left", "space")
        await user.sees("The room sees 3 sticks")
        first = "ada" if game["seat"] == 0 else "bo"
        await evening.players[first].act(game["room"], "take", sticks=3)
        await user.sees("The winners")
    assert "Nim" in await admin.says("report")
    players = (await admin.lists("report"))["players"]
    record = next(player["records"]["nim"] for player in players if player["name"] == first)
    assert (record["games"], record["won"]) == (1, 1)


def test_nothing_outside_a_games_own_places_names_it():
    games = "|".join(game.name for game in GAMES)
    own_places = re.compile(
        rf"(client|server)/games/(({games})/|registry\.py)|server/(handlers|commands)/games/"
    )
    found = [
        (name, line.strip())
        for package in ("client", "server", "store")
        for path in (ROOT / package).rglob("*.*")
        if path.suffix in (".py", ".tcss", ".css", ".html", ".js")
        and not own_places.match(name := path.relative_to(ROOT).as_posix())
        for line in path.read_text("utf-8").splitlines()
        if re.search(games, line, re.IGNORECASE)
    ]
    fixed_label = 'task("Change game levels", _change_levels, "Hangman\'s word lengths"),'
    assert found == [("client/admin/menu.py", fixed_label)]
