from collections import Counter
from dataclasses import replace
from random import Random

from protocol.tournaments import Terms, Tournament
from server.tournaments import arena_referee
from server.tournaments.formats import arena
from store import tournaments
from store.tournaments import Pairing
from tests.support.tournaments import Evening, corrected, on_paper, standings
from tests.support.wire import eventually


def with_games(event, *games):
    """Each is the first mover, the second, and the first's result."""
    return replace(event, round=1).with_pairings(
        Pairing(1, board, (one, other), (result,), (result, 1 - result))
        for board, (one, other, result) in enumerate(games, len(event.pairings) + 1)
    )


def paired(event, free, computers=(), waited=(), apart=()):
    cards = arena.cards(event)
    positions = {line.entrant: place for place, line in enumerate(standings(event))}
    seekers = [arena.Seeker(e, positions[e], cards[e], e in computers, e in waited) for e in free]
    return arena.pair(seekers, lambda one, other: one in apart and other in apart)


def test_points_double_after_two_wins_running():
    results = [1, 1, 1, 0.5, 1, 1, 0, 1, 1]
    event = with_games(on_paper("arena", 2), *((0, 1, result) for result in results))
    leader = standings(event)[0]
    assert list(arena.cards(event)[0].earned.values()) == [2, 2, 4, 2, 2, 2, 0, 2, 2]
    assert (leader.points, leader.details["streak"]) == (18, True)
    assert standings(corrected(event, 1, 0, 0.5, None))[0].points == 17


def test_the_last_opponent_is_met_again_only_after_a_wait_with_nobody_else():
    event = with_games(on_paper("arena", 4), (0, 1, 0.5), (2, 3, 1))
    assert paired(event, [0, 1]) == []
    assert paired(event, [0, 1], waited=[0, 1]) == [(1, 0)]
    assert paired(event, [0, 1], waited=[0, 1], apart=[0, 1]) == []
    assert len(paired(event, [0, 1, 2])) == 1
    assert {0, 1} not in map(set, paired(event, [0, 1, 2, 3], waited=[0, 1, 2, 3]))


def test_computers_only_fill_in():
    event = on_paper("arena", 6)
    assert list(map(set, paired(event, [0, 1, 3, 4, 5], computers=[3, 4, 5]))) == [{0, 1}]
    assert list(map(set, paired(event, range(6), computers=[3, 4, 5]))) == [{0, 1}, {2, 3}]


def test_a_long_arena_pairs_neighbours_and_shares_out_first_moves():
    random, event, gaps = Random(1), on_paper("arena", 41), []
    waiting, idle = list(range(41)), Counter()
    for _ in range(30):
        positions = {line.entrant: place for place, line in enumerate(standings(event))}
        pairs, cards = paired(event, waiting), arena.cards(event)
        assert len(pairs) == 20
        assert not any(cards[one].last_opponent == other for one, other in pairs)
        gaps += [abs(positions[one] - positions[other]) for one, other in pairs]
        event = with_games(event, *((*pair, random.choice([0, 0.5, 1, 1])) for pair in pairs))
        playing = [each for pair in pairs for each in pair]
        left_out = [each for each in waiting if each not in playing]
        idle.update(left_out)
        waiting = left_out + random.sample(playing, len(playing))
    assert sum(gaps) / len(gaps) < 3
    assert max(abs(card.firsts) for card in arena.cards(event).values()) <= 2
    assert max(idle.values()) <= 4


def test_an_arenas_terms_travel_as_a_swiss():
    sent = Terms(game="cube", format="arena").model_dump()
    assert (sent["format"], Terms.model_validate(sent).format) == ("swiss", "arena")


async def test_an_arena_runs_for_its_time_through_a_restart(server, monkeypatch):
    monkeypatch.setattr(arena_referee, "REMATCH_SECONDS", 0)
    evening = await Evening.create(server, ["ada"], format="arena", no_show_seconds=9000)
    await evening.order("start_tournament")
    await evening.place("ada", lambda place: "Finding an opponent" in place["waiting"])
    await evening.join("bo")
    for _ in range(3):
        state = await evening.game_of("bo")
        await resign_after_a_move(evening, state)
    room = (await evening.game_of("ada"))["room"]
    await evening.skip(400)

    async def clock_is_stored():
        stored = await server.services.database.read(tournaments.load, evening.id)
        return stored.elapsed_ms >= 400_000

    await eventually(clock_is_stored)
    await evening.restart()
    assert (await evening.game_of("ada"))["room"] == room
    shown = Tournament.model_validate(await evening.until(lambda shown: shown["wait_ms"]))
    assert 100_000 < shown.wait_ms <= 200_000
    assert [(row.name, row.recent) for row in shown.standings] == [
        ("ada", [2, 2, 4]), ("bo", [0, 0, 0]),
    ]  # fmt: skip
    older = await evening.order("show_tournament", before=3, entrant=0)
    assert [sum(pairing["points"]) for pairing in older["pairings"]] == [2, 2]

    await evening.skip(201)
    await evening.until(lambda shown: shown["status"] == "finished")
    assert not (await evening.players["ada"].act(room, "resign"))["cancelled"]
    assert await evening.column("points") == {"ada": 8, "bo": 0}


async def resign_after_a_move(evening, state):
    ada, bo, room = evening.players["ada"], evening.players["bo"], state["room"]
    if state["seat"] == 1:
        await evening.game_of("ada")
        await ada.act(room, "place", cell="Dd4")
    await bo.act(room, "resign")
    await ada.state(room, lambda state: state["status"] == "finished")
