"""A tournament in words, for screens, commands and exports."""

import time
from collections.abc import Sequence

from protocol.tournaments import Pairing, Tournament

_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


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


def is_over(status: str) -> bool:
    return status in ("finished", "cancelled")


def round_name(event: Tournament, number: int) -> str:
    to_go = event.rounds - number
    if event.terms.format == "knockout" and to_go < len(_LAST_ROUNDS):
        return _LAST_ROUNDS[to_go]
    return f"Round {number}"


def stage(event: Tournament) -> str:
    if event.status == "open":
        return f"{counted(event.rounds, 'round')} for {len(event.standings)} so far"
    if is_over(event.status):
        return f"{counted(event.round, 'round')}, {date(event.created_at)}"
    return f"Round {event.round} of {event.rounds}"


def result(pairing: Pairing) -> str:
    if pairing.points:
        return " – ".join(map(figure, pairing.points))
    return "v" if len(pairing.entrants) > 1 else ""


def remark(pairing: Pairing) -> str:
    """The games as the first player had them: W, D or L."""
    remarks = [
        "".join("LDW"[round(2 * score)] for score in pairing.games),
        "" if pairing.room is None else "playing",
        "corrected" if pairing.corrected else "forfeit" if pairing.forfeit else "",
    ]
    return ", ".join(filter(None, remarks))
