"""A tournament's terms: checking them, describing them, and how long they will take."""

from collections.abc import Sequence

from protocol.errors import Code, Refusal
from protocol.lobby import LevelInfo
from protocol.tournaments import MAX_ENTRANTS, Format, Plan, Terms

_FORMATS: dict[str | None, tuple[Format, ...]] = {
    "match": ("swiss", "round-robin", "knockout"),
    "race": ("race",),
}
_LARGEST_ROUND_ROBIN = 64
_SMALL_FIELD = 6
_RACE_ROUNDS = 3
# A round lasts as long as its slowest game: taken to use both clocks up, in so many moves each.
_MOVES_EACH = 15


def settled(
    terms: Terms,
    contest: str | None,
    levels: Sequence[LevelInfo],
    break_seconds: float,
    no_show_seconds: float,
) -> Terms:
    """With every default filled in but `rounds`, which may depend on who comes."""
    formats = _FORMATS.get(contest)
    if not formats:
        raise Refusal(Code.BAD_REQUEST, f"There are no tournaments in {terms.game}.")
    chosen = terms.format or formats[0]
    if chosen not in formats:
        offered = " or ".join(formats)
        raise Refusal(Code.BAD_REQUEST, f"A {terms.game} tournament is played as {offered}.")
    changes: dict[str, object] = {
        "format": chosen,
        "level": checked_level(terms.level, levels) if chosen == "race" else None,
        "rounds": terms.rounds if chosen in ("swiss", "race") else None,
    }
    defaults = {"break_seconds": break_seconds, "no_show_seconds": no_show_seconds}
    return terms.model_copy(update=defaults | terms.model_dump(exclude_none=True) | changes)


def checked_level(level: str | None, levels: Sequence[LevelInfo]) -> str:
    """With none given, the middle one."""
    offered = [info.level for info in levels if info.available]
    if not offered:
        raise Refusal(Code.UNAVAILABLE, "That game has nothing to deal just now.")
    if level is not None and level not in offered:
        raise Refusal(Code.BAD_REQUEST, f"The levels on offer are {', '.join(offered)}.")
    return level or offered[(len(offered) - 1) // 2]


def capacity(terms: Terms) -> int:
    return _LARGEST_ROUND_ROBIN if terms.format == "round-robin" else MAX_ENTRANTS


def rounds_for(terms: Terms, players: int) -> int:
    players = max(players, 2)
    halvings = (players - 1).bit_length()
    match terms.format:
        case "round-robin":
            return _all_play_all(players)
        case "knockout":
            return halvings
        case "race":
            return terms.rounds or _RACE_ROUNDS
    return terms.rounds or min(halvings + 1, _all_play_all(players))


def seconds_for(terms: Terms, rounds: int) -> int:
    """Without a knockout's tie-breaks, or any wait for a manager or a missing player."""
    pause = terms.break_seconds or 0
    if terms.format == "race":
        games, each = rounds, terms.limit_seconds
    else:
        games = rounds * terms.games
        each = 2 * (terms.clock_seconds + _MOVES_EACH * terms.increment_seconds)
    return round(max(games * (each + pause) - pause, 0))


def plan(terms: Terms, players: int) -> Plan:
    rounds = rounds_for(terms, players)
    seconds, advice = seconds_for(terms, rounds), _advice(terms, players, rounds)
    return Plan(terms=terms, players=players, rounds=rounds, seconds=seconds, advice=advice)


def summary(terms: Terms) -> str:
    """The game, the format and the clock, in a few words."""
    if terms.format == "race":
        level = (terms.level or "").replace("-", " ")
        return f"{terms.game.capitalize()} races, {level}, {_minutes(terms.limit_seconds, ' min')}"
    style = "Swiss" if terms.format == "swiss" else (terms.format or "").replace("-", " ")
    clock = f"{_minutes(terms.clock_seconds, '')}+{terms.increment_seconds}"
    return f"{terms.game.capitalize()}, {style}, {clock}"


def _minutes(seconds: int, unit: str) -> str:
    return f"{seconds}s" if seconds % 60 else f"{seconds // 60}{unit}"


def _all_play_all(players: int) -> int:
    return players - 1 + players % 2


def _advice(terms: Terms, players: int, rounds: int) -> str:
    if players > capacity(terms):
        return f"A round robin takes at most {capacity(terms)} players. Choose a Swiss."
    if terms.format == "knockout":
        return "Tied pairings play on, which takes longer."
    if terms.format != "swiss":
        return ""
    if rounds > _all_play_all(players):
        return f"In {rounds} rounds some of {players} players must meet twice. Try a round robin."
    if players <= _SMALL_FIELD:
        return f"For {players} players a round robin is fairer: everyone meets everyone."
    suggested = rounds_for(terms.model_copy(update={"rounds": None}), players)
    return "" if rounds == suggested else f"{suggested} rounds suit {players} players."
