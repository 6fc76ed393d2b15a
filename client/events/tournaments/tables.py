"""A tournament's standings and rounds as rows of text."""

from collections.abc import Sequence
from typing import NamedTuple

from client.events.tournaments import wording
from protocol.tournaments import Pairing, Standing, Tournament

TIE_BREAKS = {
    "buchholz_cut_1": "Buchholz",
    "sonneborn_berger": "S-B",
    "direct_encounter": "Direct",
    "score": "Score",
}
TIE_BREAKS_EXPLAINED = (
    "Ties are broken by Buchholz Cut-1 (the opponents' points, less the lowest), then "
    "Sonneborn-Berger (each opponent's points times the points taken from them), then the "
    "direct encounter between those still tied."
)
_BAR = 20


class Rows(NamedTuple):
    """`right` names the columns that align to the right. `entrants` holds each row's."""

    columns: Sequence[str]
    cells: Sequence[Sequence[str]]
    right: Sequence[str]
    entrants: Sequence[Sequence[int]]


def names(event: Tournament) -> dict[int, str]:
    return {row.entrant: row.name for row in event.standings}


def tie_breaks(event: Tournament) -> list[str]:
    """The fields of a standing that this format uses."""
    return [key for key in TIE_BREAKS if any(getattr(r, key) is not None for r in event.standings)]


def latest_round(event: Tournament) -> int:
    """Between rounds, the one to come."""
    return max((pairing.round for pairing in event.pairings), default=0)


def pairings_of(event: Tournament, number: int) -> list[Pairing]:
    return [pairing for pairing in event.pairings if pairing.round == number]


def podium(event: Tournament) -> list[Standing]:
    """Those in the first three places, which a tie may make more than three."""
    finished = event.status == "finished"
    return [row for row in event.standings if finished and row.rank <= 3 and row.points]


def standings(event: Tournament) -> Rows:
    rows = event.standings
    each = [[row.entrant] for row in rows]
    if event.status == "open":
        return Rows(
            ["No.", "Player"], [[str(n), r.name] for n, r in enumerate(rows, 1)], ["No."], each
        )
    keys = ["points", *tie_breaks(event)]
    titles = [TIE_BREAKS.get(key, "Points") for key in keys]
    values = zip(*(wording.figures([getattr(r, key) for r in rows]) for key in keys), strict=True)
    cells = [
        [str(row.rank), row.name, *figures, "" if row.status == "in" else row.status]
        for row, figures in zip(rows, values, strict=True)
    ]
    return Rows(["Rank", "Player", *titles, ""], cells, ["Rank", *titles], each)


def one_round(event: Tournament, number: int) -> Rows:
    pairings, named = pairings_of(event, number), names(event)
    if event.terms.format == "race" and pairings:
        return (
            _race_in_play(event)
            if event.racers and number == event.round
            else _race(event, pairings[0])
        )
    cells = [
        [
            str(pairing.board),
            named[pairing.entrants[0]],
            wording.result(pairing).center(11),
            named[pairing.entrants[1]] if len(pairing.entrants) > 1 else "(bye)",
            wording.remark(pairing),
        ]
        for pairing in pairings
    ]
    columns = ["Board", "Player", "Result".center(11), "Opponent", "Games"]
    return Rows(columns, cells, ["Board", "Player"], [pairing.entrants for pairing in pairings])


def _race(event: Tournament, race: Pairing) -> Rows:
    named = names(event)
    if not race.points:
        return Rows(
            ["Player"], [[named[e]] for e in race.entrants], [], [[e] for e in race.entrants]
        )
    order = sorted(zip(race.entrants, race.points, strict=True), key=lambda each: -each[1])
    points = [earned for _, earned in order]
    cells = [
        [str(points.index(earned) + 1) if earned else "–", named[entrant], written]
        for (entrant, earned), written in zip(order, wording.figures(points), strict=True)
    ]
    return Rows(["Place", "Player", "Points"], cells, ["Place", "Points"], [[e] for e, _ in order])


def _race_in_play(event: Tournament) -> Rows:
    named = names(event)
    cells = [
        [
            named[racer.entrant],
            ("█" * (_BAR * racer.done // max(racer.out_of, 1))).ljust(_BAR, "·"),
            f"{racer.done}/{racer.out_of}",
            str(racer.score),
            "finished" if racer.finished else "",
        ]
        for racer in event.racers
    ]
    columns = ["Player", "Progress", "Done", "Score", ""]
    return Rows(columns, cells, ["Done", "Score"], [[racer.entrant] for racer in event.racers])
