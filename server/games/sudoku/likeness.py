"""Recognising a puzzle that has been turned, shuffled, renumbered, added to or cut down.

Only givens are compared. An answer that drew on a solution would tell right digits from wrong.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations, product
from math import comb, factorial
from random import Random
from typing import NamedTuple

from server.games.sudoku.logic.geometry import BLANK

FEWEST_GIVENS = 17  # Of any puzzle.
# How often an unrelated grid may be taken for a given puzzle.
_TOLERATED_CHANCE = 1e-7
_FORMS = 2 * 1296 * 1296 * factorial(9)

Row = list[tuple[int, int]]
"""The column and digit of each given."""


def shuffled(random: Random) -> tuple[list[int], dict[str, str]]:
    """Another form of any puzzle: the old cell for each new one, and the new digits."""
    rows, columns = random.choice(_line_orders()), random.choice(_line_orders())
    row_step, column_step = random.choice([(9, 1), (1, 9)])
    cells = [row_step * row + column_step * column for row in rows for column in columns]
    return cells, dict(zip("123456789", random.sample("123456789", 9), strict=True))


def made_from(grid: str, givens: str, published: bool = False) -> bool:
    """Whether some form of `grid` has more of `givens` than chance gives, and contradicts none.

    Publishers cut many puzzles from forms of one solution, so another form of a `published`
    puzzle must also have three quarters of its givens.
    """
    if sum(a == b != BLANK for a, b in zip(grid, givens, strict=True)) >= FEWEST_GIVENS:
        return True
    wanted, count = _rows(givens), 81 - givens.count(BLANK)
    least = _more_than_chance(count, filled=1 - grid.count(BLANK) / 81)
    spare = count - max(least, count * 3 // 4 if published else 0)
    every_order = (1 << len(_line_orders())) - 1
    start = _Fit([every_order] * (spare + 1), [0] * 100)
    turned = "".join(grid[column::9] for column in range(9))
    return any(_search(wanted, _rows(form), (), start) for form in (grid, turned))


def _more_than_chance(givens: int, filled: float) -> int:
    """How many of a puzzle's givens must be found in a grid that has this share of cells filled."""
    for shared in range(max(FEWEST_GIVENS, int(givens * filled)), givens):
        in_one_form = (
            comb(givens, shared) * (filled / 9) ** shared * (1 - filled) ** (givens - shared)
        )
        # A quarter of all pairs of cells share a house, and differ in both grids without luck.
        if _FORMS * in_one_form * (9 / 8) ** (comb(shared, 2) / 4) < _TOLERATED_CHANCE:
            return shared
    return givens


class _Fit(NamedTuple):
    """How the rows so far fit. Each number is a set of column orders, with one bit for each.

    `missing[n]` has the orders that contradict no given and lack at most n.
    `renumbered[10 * a + b]` has those in which the digit a became b, with 0 for any digit.
    """

    missing: list[int]
    renumbered: list[int]


@cache
def _line_orders() -> list[tuple[int, ...]]:
    """The 1,296 orders of nine rows or columns that keep the boxes whole."""
    orders = list(permutations(range(3)))
    return [
        tuple(3 * band + line for band, lines in zip(bands, within, strict=True) for line in lines)
        for bands in orders
        for within in product(orders, repeat=3)
    ]


@cache
def _orders_that_move() -> list[list[int]]:
    """By one column and another, the orders that take the first to the second."""
    table = [[0] * 9 for _ in range(9)]
    for bit, order in enumerate(_line_orders()):
        for column, other in enumerate(order):
            table[column][other] |= 1 << bit
    return table


def _rows(grid: str) -> list[Row]:
    lines = (grid[start : start + 9] for start in range(0, 81, 9))
    return [[(at, int(mark)) for at, mark in enumerate(line) if mark != BLANK] for line in lines]


def _search(wanted: Sequence[Row], rows: Sequence[Row], taken: tuple[int, ...], fit: _Fit) -> bool:
    if not fit.missing[-1]:
        return False
    return len(taken) == 9 or any(
        _search(wanted, rows, (*taken, row), _with_row(fit, wanted[len(taken)], rows[row]))
        for row in _next_rows(taken)
    )


def _next_rows(taken: tuple[int, ...]) -> Iterator[int]:
    band = taken[-1] // 3 if len(taken) % 3 else None
    return (row for row in range(9) if row not in taken and band in (None, row // 3))


def _with_row(fit: _Fit, wanted: Row, row: Row) -> _Fit:
    missing, renumbered = fit.missing, fit.renumbered.copy()
    for column, digit in wanted:
        moves, present, contradicted = _orders_that_move()[column], 0, 0
        for other_column, other in row:
            if orders := moves[other_column] & missing[-1]:
                spoken_for = renumbered[10 * digit] | renumbered[other]
                contradicted |= orders & spoken_for & ~renumbered[10 * digit + other]
                present |= orders
                for pair in (10 * digit + other, 10 * digit, other):
                    renumbered[pair] |= orders
        sound = ~contradicted
        missing = [
            (same & present | fewer) & sound if same else 0
            for same, fewer in zip(missing, [0, *missing], strict=False)
        ]
    return _Fit(missing, renumbered)
