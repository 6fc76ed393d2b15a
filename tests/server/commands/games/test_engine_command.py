import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from protocol.cells import CELL_NAMES
from server.commands.games.cube import cube_puzzles, engine
from server.games.cube.engine.levels import choose_move
from tests.support.cube_games import START, position_with, puzzle_at

THREE = position_with("Aa1 Bb2 Cc3", "Ab1 Bb1")


def run(text, *arguments):
    app = typer.Typer()
    app.command()(engine)
    return CliRunner().invoke(app, arguments, input=text)


def test_each_move_arrives_before_the_next_position_is_sent():
    command = [sys.executable, "-c", "from server.cli import main; main()", "engine"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--level", "casual", "--seed", "0"], **pipes) as process:
        for position in (THREE, START):
            print(position, file=process.stdin, flush=True)
            expected = CELL_NAMES[choose_move(position, "casual", 0)]
            assert process.stdout.readline() == expected + "\n"
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encoding_line_ends_case_and_blank_lines_do_not_matter(encoding, end):
    result = run(f"{THREE} {end}{end}{THREE.lower()}".encode(encoding), "--level", "strong")
    assert (result.exit_code, result.stdout) == (0, "Dd4\nDd4\n")


def test_a_bad_line_is_named_after_the_good_ones_are_answered():
    result = run(f"{THREE}\nOX\n{THREE}\n", "--level", "casual")
    assert (result.exit_code, result.stdout) == (1, "Dd4\n")
    assert "line 2: A position has 64 characters, not 2." in result.stderr


def test_an_unknown_level_fails_without_input():
    result = run("", "--level", "master")
    assert result.exit_code == 1
    assert "novice, casual, strong, expert, perfect" in result.stderr


def test_puzzles_are_printed_with_their_lengths():
    app = typer.Typer()
    app.command()(cube_puzzles)
    first, again = (CliRunner().invoke(app, ["--count", "4", "--seed", "7"]) for _ in range(2))
    lengths = dict(line.split() for line in first.stdout.splitlines())
    assert len(lengths) == 4 and first.stdout == again.stdout
    assert all(puzzle_at(position).length == int(lengths[position]) for position in lengths)
