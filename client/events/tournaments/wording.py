"""A tournament in words, for screens, commands and exports."""

import time
from collections.abc import Sequence

from protocol.tournaments import Pairing, Terms, Tournament

_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")
_GAME_RESULTS = {1.0: "1–0", 0.5: "draw", 0.0: "0–1"}


def figure(value: float) -> str:
    return f"{round(value, 2):g}"


def figures(values: Sequence[float]) -> list[str]:
    """With as many decimals as any of them needs, so that a column lines up."""
    decimals = max((len(figure(value).partition(".")[2]) for value in values), default=0)
    return [f"{value:.{decimals}f}" for value in values]


def counted(count: float, noun: str) -> str:
    return f"{figure(count)} {noun}{'' if count == 1 else 's'}"


def date(unix_time: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(unix_time))


def should_end(seconds: int) -> str:
    """As "by 20:45, in 1 h 5 min"."""
    hours, minutes = divmod(-(-seconds // 60), 60)
    length = f"{hours} h {minutes} min" if hours else f"{minutes} min"
    return f"by {time.strftime('%H:%M', time.localtime(time.time() + seconds))}, in {length}"


def size(terms: Terms, players: int, rounds: int) -> str:
    field = counted(players, "player")
    return field if terms.format == "arena" else f"{field} and {counted(rounds, 'round')}"


def is_over(status: str) -> bool:
    return status in ("finished", "cancelled")


def round_name(event: Tournament, number: int) -> str:
    to_go = event.rounds - number
    if event.terms.format == "knockout" and to_go < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[to_go]
    return "Games" if event.terms.format == "arena" else f"Round {number}"


def stage(event: Tournament) -> str:
    if event.terms.format == "arena":
        players = counted(len(event.standings), "player")
        return f"{players}, {date(event.created_at)}" if is_over(event.status) else players
    if event.status == "open":
        return f"{counted(event.rounds, 'round')} for {len(event.standings)} so far"
    if is_over(event.status):
        return f"{counted(event.round, 'round')}, {date(event.created_at)}"
    return f"Round {max(event.round, 1)} of {event.rounds}"


def result(pairing: Pairing) -> str:
    if pairing.points:
        return " – ".join(map(figure, pairing.points))
    return "v" if len(pairing.entrants) > 1 else ""


def remark(event: Tournament, pairing: Pairing) -> str:
    """With each game's result, unless the pairing's own says the same."""
    several = len(pairing.games) > 1 or not pairing.points
    remarks = [
        "for third place" if pairing == event.third_place else "",
        *(_GAME_RESULTS[score] for score in pairing.games if several),
        "" if pairing.room is None else "playing",
        "did not count" if is_over(event.status) and not pairing.points else "",
        "corrected" if pairing.corrected else "forfeit" if pairing.forfeit else "",
    ]
    return ", ".join(filter(None, remarks))
