"""A tournament's standings and rounds as rows of text."""

from collections import defaultdict
from collections.abc import Mapping

from client.events.races import wording as race_wording
from client.events.rows import Placed, Rows
from client.events.tournaments import wording
from protocol.tournaments import Pairing, Standing, Tournament

TIE_BREAKS = {
    "buchholz_cut_1": "Buchholz",
    "sonneborn_berger": "S-B",
    "direct_encounter": "Direct",
    "score": "Score",
    "wins": "Wins",
}
TIE_BREAKS_EXPLAINED = (
    "Ties are broken by Buchholz Cut-1 (the opponents' points, less the lowest), then "
    "Sonneborn-Berger (each opponent's points times the points taken from them), then the "
    "direct encounter between those still tied."
)
ARENA_EXPLAINED = (
    "In an arena a win earns 2 and a draw 1, doubled after two wins running. Ties are broken by "
    "wins."
)


def names(event: Tournament) -> dict[int, str]:
    return {row.entrant: row.name for row in event.standings}


def computers(rows: list[Standing]) -> list[Standing]:
    """A deleted player has no number either, but is withdrawn."""
    return [row for row in rows if row.number is None and row.status == "in"]


def tie_breaks(event: Tournament) -> list[str]:
    """The fields of a standing that this format uses."""
    return [key for key in TIE_BREAKS if any(getattr(r, key) is not None for r in event.standings)]


def every_pairing(event: Tournament) -> list[Pairing]:
    return [*event.pairings, event.third_place] if event.third_place else event.pairings


def latest_round(event: Tournament) -> int:
    """Between rounds, the one to come."""
    return max((pairing.round for pairing in every_pairing(event)), default=0)


def pairings_of(event: Tournament, number: int) -> list[Pairing]:
    return [pairing for pairing in every_pairing(event) if pairing.round == number]


def leaders(event: Tournament) -> list[Placed]:
    """Those who have scored and are for prizes. Release 1.0.0 gives only ranks."""
    return [
        Placed(
            row.place or row.rank,
            row.name,
            wording.figure(row.points),
            "" if event.terms.format == "knockout" else wording.counted(row.points, "point"),
        )
        for row in event.standings
        if row.prizes and (row.points or (event.third_place and row.place))
    ]


def podium(event: Tournament) -> list[Placed]:
    """Those in the first three places, which a tie may make more than three."""
    return [each for each in leaders(event) if each.place <= 3 and event.status == "finished"]


def standings(
    event: Tournament, ratings: Mapping[int, int] | None = None, *, scorers_only: bool = False
) -> Rows:
    rows = [row for row in event.standings if row.points or not scorers_only]
    each = [[row.entrant] for row in rows]
    is_open = event.status == "open"
    ranks = [str(number if is_open else row.rank) for number, row in enumerate(rows, 1)]
    columns = {"No." if is_open else "Rank": ranks, "Player": [row.name for row in rows]}
    if ratings:
        columns["Rating"] = [str(ratings.get(row.number or 0, "")) for row in rows]
    for key in () if is_open else ("points", *tie_breaks(event)):
        columns[TIE_BREAKS.get(key, "Points")] = wording.figures([getattr(r, key) for r in rows])
    right = [name for name in columns if name != "Player"]
    if event.terms.format == "arena" and not is_open:
        columns["Last games"] = [" ".join(map(str, row.recent)) for row in rows]
    columns[""] = [_remark(row, seeded=is_open) for row in rows]
    optional = ["Direct", "S-B", "Rating", "Last games", "Buchholz", "Wins", "Score", ""]
    return Rows(list(columns), list(zip(*columns.values(), strict=True)), right, optional, each)


def one_round(event: Tournament, number: int) -> Rows:
    """An arena's games in play come first, and then the latest."""
    pairings, named = pairings_of(event, number), names(event)
    if event.terms.format == "race" and pairings:
        in_play = event.racers and number == event.round
        return _race_in_play(event) if in_play else _race(event, pairings[0])
    if event.terms.format == "arena":
        pairings.sort(key=lambda pairing: (pairing.room is None, -pairing.board))
    width = max([6, *(len(wording.result(pairing)) for pairing in pairings)])
    cells = [
        [
            str(pairing.board),
            named[pairing.entrants[0]],
            wording.result(pairing).center(width),
            named[pairing.entrants[1]] if len(pairing.entrants) > 1 else "(bye)",
            wording.remark(event, pairing),
        ]
        for pairing in pairings
    ]
    columns = ["Board", "Player", "Result".center(width), "Opponent", "Games"]
    each = [pairing.entrants for pairing in pairings]
    return Rows(columns, cells, ["Board", "Player"], ["Games", "Board"], each, pairings)


def crosstable(event: Tournament) -> Rows:
    """A round robin's has a column for each opponent, and others' one for each round."""
    ranks = {row.entrant: number for number, row in enumerate(event.standings, 1)}
    by_opponent, arena = event.terms.format == "round-robin", event.terms.format == "arena"
    columns = range(1, (len(ranks) if by_opponent else event.round) + 1)
    cells: dict[tuple[int, int], list[str]] = defaultdict(list)
    for pairing in every_pairing(event):
        for side, points in enumerate(pairing.points or ()):
            entrant, earned = pairing.entrants[side], wording.figure(points)
            if event.terms.format == "race":
                cells[entrant, pairing.round].append(earned)
            elif len(pairing.entrants) == 1:
                cells[entrant, 0 if by_opponent else pairing.round].append(f"{earned} (bye)")
            elif by_opponent:
                cells[entrant, ranks[pairing.entrants[1 - side]]].append(earned)
            else:
                opponent = ranks[pairing.entrants[1 - side]]
                cells[entrant, pairing.round].append(f"{earned} v {opponent}")
    rows = [
        [str(ranks[row.entrant]), row.name, wording.figure(row.points)]
        + [
            "×" if by_opponent and n == ranks[row.entrant] else ", ".join(cells[row.entrant, n])
            for n in columns
        ]
        for row in event.standings
    ]
    titles = ["Games" if arena else str(n) if by_opponent else f"R{n}" for n in columns]
    return Rows(["No.", "Player", "Points", *titles], rows, ["No.", "Points"])


def _remark(row: Standing, *, seeded: bool = False) -> str:
    remarks = [
        f"seed {row.seed}" if seeded and row.seed else "",
        "next doubles" if row.streak else "",
        "" if row.status == "in" else row.status,
        "" if row.prizes else "not for prizes",
    ]
    return ", ".join(filter(None, remarks))


def _race(event: Tournament, race: Pairing) -> Rows:
    named = names(event)
    if not race.points:
        each = [[entrant] for entrant in race.entrants]
        return Rows(["Player"], [[named[entrant]] for entrant in race.entrants], entrants=each)
    order = sorted(zip(race.entrants, race.points, strict=True), key=lambda each: -each[1])
    points = [earned for _, earned in order]
    cells = [
        [str(points.index(earned) + 1) if earned else "–", named[entrant], written]
        for (entrant, earned), written in zip(order, wording.figures(points), strict=True)
    ]
    each = [[entrant] for entrant, _ in order]
    return Rows(["Place", "Player", "Points"], cells, ["Place", "Points"], entrants=each)


def _race_in_play(event: Tournament) -> Rows:
    named = names(event)
    cells = [
        [
            named[racer.entrant],
            race_wording.bar(racer),
            f"{racer.done}/{racer.out_of}",
            str(racer.score),
            race_wording.finishing_time(racer),
        ]
        for racer in event.racers
    ]
    columns = ["Player", "Progress", "Done", "Score", "Time"]
    each = [[racer.entrant] for racer in event.racers]
    return Rows(columns, cells, columns[2:], ["Progress", "Score"], each)
