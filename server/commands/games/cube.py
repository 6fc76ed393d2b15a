"""`parlour-server engine` and `cube-puzzles`."""

import codecs
import io
import secrets
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

import typer

from protocol.cells import CELL_NAMES
from protocol.errors import Refusal
from server.commands.exits import fail


def engine(
    level: Annotated[str, typer.Option(help="novice, casual, strong, expert or perfect.")],
    seed: Annotated[int | None, typer.Option(help="Makes the moves repeatable.")] = None,
) -> None:
    """Print the computer's move for each cube position on standard input.

    A position is a line of 64 characters: O, X and '.'.

    The perfect level always wins as O. As X, or outside its book, it is expert with more time.
    """
    from server.games.cube.engine.levels import check_level, choose_move

    try:
        check_level(level)
    except Refusal as refusal:
        fail(refusal.message)
    for number, line in enumerate(_input_lines(), 1):
        position = line.strip().upper()
        if not position:
            continue
        try:
            cell = choose_move(position, level, secrets.randbits(64) if seed is None else seed)
        except Refusal as refusal:
            fail(f"line {number}: {refusal.message}")
        print(CELL_NAMES[cell], flush=True)


def cube_puzzles(
    count: Annotated[int, typer.Option(min=0, help="How many to print.")],
    seed: Annotated[int | None, typer.Option(help="Makes the puzzles repeatable.")] = None,
) -> None:
    """Print different cube puzzles, a line each.

    A line has the position, and the length of its shortest forced win. A fork is 2.
    """
    from server.games.cube.puzzles.generator import puzzles

    for puzzle in islice(puzzles(secrets.randbits(64) if seed is None else seed), count):
        print(puzzle.position, puzzle.length, flush=True)


def _input_lines() -> Iterator[str]:
    stream: Any = sys.stdin.buffer
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    # Windows PowerShell writes its files as UTF-16.
    wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig", errors="replace")
