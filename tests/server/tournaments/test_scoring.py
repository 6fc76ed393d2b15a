import pytest

from protocol.errors import Refusal
from protocol.tournaments import Terms
from server.tournaments import changes, match
from server.tournaments.formats import format_of
from server.tournaments.standings import points_by_place
from tests.support.tournaments import (
    corrected,
    crosstable,
    decided,
    next_round,
    on_paper,
    standings,
)


def table(event):
    return {
        line.entrant: (line.rank, line.points, *line.tie_breaks.values())
        for line in standings(event)
    }


def test_tie_breaks_when_every_game_is_played():
    event = crosstable("swiss", 6, "0-3:1 1-4:1 2-5:.5", "0-1:.5 2-3:1 4-5:1", "0-2:0 1-5:1 3-4:0")
    assert table(event) == {
        1: (1, 2.5, 3.5, 3.25, 0),
        2: (2, 2.5, 2.0, 1.75, 0),
        4: (3, 2.0, 3.0, 0.5, 0),
        0: (4, 1.5, 5.0, 1.25, 0),
        5: (5, 0.5, 5.0, 1.25, 0),
        3: (6, 0.0, 4.5, 0.0, 0),
    }


def test_unplayed_rounds():
    rows = table(crosstable("swiss", 4, "0-3:1 1-2:1", "0-1:1 2", "0-2:1f 1"))
    # 3 left on 0, and counts as 1. The forfeit is capped at 2's score of 1, and one 1 is cut.
    assert rows[0] == (1, 3, 1 + 2, 1 + 2 + 1, 0)
    # The bye is capped at half the rounds.
    assert rows[1] == (2, 2, 3 + 1.5, 1 + 1.5, 0)
    # 2's own forfeit is the round that is cut.
    assert rows[2] == (3, 1, 2 + 1, 1, 0)


def test_a_missed_round_is_cut_before_a_weaker_opponent():
    event = crosstable("swiss", 4, "0-3:1 1-2:1", "0-1:1 2-3:1", "1-3:1 2")
    assert table(event)[0][2] == 0 + 2


def test_direct_encounter_parts_those_whom_nothing_else_does():
    event = crosstable("round-robin", 4, "0-3:1 1-2:1", "0-1:0 2-3:1", "0-2:1 1-3:0")
    assert [line.entrant for line in standings(event)][:2] == [1, 0]
    level = crosstable("swiss", 6, "0-1:0 2-3:1 4-5:1", "0-2:1 1-4:0 3-5:1")
    tied = [line for line in standings(level) if line.entrant in (0, 1)]
    assert [line.entrant for line in tied] == [1, 0]


def test_a_round_robins_forfeit_counts_as_played():
    rounds = "0-3:{} 1-2:1", "3-2:1 0-1:0", "1-3:0 2-0:0"
    for result in ("1", "0"):
        played, forfeit = ((rounds[0].format(r), *rounds[1:]) for r in (result, result + "f"))
        assert table(crosstable("round-robin", 4, *forfeit)) == table(
            crosstable("round-robin", 4, *played)
        )


def test_a_round_robins_bye_counts_against_whoever_withdrew_but_a_spare_place_does_not():
    event = decided(next_round(changes.withdrawn(on_paper("round-robin", 4), 3)))
    # Both have 1, and both met someone on 0.
    assert table(event)[0] == table(event)[1] == (1, 1, 0, 0, 0)
    assert table(decided(next_round(on_paper("round-robin", 3))))[0][1:] == (1, 0, 0, 0)


def test_equals_share_a_rank():
    assert [row[0] for row in table(crosstable("swiss", 4, "0-2:1 1-3:1")).values()] == [1, 1, 3, 3]


def test_a_race_pays_by_place():
    assert points_by_place([1, 2, 2, 4]) == (4, 2.5, 2.5, 1)


def play(event, *seat_0_scores):
    pairing, fixtures = next_round(event).undecided[0], []
    for score in seat_0_scores:
        assert not pairing.points
        fixtures.append(match.next_fixture(event, pairing))
        pairing = changes.after_game(event, pairing, score)
    return pairing, fixtures


@pytest.mark.parametrize(
    ("scores", "points"), [((1, 1), (0.5, 0.5)), ((1, 0), (1, 0)), ((0.5, 1), (0.25, 0.75))]
)
def test_two_games_with_sides_swapped_are_worth_one_point(scores, points):
    pairing, fixtures = play(on_paper("swiss", 2), *scores)
    assert pairing.points == points
    assert [fixture.entrants for fixture in fixtures] == [(0, 1), (1, 0)]


@pytest.mark.parametrize("games", [1, 2])
@pytest.mark.parametrize(("decider", "advancing_seat"), [(1, 0), (0.5, 1), (0, 1)])
def test_a_tied_knockout_plays_shorter_pairs_and_then_a_decider(games, decider, advancing_seat):
    pairing, fixtures = play(on_paper("knockout", 2, games=games), *[0.5] * (games + 4), decider)
    seconds = [tuple(ms // 1000 for ms in fixture.base_ms) for fixture in fixtures]
    assert seconds == [(180, 180)] * games + [(90, 90)] * 2 + [(60, 60)] * 2 + [(60, 90)]
    assert pairing.entrants[pairing.points.index(1)] == fixtures[-1].entrants[advancing_seat]


def test_a_tie_break_pair_is_played_out():
    assert play(on_paper("knockout", 2), 1, 1, 0, 0.5)[0].points == (0, 1)


@pytest.mark.parametrize(
    ("format", "missing", "points"),
    [("swiss", [0], (0.5, 0.5)), ("swiss", [0, 1], (0.5, 0)), ("knockout", [0], (0, 1))],
)
def test_leaving_after_winning_the_first_game(format, missing, points):
    event = on_paper(format, 2)
    assert changes.forfeited(event, play(event, 1)[0], missing).points == points


@pytest.mark.parametrize(
    ("format", "ruling", "cause"),
    [
        ("swiss", (1, 0, 1, 1), "one point in all"),
        ("swiss", (1, 0, 2, None), "one point in all"),
        ("swiss", (1, 0, 0.3, None), "quarters"),
        ("swiss", (3, 0, 1, None), "not been played"),
        ("swiss", (1, 9, 1, None), "not paired"),
        ("knockout", (2, 0, 0.5, None), "goes through"),
    ],
)
def test_corrections_that_make_no_sense(format, ruling, cause):
    event = next_round(decided(next_round(on_paper(format, 4))))
    with pytest.raises(Refusal, match=cause):
        corrected(event, *ruling)


def test_a_plan_suggests_rounds_and_a_round_robin_for_a_small_field():
    swiss = format_of(Terms(game="cube", format="swiss", break_seconds=15))
    assert [swiss.rounds_for(n) for n in (2, 3, 4, 8, 20, 64)] == [1, 3, 3, 4, 6, 7]
    assert "round robin" in swiss.advice(5)
    assert "meet twice" in format_of(Terms(game="cube", format="swiss", rounds=9)).advice(8)
    assert swiss.seconds_for(4) == 8 * 2 * (180 + 15 * 2) + 7 * 15
