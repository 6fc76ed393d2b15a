import csv
from itertools import islice

import pytest

from protocol.cells import CELL_NAMES
from protocol.errors import Refusal
from server.games.cube.book.verifier import check_sequence
from server.games.cube.engine.board import cells_to_block, parse
from server.games.cube.puzzles.generator import LENGTHS, generate, puzzles
from tests.support.cube_games import puzzle_at, to_move


@pytest.mark.parametrize("length", LENGTHS)
def test_a_puzzle_has_the_wanted_length_and_few_first_moves(length):
    for seed in range(3):
        puzzle = generate(seed, length)
        assert (puzzle.length, len(puzzle.solution)) == (length, 2 * length - 1)
        assert puzzle.solution[0] in puzzle.first_moves
        assert len(puzzle.first_moves) <= 3
        assert not cells_to_block(parse(puzzle.position))
        # The generator's short searches must give what the full ones do.
        assert puzzle_at(puzzle.position) == puzzle
        as_noughts = str.maketrans("OX", "OX" if to_move(puzzle.position) == "O" else "XO")
        check_sequence(puzzle.position.translate(as_noughts), puzzle.solution)


def test_a_seed_repeats_its_puzzles():
    assert generate("2026-01-31", 4) == generate("2026-01-31", 4) != generate("2026-02-01", 4)
    assert list(islice(puzzles(1), 3)) == list(islice(puzzles(1), 3)) != list(islice(puzzles(2), 3))


def test_the_stream_mixes_lengths_and_sides():
    made = list(islice(puzzles(0), 20))
    assert len({puzzle.length for puzzle in made}) > 5
    assert {to_move(puzzle.position) for puzzle in made} == {"O", "X"}


def test_the_stream_skips_a_repeat(monkeypatch):
    first, second = generate(0, 2), generate(1, 2)
    made = iter([first, first, second])
    monkeypatch.setattr("server.games.cube.puzzles.generator.generate", lambda *_: next(made))
    assert list(islice(puzzles(0), 2)) == [first, second]


@pytest.mark.parametrize("length", [LENGTHS[0] - 1, LENGTHS[-1] + 1])
def test_a_length_out_of_range_is_refused(length):
    with pytest.raises(Refusal, match=f"not {length}"):
        generate(0, length)


def test_lengths_and_first_moves_match_the_corpus(corpus):
    with (corpus / "cube" / "attack.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            puzzle = puzzle_at(row["position"])
            assert puzzle.length == int(row["shortest_own_moves"])
            assert [CELL_NAMES[c] for c in puzzle.first_moves] == row["winning_first_moves"].split()
