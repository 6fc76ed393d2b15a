"""The games of one pairing: their sides and clocks."""

from typing import NamedTuple

from server.tournaments.state import State
from store.tournaments import Pairing

# A tied knockout pairing plays a pair of games on each of these fractions of the clock.
_TIE_BREAK_SHARES = (2, 3)
TIE_BREAK_GAMES = 2 * len(_TIE_BREAK_SHARES)
_SHORTEST_MS = 30_000
_DECIDER = "the decider (second mover wins a draw)"


class Fixture(NamedTuple):
    """One game. `entrants` and `base_ms` are by seat."""

    entrants: tuple[int, int]
    base_ms: tuple[int, int]
    increment_ms: int
    title: str


def next_fixture(state: State, pairing: Pairing) -> Fixture:
    rules, played = state.rules, len(pairing.games)
    one, other = pairing.entrants
    seats = (other, one) if played % 2 else (one, other)
    base_ms, increment_ms = 1000 * rules.clock_seconds, 1000 * rules.increment_seconds
    if played < rules.games:
        title = f"game {played + 1} of {rules.games}" if rules.games > 1 else "the game"
        return Fixture(seats, (base_ms, base_ms), increment_ms, title)
    extra = played - rules.games
    share = _TIE_BREAK_SHARES[min(extra // 2, len(_TIE_BREAK_SHARES) - 1)]
    short_ms = max(base_ms // share // 1000 * 1000, min(_SHORTEST_MS, base_ms * 2 // 3))
    if extra < TIE_BREAK_GAMES:
        return Fixture(seats, (short_ms, short_ms), increment_ms, f"tie-break {extra + 1}")
    return Fixture(seats, (short_ms, short_ms * 3 // 2), increment_ms, _DECIDER)
