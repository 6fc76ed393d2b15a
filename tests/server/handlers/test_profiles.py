from datetime import date, timedelta

import pytest

from server.games.dealing import daily_board
from server.lobby.daily import streak
from store import ledger, tournaments
from store.ledger import Entry
from tests.support.classes import school
from tests.support.cube import O_WINS, seated, take_turns


async def test_a_profile_has_ratings_games_places_and_the_record_against_you(server):
    public, ada, bo = await seated(server, rated=True)
    await take_turns(public, ada, bo, O_WINS)
    private, ada, bo = await seated(server, private=True)
    await take_turns(private, ada, bo, O_WINS)
    cy = await server.player("cy")

    def hold_tournament(connection):
        row = {"name": "Cup", "terms": {}, "status": "finished", "round": 1, "rounds": 1}
        connection.execute(tournaments.tournaments.insert(), {**row, "created_at": 0})
        for number in (1, 2):
            entrant = {"id": number, "account": number, "status": "in", "place": number}
            connection.execute(tournaments.entrants.insert(), {"tournament": 1, **entrant})

    await server.services.database.write(hold_tournament)
    high, low, none = (await cy.ask("ratings", game="cube", players=[1, 2, 3]))["ratings"]
    assert (high > 1500 > low, none) == (True, None)

    seen = await bo.ask("profile", player=1)
    assert seen["record"] == {"wins": 0, "draws": 0, "losses": 2}
    assert seen["bests"] == [{"game": "cube", "level": None, "score": high, "time_ms": None}]
    assert seen["places"] == [{"name": "Cup", "place": 1, "players": 2}]
    assert [(g["room"], g["outcome"]) for g in seen["games"]] == [(private, "win"), (public, "win")]
    assert [game["room"] for game in (await cy.ask("profile", player=1))["games"]] == [public]
    assert await cy.refused("profile", player=99) == "not_found"

    latest = (await bo.ask("list_past_games", game="cube"))["games"][0]
    assert (latest["seat"], latest["outcome"], latest["players"][0]["name"]) == (1, "loss", "ada")
    assert (await bo.ask("list_results", game="cube"))["results"][0]["opponent"] == "ada"


async def test_the_day_has_a_rank_and_a_streak_and_earlier_days_are_unranked(server):
    ada, bo = await server.player("ada", revision=1), await server.player("bo")

    async def word(day=None):
        deals = (await ada.ask("daily", day=day))["deals"]
        return next(deal for deal in deals if deal["game"] == "hangman")

    today = date.fromisoformat((await ada.ask("daily"))["today"])
    earlier = [(1, today - timedelta(1), 5), (2, today, 500)]
    await server.services.database.write(
        ledger.record,
        [Entry(n, "hangman", "daily", "win", s, board=daily_board(str(d))) for n, d, s in earlier],
    )
    assert (await word()).items() >= {"status": "new", "players": 1, "streak": 1}.items()
    for day in (None, str(today - timedelta(2))):
        room = (await ada.ask("create_room", **(await word(day))["request"]))["room"]
        assert (await word(day))["status"] == "started"
        if (await ada.act(room, "give_up"))["status"] == "playing":
            await ada.act(room, "next_word")
    assert (await word()).items() >= {"status": "done", "rank": 2, "streak": 2}.items()
    assert (await word(day)).items() >= {"status": "done", "rank": None, "players": 0}.items()
    for bad in (str(today + timedelta(1)), "soon"):
        assert await bo.refused("daily", day=bad) == "bad_request"
    assert (await server.player("ada", revision=1)).welcome["last_game"] == "hangman"


@pytest.mark.parametrize(
    ("days", "length"), [([], 0), ([3], 1), ([2], 1), ([3, 2, 1], 3), ([3, 1], 1), ([1], 0)]
)
def test_a_streak_is_not_broken_until_a_day_has_gone_by(days, length):
    assert streak({daily_board(f"2026-03-0{day}") for day in days}, "2026-03-03") == length


async def test_a_group_has_its_own_top_ten_and_leavers_are_on_nobody_elses(server):
    boss, ada, bo, cy = await school(server)
    entries = [
        Entry(wire.welcome["number"], "hangman", "easy", "win", score, board="easy")
        for score, wire in enumerate((ada, bo, cy))
    ]
    await server.services.database.write(ledger.record, entries)

    async def names(wire, **fields):
        top = await wire.ask("top_ten", game="hangman", level="easy", **fields)
        return [row["name"] for row in top["rows"]], top["groups"]

    assert await names(ada) == (["cy", "bo", "ada"], ["8A"])
    assert await names(ada, group="8a") == (["bo", "ada"], ["8A"])
    assert await cy.refused("top_ten", game="hangman", level="easy", group="8A") == "forbidden"
    await boss.ask("archive_groups", groups=["8A"])
    assert await names(cy) == (["cy"], [])
    assert await names(boss, group="8A") == (["bo", "ada"], [])
