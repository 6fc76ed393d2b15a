"""`parlour-server check-puzzles`."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from protocol.errors import Refusal
from server.commands.exits import fail

if TYPE_CHECKING:
    from server.games.sudoku.puzzles.files import Check


def check_puzzles(
    file: Annotated[
        Path | None, typer.Argument(help="A puzzle file. Without one, the classic forty.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    encoding: Annotated[
        str | None, typer.Option(help="The file's encoding, if the guess is wrong.")
    ] = None,
) -> None:
    """Show what sudoku would make of a puzzle file."""
    from rich.console import Console
    from rich.progress import track

    from server.files.decoding import read_limited
    from server.games.sudoku.puzzles.classic import classic_file
    from server.games.sudoku.puzzles.files import check_entry, read_puzzle_file

    try:
        entries = read_puzzle_file(read_limited(file) if file else classic_file(), encoding)
    except Refusal as refusal:
        fail(refusal.message)
    console = Console(stderr=True)
    progress = track(
        entries, "Checking", console=console, transient=True, disable=not console.is_terminal
    )
    report = [(entry.line, check_entry(entry)) for entry in progress]
    print(_json(report) if as_json else _table(report), flush=True)
    faults = [(line, check) for line, check in report if check.reason]
    for line, check in faults:
        if as_json and not check.grid:
            print(f"line {line}: {check.reason}", file=sys.stderr)
    if faults:
        line, check = faults[0]
        fail(
            f"{len(faults)} of {len(report)} can't be played. "
            f"{'It' if len(faults) == 1 else 'The first'} is at line {line}: {check.reason}."
        )


def _json(report: "list[tuple[int, Check]]") -> str:
    rows = [
        {
            "puzzle": check.grid,
            "verdict": check.verdict,
            "solution": check.solution,
            "rating": check.rating,
            "level": check.level,
            "line": line,
            "reason": check.reason,
        }
        for line, check in report
        if check.grid
    ]
    return "[\n" + ",\n".join(map(json.dumps, rows)) + "\n]"


def _table(report: "list[tuple[int, Check]]") -> str:
    from server.games.sudoku.logic.grader import LEVELS

    width = len(str(report[-1][0]))
    lines = []
    for line, check in report:
        grade = f"{check.rating}  {check.level}" if check.playable else "already solved"
        lines.append(f"line {line:>{width}}  {check.verdict:<11}  {check.reason or grade}")
    levels = Counter(check.level for _, check in report if check.playable)
    tally = ", ".join(f"{levels[level]} {level}" for level in LEVELS)
    return "\n".join([*lines, "", f"{levels.total()} of {len(report)} can be played: {tally}."])
