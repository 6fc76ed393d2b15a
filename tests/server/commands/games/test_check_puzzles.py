import json

import typer
from typer.testing import CliRunner

from server.commands.games.sudoku import check_puzzles
from tests.support.sudoku_puzzles import EASY, is_solution


def run(*arguments, **environment):
    app = typer.Typer()
    app.command()(check_puzzles)
    return CliRunner().invoke(app, [str(argument) for argument in arguments], env=environment)


def saved(folder, *lines):
    path = folder / "puzzles.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def test_with_no_file_it_checks_the_classic_forty():
    result = run()
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.endswith(
        "40 of 40 can be played: 10 very-easy, 10 easy, 10 medium, 10 hard.\n"
    )


def test_the_whole_list_is_printed_before_it_fails(tmp_path):
    result = run(saved(tmp_path, "Title", "55" + "." * 79, "." * 81, EASY), "--json")
    clash, multiple, good = json.loads(result.stdout)
    assert (clash["line"], clash["verdict"], multiple["verdict"]) == (2, "clash", "multiple")
    assert is_solution(good.pop("solution"), EASY)
    assert good == {
        "puzzle": EASY,
        "verdict": "ok",
        "rating": 1.2,
        "level": "easy",
        "line": 4,
        "reason": None,
    }
    assert result.exit_code == 1
    assert "line 2: row 1 has more than one 5" in result.stderr


def test_what_is_no_puzzle_is_reported_beside_the_json(tmp_path):
    result = run(saved(tmp_path, EASY, EASY[:80]), "--json")
    assert [row["puzzle"] for row in json.loads(result.stdout)] == [EASY]
    assert result.exit_code == 1
    assert "line 2: it has 80 cells" in result.stderr


def test_a_terminal_gets_a_progress_bar_on_standard_error(tmp_path):
    result = run(saved(tmp_path, EASY), "--json", TTY_COMPATIBLE="1", TERM="xterm")
    assert "Checking" in result.stderr
    assert len(json.loads(result.stdout)) == 1


def test_the_encoding_can_be_overruled(tmp_path):
    path = saved(tmp_path, "Café", EASY)
    assert run(path, "--encoding", "utf-8").exit_code == 0
    assert "not in ascii" in run(path, "--encoding", "ascii").stderr


def test_a_missing_file_gets_one_line(tmp_path):
    result = run(tmp_path / "absent.txt")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "absent.txt" in result.stderr
