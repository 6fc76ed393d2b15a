"""What is exported of a tournament, a race and a series."""

from typing import Any

from client.admin.events.export import Report
from client.connection import Connection
from client.events.races import wording as race_wording
from client.events.series import tables as series_tables
from client.events.tournaments import tables, wording
from client.managing.requests import pages
from client.spreadsheet import Cell
from protocol.races import RaceResults
from protocol.series import Series
from protocol.tournaments import ShowTournament, Tournament


async def whole_tournament(connection: Connection, tournament: int) -> Tournament:
    """With every round, and all of a long arena's games."""
    parts = [part async for part in pages(connection, ShowTournament(tournament=tournament))]
    pairings = [pairing for part in reversed(parts) for pairing in part.pairings]
    return parts[0].model_copy(update={"pairings": pairings})


def as_json(event: Tournament) -> dict[str, Any]:
    names = tables.names(event)
    return {
        "id": event.tournament,
        "name": event.name,
        "status": event.status,
        "terms": dict(event.terms) | {"rounds": event.rounds},
        "round": event.round,
        "rounds": [
            [
                {
                    "players": [names[entrant] for entrant in pairing.entrants],
                    **pairing.model_dump(exclude={"round", "entrants"}),
                }
                for pairing in tables.pairings_of(event, number)
            ]
            for number in range(1, tables.latest_round(event) + 1)
        ],
        "standings": [row.model_dump(exclude={"entrant"}) for row in event.standings],
    }


def of_tournament(event: Tournament) -> Report:
    standing = "Final standings" if event.status == "finished" else f"Standings ({event.status})"
    shown = {standing: tables.standings(event), "Crosstable": tables.crosstable(event)}
    for number in range(1, event.round + 1):
        shown[wording.round_name(event, number)] = tables.one_round(event, number)
    notes = {"buchholz_cut_1": tables.TIE_BREAKS_EXPLAINED, "wins": tables.ARENA_EXPLAINED}
    note = " ".join(notes[key] for key in tables.tie_breaks(event) if key in notes)
    about = f"{event.summary} · {wording.stage(event)}"
    return Report(event.name, about, tables.podium(event), shown, note, *_spreadsheet(event))


def of_race(results: RaceResults) -> Report:
    race, items = results.race, results.items
    shown = {f"Standings ({race.status})": race_wording.standings(results.rows)}
    if items:
        shown["Answers"] = race_wording.answers(items)
    rows: list[list[Cell]] = [
        [
            *(row.rank, row.number, row.name, row.done, row.out_of, row.score),
            row.time_ms / 1000 if row.finished else None,
            "; ".join(item.label for item in items if row.name in item.missed_by),
        ]
        for row in results.rows
    ]
    columns = ["rank", "number", "name", "done", "out_of", "score", "seconds", "missed"]
    day = wording.date(race.created_at) if race.created_at else None
    about = " · ".join(filter(None, [race.group, race_wording.terms(race), day]))
    podium = race_wording.leaders(results.rows) if race.status == "finished" else []
    return Report(
        f"{race.game.capitalize()} race {race.race}", about, podium, shown, "", columns, rows
    )


def of_series(series: Series) -> Report:
    shown = {"Players": series_tables.players(series)}
    if series.groups:
        shown["Groups"] = series_tables.groups(series)
    shown["Winners"] = series_tables.winners(series)
    events = [f"event_{number}: {event.name}" for number, event in enumerate(series.events, 1)]
    columns = ["rank", "number", "name", "group", "points", "wins", *events]
    rows: list[list[Cell]] = [
        [row.rank, row.number, row.name, row.group, row.points, row.wins, *row.earned]
        for row in series.standings
    ]
    about, podium = wording.counted(len(events), "event"), series_tables.leaders(series)
    return Report(series.name, about, podium, shown, series_tables.rules(series), columns, rows)


def _spreadsheet(event: Tournament) -> tuple[list[str], list[list[Cell]]]:
    """A row for each player, with their opponent and points in each round, or each arena game."""
    names, arena = tables.names(event), event.terms.format == "arena"
    cells: dict[tuple[int, int, str], Cell] = {}
    played = dict.fromkeys(names, 0)
    for pairing in tables.every_pairing(event):
        for side, entrant in enumerate(pairing.entrants if pairing.points or not arena else ()):
            played[entrant] += 1
            number = played[entrant] if arena else pairing.round
            if pairing.points:
                cells[entrant, number, "points"] = pairing.points[side]
            if len(pairing.entrants) == 2:
                cells[entrant, number, "opponent"] = names[pairing.entrants[1 - side]]
    numbers = range(1, (max(played.values(), default=0) if arena else event.round) + 1)
    fields = ["rank", "number", "name", "points", *tables.tie_breaks(event), "status", "seed"]
    if not all(row.prizes for row in event.standings):
        fields.append("place")
    facts = ["points"] if event.terms.format == "race" else ["opponent", "points"]
    rows = [
        [getattr(row, field) for field in fields]
        + [cells.get((row.entrant, number, fact)) for number in numbers for fact in facts]
        for row in event.standings
    ]
    unit = "game" if arena else "round"
    return fields + [f"{unit}_{number}_{fact}" for number in numbers for fact in facts], rows
