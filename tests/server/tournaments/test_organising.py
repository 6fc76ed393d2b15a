"""What a manager decides: on paper, and then once over the wire."""

from dataclasses import replace

import pytest

from protocol.errors import Refusal
from protocol.tournaments import Terms
from server.tournaments import changes, decisions
from server.tournaments.formats import format_of
from server.tournaments.referee import game_key
from server.tournaments.state import State
from store.groups import Directory, Group
from tests.support.tournaments import (
    Evening,
    corrected,
    decided,
    next_round,
    on_paper,
    put_in_group,
    standings,
)


def not_started(format, size, **terms):
    terms = Terms(game="any", format=format, **terms).model_dump()
    return changes.entered(State(1, "Paper", terms, "open", 0, 0, 0), range(1, size + 1))


def drafted(event):
    return changes.drafted(event, format_of(event.rules).next_boards(event))


def boards(pairings):
    return [pairing.entrants for pairing in pairings]


def played_out(event):
    """The lower id wins every pairing."""
    while event.undecided or event.round < event.rounds:
        event = decided(event, lambda pairing: float(pairing.entrants[0] < pairing.entrants[1]))
        event = format_of(event.rules).with_replays(event)
        if not event.undecided and event.round < event.rounds:
            event = next_round(event)
    return event


def test_seeds_that_are_set_come_before_ratings():
    event = decisions.with_seeds(not_started("swiss", 4), [3, 2])
    event = changes.started(event, {1: 1400, 2: 1600, 3: 1500, 4: 1000})
    assert [entrant.id for entrant in event.field] == [3, 2, 1, 0]
    with pytest.raises(Refusal, match="seeds are fixed"):
        decisions.with_seeds(event, [0])


def test_a_swap_and_a_chosen_bye_outlast_a_new_draw():
    event = decisions.swapped(drafted(on_paper("swiss", 7)), 3, 1)
    event = decisions.with_bye(event, 2)
    assert boards(event.draft) == [(0, 1), (4, 3), (6, 5), (2,)]
    again = drafted(changes.entered(event, [8, 9]))
    assert set(boards(event.draft)) < set(boards(again.draft))
    assert changes.begun(again).fixed == ()


@pytest.mark.parametrize("format", ["knockout", "round-robin"])
def test_a_fixed_schedule_can_be_changed_only_before_it_begins(format):
    event = drafted(decisions.with_bye(drafted(on_paper(format, 3)), 2))
    assert (2,) in boards(event.draft)
    with pytest.raises(Refusal, match="follows its draw"):
        decisions.swapped(later := drafted(decided(changes.begun(event))), *boards(later.draft)[0])


def test_a_half_point_bye_is_half_a_point_and_no_game():
    event = decided(next_round(decisions.with_half_bye(on_paper("swiss", 5), 0, True)))
    assert [(p.entrants, p.points) for p in event.pairings if 0 in p.entrants] == [((0,), (0.5,))]
    assert len(event.pairings) == 3
    assert any(0 in board and len(board) == 2 for board in boards(drafted(event).draft))


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_those_kept_apart_do_not_meet(format):
    event = decisions.kept_apart(not_started(format, 8), None, [0, 4, 7, 3])
    event = next_round(changes.started(event, {}))
    assert not any(event.are_apart(*board) for board in boards(event.pairings))
    assert len(event.pairings) == 4


def test_a_group_stays_apart_when_it_is_renamed():
    def only(name):
        return Directory(by_key={name: Group(1, name, None, None, {}, {}, frozenset({1, 5}))})

    event = changes.with_groups(decisions.kept_apart(not_started("swiss", 8), "7b", []), only("7b"))
    assert changes.with_groups(event, only("8b")).are_apart(0, 4)


def test_third_place_is_played_for_and_prizes_pass_down():
    event = played_out(next_round(on_paper("knockout", 4, third_place=True)))
    assert boards(event.pairings_of(2)) == [(0, 1), (3, 2)]
    assert [(line.rank, line.entrant) for line in standings(event)] == [
        (1, 0), (2, 1), (3, 2), (4, 3),
    ]  # fmt: skip
    lines = standings(decisions.with_prizes(event, [0], False))
    assert [(line.rank, line.place) for line in lines] == [(1, None), (2, 1), (3, 2), (4, 3)]


def test_a_corrected_knockout_replays_only_what_depended_on_it():
    done = played_out(next_round(on_paper("knockout", 8, third_place=True)))
    event = corrected(replace(done, status="finished"), 1, 7, 1, None)
    assert (event.status, boards(event.undecided)) == ("playing", [(7, 3)])
    assert game_key(event, event.undecided[0]) != game_key(done, done.pairings_of(2)[0], 1)
    assert event.pairings_of(2)[1] == done.pairings_of(2)[1]
    assert event.pairings_of(3) == []
    event = played_out(event)
    assert boards(event.pairings_of(3)) == [(3, 1), (7, 2)]
    assert [line.entrant for line in standings(event)][:4] == [1, 3, 2, 7]


@pytest.mark.parametrize(
    ("format", "points"), [("swiss", [(0.25, 0.75), (0.5, 0.5)]), ("knockout", [(0, 1), (1, 0)])]
)
def test_calling_time_draws_what_is_unfinished(format, points):
    event = next_round(on_paper(format, 4))
    event = event.with_pairings([changes.after_game(event, event.undecided[0], 0)])
    assert [p.points for p in decisions.with_time_called(event, []).pairings] == points


def test_after_the_start_only_rounds_and_limits_change():
    event = next_round(decided(next_round(on_paper("swiss", 8))))

    def edited(**changed):
        return decisions.with_terms(event, event.rules.model_copy(update=changed))

    assert (edited(rounds=2).rounds, edited(clock_seconds=60).rounds) == (2, event.rounds)
    for changed in ({"rounds": 1}, {"format": "knockout"}, {"games": 1}):
        with pytest.raises(Refusal):
            edited(**changed)


async def test_an_organiser_runs_a_knockout_through_a_restart(server):
    evening = await Evening.create(server, ["ada", "bo", "cy", "di", "eve"], "sudoku")
    terms = {"game": "cube", "format": "knockout", "games": 1, "third_place": True}
    terms |= {"break_seconds": 0, "clock_seconds": 3600}
    assert (await evening.order("edit_tournament", name="Cup", terms=terms))["name"] == "Cup"
    await put_in_group(server, "7B", *(evening.players[n].welcome["number"] for n in ("ada", "di")))
    assert (await evening.order("keep_apart", group="7b"))["apart"] == ["7B"]
    await evening.disconnect("eve")
    shown = await evening.order("start_without_absent")
    assert [p["entrants"] for p in shown["pairings"]] == [[0, 2], [1, 3]]
    first = (await evening.game_of("cy"))["room"]
    await evening.resign("cy")
    await evening.resign("di")
    shown = await evening.until(lambda shown: (shown["third_place"] or {}).get("room"))
    assert [pairing["round"] for pairing in shown["pairings"]] == [1, 1, 2]
    games = await evening.players["bo"].ask(
        "list_pairing_games", tournament=evening.id, round=1, board=1
    )
    assert games["rooms"] == [first]

    await evening.order("correct_result", round=1, entrant=2, points=1)
    await evening.restart()
    final = await evening.game_of("cy")
    assert [player["name"] for player in final["players"]] == ["cy", "bo"]
    await evening.resign("bo")
    await evening.game_of("ada")
    await evening.order("call_time")
    await evening.until(lambda shown: shown["status"] == "finished")
    assert await evening.column("place") == {"cy": 1, "bo": 2, "ada": 3, "di": 4}


async def test_a_held_round_waits_and_the_absent_need_not_be_waited_for(server):
    evening = await Evening.create(server, ["ada", "bo", "cy", "di"], games=1)
    await evening.disconnect("di")
    await evening.order("swap_entrants", entrant=2, other=3)
    shown = await evening.until(lambda shown: "manager to start round 1" in shown["waiting"])
    assert [pairing["entrants"] for pairing in shown["pairings"]] == [[0, 3], [2, 1]]
    await evening.order("start_tournament")
    missing = (await evening.until(lambda shown: shown["missing"]))["missing"]
    assert [(each["entrant"], each["what"]) for each in missing] == [(3, "connect")]
    await evening.order("start_without_absent")
    await evening.until(lambda shown: shown["pairings"][0]["points"] == [1, 0])
