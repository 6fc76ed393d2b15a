"""Forced wins and defences, against the corpus and against a search with no shortcuts."""

import csv
from random import Random

import pytest

from protocol.cells import CELL_NAMES, LINES
from server.games.cube.book.verifier import check_sequence
from server.games.cube.engine.board import members, parse, passed, position_of
from server.games.cube.engine.budget import Budget
from server.games.cube.engine.defence import safe_moves
from server.games.cube.engine.forcing import best_chain, likeliest_chain, shortest_chain
from server.games.cube.engine.levels import choose_move
from server.games.cube.engine.symmetry import SYMMETRIES, images, transformed
from tests.support.cube_games import START, after, position_with, to_move


def lines_with(position, mark, count):
    for line in LINES:
        marks = [position[cell] for cell in line]
        if marks.count(mark) == count and marks.count(".") == 4 - count:
            yield [cell for cell in line if position[cell] == "."]


def plain_win(position, moves_left):
    """Whether the mover wins by threats in so many moves, straight from the definition."""
    me = to_move(position)
    if any(lines_with(position, me, 3)):
        return True
    if moves_left == 1:
        return False
    must_block = {gap for (gap,) in lines_with(position, "X" if me == "O" else "O", 3)}
    return any(
        must_block <= {threat} and plain_win(after(position, threat, block), moves_left - 1)
        for pair in lines_with(position, me, 2)
        for threat, block in (pair, pair[::-1])
    )


def random_positions(count, stones):
    random = Random(stones)
    while count:
        position = after(START, *random.sample(range(64), stones))
        if not any(list(lines_with(position, mark, n)) for mark in "OX" for n in (3, 4)):
            count -= 1
            yield position


def length_of_win(position):
    return (len(best_chain(parse(position), Budget(0))) + 1) // 2


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("stones", [11, 14, 17, 21])
def test_shortest_wins_match_the_definition(stones):
    wins = 0
    for position in random_positions(25, stones):
        expected = next((n for n in (2, 3, 4) if plain_win(position, n)), 0)
        assert (len(shortest_chain(parse(position), Budget(0), longest=4)) + 1) // 2 == expected
        wins += bool(expected)
    assert 0 < wins < 25


@pytest.mark.parametrize("stones", [8, 12, 16])
def test_best_first_finds_the_same_wins_as_breadth_first(stones):
    wins = 0
    for position in random_positions(40, stones):
        chain = likeliest_chain(parse(position), Budget(0), limit=10**6)
        assert bool(chain) == bool(length_of_win(position))
        if chain:
            check_sequence(position, chain)
            wins += 1
    assert 0 < wins < 40


def test_best_first_takes_far_fewer_nodes_over_long_wins():
    best_first, breadth_first = Budget(0), Budget(0)
    for position in random_positions(100, 10):
        if length_of_win(position) > 5:
            likeliest_chain(parse(position), best_first, limit=10**6)
            shortest_chain(parse(position), breadth_first)
    assert -best_first.nodes * 2 < -breadth_first.nodes


def test_a_block_that_makes_three_breaks_the_chain():
    # Ad1 threatens Ac1, then Ad3 forks; but with Ac4 the block at Ac1 is a threat.
    noughts = "Aa1 Ab1 Ad2 Aa3 Ab3"
    assert length_of_win(position_with(noughts, "Aa2 Ab2 Ac2 Bc1 Db4")) == 3
    assert length_of_win(position_with(noughts, "Aa2 Ab2 Ac2 Bc1 Ac4")) != 3


@pytest.mark.parametrize("stones", [10, 13, 16])
def test_safe_moves_match_trying_every_cell(stones):
    threatened = 0
    for position in random_positions(25, stones):
        board = parse(position)
        if best_chain(passed(board), Budget(0)):
            threatened += 1
            empty = [cell for cell in range(64) if position[cell] == "."]
            expected = {cell for cell in empty if not length_of_win(after(position, cell))}
            assert set(safe_moves(board, Budget(10**6))) == expected
    assert threatened


def test_a_lost_expert_makes_the_win_as_long_as_it_can():
    lost = 0
    for position in random_positions(120, 15):
        board = parse(position)
        if not length_of_win(position) and not any(True for _ in safe_moves(board, Budget(10**6))):
            lost += 1
            empty = [cell for cell in range(64) if position[cell] == "."]
            lengths = {cell: length_of_win(after(position, cell)) for cell in empty}
            assert lengths[choose_move(position, "expert", lost)] == max(lengths.values())
    assert lost


def test_the_search_costs_the_same_in_every_mirror_image():
    for position in random_positions(10, 14):
        outcomes = set()
        for symmetry in SYMMETRIES[::17]:
            board, budget = transformed(parse(position), symmetry), Budget(0)
            outcomes.add((len(best_chain(board, budget)), budget.nodes, min(images(board))))
        assert len(outcomes) == 1


def test_all_192_symmetries_keep_the_lines():
    assert len(set(SYMMETRIES)) == 192
    for symmetry in SYMMETRIES:
        assert {tuple(sorted(symmetry[cell] for cell in line)) for line in LINES} == set(LINES)


def test_a_board_gives_back_its_position():
    for position in [*random_positions(3, 9), *random_positions(3, 20)]:
        assert position_of(parse(position)) == position
    assert list(members(0b100101)) == [0, 2, 5]


def test_expert_begins_every_corpus_attack(corpus):
    for row in rows(corpus / "cube" / "attack.tsv"):
        move = CELL_NAMES[choose_move(row["position"], "expert", 0)]
        assert move in row["winning_first_moves"].split()
        assert length_of_win(row["position"]) == int(row["shortest_own_moves"])


def test_every_corpus_defence_is_found(corpus):
    for number, row in enumerate(rows(corpus / "cube" / "defence.tsv")):
        safe = {CELL_NAMES[cell] for cell in safe_moves(parse(row["position"]), Budget(10**6))}
        assert safe == set(row["safe_moves"].split())
        if number % 25 == 0:
            assert CELL_NAMES[choose_move(row["position"], "expert", 0)] in safe
