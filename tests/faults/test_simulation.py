import asyncio
from copy import deepcopy

import pytest

from tests.faults.arena import Arena
from tests.faults.simulation import Simulation, discrepancies


def lose_an_action(aftermath):
    del aftermath.journal[0]


def play_an_action_twice(aftermath):
    aftermath.journal.append(aftermath.journal[-1])


def open_a_room_twice(aftermath):
    aftermath.rooms.append(max(aftermath.rooms) + 1)


def score_a_game_twice(aftermath):
    aftermath.ledger.append(next(row for row in aftermath.ledger if row["game"] == "sudoku"))


def miscount(aftermath):
    next(s for s in aftermath.statistics.values() if s["tallies"])["tallies"][0]["total"] += 1


def misrate(aftermath):
    next(s for s in aftermath.statistics.values() if s["rating"])["rating"] += 1


def misrank(aftermath):
    next(top for top in aftermath.top_tens.values() if top["rows"][1:])["rows"].reverse()


def mismark(aftermath):
    done = next(row for row in aftermath.events["grids"][0]["players"] if row["status"] == "done")
    done["marks"] = done["marks"].translate(str.maketrans("yn", "ny"))


def misscore_an_arena(aftermath):
    aftermath.events["arenas"][0]["shown"]["standings"][0]["points"] += 1


def misscore_the_series(aftermath):
    aftermath.events["series"]["standings"][0]["points"] += 1


DAMAGE = {
    lose_an_action: "journal",
    play_an_action_twice: "journal",
    open_a_room_twice: "rooms",
    score_a_game_twice: "ledger",
    miscount: "statistics",
    misrate: "rating",
    misrank: "leaderboard",
    mismark: "assignment",
    misscore_an_arena: "arena",
    misscore_the_series: "series",
}


# One test, because workers that shared out several would each run the simulation.
@pytest.mark.timeout(400)
def test_nothing_is_lost_and_any_loss_would_be_noticed(tmp_path):
    log = tmp_path / "server.log"
    aftermath = asyncio.run(Simulation(seed=1, log=log).run(kills=3))
    assert discrepancies(aftermath) == []
    assert "Traceback" not in log.read_text(encoding="utf-8")
    assert {row["game"] for row in aftermath.ledger} == {"cube", "hangman", "sudoku"}
    counts = aftermath.evidence.counts
    assert counts["dropped links"] and counts["resent after the reply"]

    for damage, subject in DAMAGE.items():
        damage(damaged := deepcopy(aftermath))
        assert any(line.startswith(subject) for line in discrepancies(damaged)), damage.__name__


@pytest.mark.timeout(400)
def test_an_arena_loses_nothing(tmp_path):
    log = tmp_path / "server.log"
    arena = Arena(seed=1, log=log, players=8)
    assert asyncio.run(arena.run(kills=1)) == []
    assert arena.evidence.counts["arena games"] >= 4
    assert "Traceback" not in log.read_text(encoding="utf-8")
