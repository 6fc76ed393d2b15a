import json
import sys
from collections import Counter
from itertools import combinations
from random import Random

import networkx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from protocol.errors import Refusal
from server.tournaments import changes
from server.tournaments.formats import knockout, matching, round_robin, swiss
from tests.support.tournaments import decided, next_round, on_paper, standings

FIELDS, SEEDS = st.integers(2, 64), st.integers(0, 2**16)


def churned(event, random):
    """Some withdraw, some return, and now and then someone comes late."""
    for entrant in event.field:
        if entrant.status == "withdrawn" and random.random() < 0.3:
            event = changes.entered(event, [entrant.account])
        elif len(event.active) > 1 and random.random() < 0.08:
            event = changes.withdrawn(event, entrant.id)
    if random.random() < 0.4:
        try:
            event = changes.entered(event, [len(event.entrants) + 1])
        except Refusal:
            assert event.rules.format != "swiss"
    return event


def boards(event):
    return [pairing.entrants for pairing in event.pairings_of(event.round)]


def can_pair_everyone(players, allowed):
    graph = networkx.Graph(pair for pair in combinations(players, 2) if allowed(*pair))
    return 2 * len(networkx.max_weight_matching(graph, maxcardinality=True)) == len(players)


@settings(max_examples=40)
@given(FIELDS, st.integers(1, 9), SEEDS)
@example(2, 4, 0)
@example(3, 7, 1)
@example(5, 9, 2)
@example(64, 7, 3)
def test_a_swiss_keeps_its_rules_whoever_comes_and_goes(size, promised, seed):
    random, event = Random(seed), on_paper("swiss", size, rounds=promised)
    met, byes = set(), Counter()
    for _ in range(promised):
        event = next_round(churned(event, random))
        active = [entrant.id for entrant in event.active]
        assert sorted(each for board in boards(event) for each in board) == sorted(active)
        alone = [board[0] for board in boards(event) if len(board) == 1]
        fewest = min(byes[each] for each in active)
        assert [byes[each] for each in alone] == [fewest] * (len(active) % 2)

        def fresh(one, other, fewest=fewest, met=met):
            return byes[one] == fewest if other == "bye" else frozenset((one, other)) not in met

        pairs = {frozenset(board) for board in boards(event) if len(board) == 2}
        if pairs & met:
            assert not can_pair_everyone(active + ["bye"] * len(alone), fresh)
        met |= pairs
        byes.update(alone)
        event = decided(event, lambda _: random.choice([0, 0.25, 0.5, 0.75, 1]))
    assert event.round == promised
    assert sum(line.points for line in standings(event)) == len(event.pairings)


def every_matching(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_matching([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


@settings(max_examples=30)
@given(st.lists(st.integers(0, 12), min_size=8, max_size=8), SEEDS)
def test_scores_are_as_close_as_they_can_be_without_a_repeat(quarters, seed):
    random = Random(seed)
    earlier = random.sample(list(combinations(range(8), 2)), 3)
    met = [tuple(a + b - i for a, b in earlier if i in (a, b)) for i in range(8)]
    field = [swiss.Candidate(i, quarters[i] / 4, met[i], firsts=i % 3 - 1) for i in range(8)]

    def spread(pairs):
        return sum((quarters[a] - quarters[b]) ** 2 for a, b in pairs)

    fresh = [m for m in every_matching(list(range(8))) if not set(m) & set(earlier)]
    assert spread(swiss.pair(field)) == min(map(spread, fresh))


@pytest.mark.parametrize(("size", "promised"), [(5, 5), (6, 4), (6, 5), (7, 6), (8, 7), (10, 8)])
def test_a_small_swiss_does_not_pair_itself_into_a_corner(size, promised):
    for seed in range(8):
        random, event = Random(seed), on_paper("swiss", size, rounds=promised)
        for _ in range(promised):
            event = decided(next_round(event), lambda _, r=random: r.choice([0, 0.5, 1]))
        assert len({frozenset(p.entrants) for p in event.pairings}) == len(event.pairings)


def test_either_library_finds_a_cheapest_matching(monkeypatch):
    random = Random(1)
    costs = {edge: random.randrange(10**30) for edge in combinations(range(8), 2)}
    best = min(every_matching(list(range(8))), key=lambda pairs: sum(map(costs.get, pairs)))
    assert matching.cheapest_matching(8, costs) == best
    monkeypatch.setattr(matching, "find_spec", lambda name: None)
    monkeypatch.setitem(sys.modules, "rustworkx", None)
    assert matching.cheapest_matching(8, costs) == best
    assert matching.cheapest_matching(4, {(0, 1): 1, (0, 2): 1}) == []
    assert boards(next_round(on_paper("swiss", 5))) == [(0, 2), (3, 1), (4,)]


def test_the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye():
    assert boards(next_round(on_paper("swiss", 9))) == [(0, 4), (5, 1), (2, 6), (7, 3), (8,)]


def test_coming_late_is_no_way_to_a_bye():
    event = next_round(changes.entered(decided(next_round(on_paper("swiss", 6))), [7]))
    assert len(boards(event)[-1]) == 1
    assert boards(event)[-1] != (6,)


def test_single_games_share_out_the_first_move():
    random, event = Random(1), on_paper("swiss", 32, rounds=6, games=1)
    for _ in range(6):
        event = decided(next_round(event), lambda _: random.choice([0, 1]))
    assert set(Counter(p.entrants[0] for p in event.pairings).values()) <= {2, 3, 4}


@settings(max_examples=10)
@given(FIELDS)
@example(2)
@example(63)
def test_in_a_round_robin_everyone_meets_once(size):
    event = on_paper("round-robin", size)
    while event.round < event.rounds:
        event = decided(next_round(event))
    expected = [*combinations(range(size), 2), *((i,) for i in range(size) if size % 2)]
    assert sorted(tuple(sorted(p.entrants)) for p in event.pairings) == sorted(expected)


@settings(max_examples=15)
@given(FIELDS, st.sampled_from(["round-robin", "knockout"]), SEEDS)
def test_fixed_schedules_pair_nobody_who_has_left_and_nobody_twice(size, format, seed):
    random, event = Random(seed), on_paper(format, size)
    losers = set()
    for _ in range(min(event.rounds, 9)):
        event = next_round(churned(event, random))
        paired = [each for board in boards(event) for each in board]
        active = {entrant.id for entrant in event.active}
        assert len(paired) == len(set(paired))
        assert set(paired) == active if format == "round-robin" else set(paired) <= active - losers
        losers |= {pairing.entrants[1] for pairing in event.undecided}
        event = decided(event)
    pairs = [frozenset(p.entrants) for p in event.pairings if len(p.entrants) == 2]
    assert len(pairs) == len(set(pairs))


@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 33, 64])
def test_a_knockout_gives_its_byes_to_the_top_seeds_and_keeps_them_apart(size):
    event = next_round(on_paper("knockout", size))
    spare = 2**event.rounds - size
    assert sorted(b[0] for b in boards(event) if len(b) == 1) == list(range(spare))
    while True:
        event = decided(event, lambda pairing: float(pairing.entrants[0] < pairing.entrants[1]))
        if event.round == event.rounds:
            break
        event = next_round(event)
    assert boards(event) == [(0, 1)]
    assert [(line.rank, line.entrant) for line in standings(event)][:4] == [
        (1, 0), (2, 1), (3, 2), (3, 3),
    ][:size]  # fmt: skip


def test_a_late_entrant_takes_only_a_round_robins_spare_place():
    event = changes.entered(decided(next_round(on_paper("round-robin", 3))), [4])
    assert boards(next_round(event)) == [(3, 2), (0, 1)]
    with pytest.raises(Refusal, match="no free place"):
        changes.entered(event, [5])


def test_the_tables_are_the_published_ones(corpus):
    published = json.loads((corpus / "tournaments.json").read_text(encoding="utf-8"))
    for size in (4, 6, 8):
        ours = [round_robin.berger_round(size, number) for number in range(1, size)]
        written = [" ".join(f"{a}-{b}" for a, b in pairs) for pairs in ours]
        assert written == published["berger"][str(size)]
    for rounds in (2, 3, 4):
        assert knockout.bracket(rounds) == published["bracket_seeding"][str(2**rounds)]
