"""What a projector shows of each kind of event, one screenful at a time."""

from typing import NamedTuple

from client.events.projector.canvas import Canvas, Slide
from client.events.races import wording as race_wording
from client.events.rows import Rows
from client.events.series import tables as series_tables
from client.events.tournaments import tables, wording
from client.events.tournaments.bracket import bracket
from client.games.registry import game_title
from client.managing.wording import ways_to_join
from client.widgets.text import clock_text
from protocol.events import Projection
from protocol.races import Race, RaceItem
from protocol.series import Series
from protocol.tournaments import Tournament

_SLOWEST_NAMED = 2


class Phase(NamedTuple):
    """When it changes, the projector goes back to its first slide."""

    status: tuple[object, ...]
    round: tuple[object, ...] = ()


def phase(shown: Projection) -> Phase:
    if event := shown.tournament:
        stage = event.round, tables.latest_round(event), bool(event.missing)
        return Phase((event.tournament, event.status), stage)
    return Phase((shown.race.event, shown.race.status) if shown.race else ())


def heading(shown: Projection) -> tuple[str, str]:
    if event := shown.tournament:
        return event.name, f"{event.summary} · {wording.stage(event)}"
    if race := shown.race:
        about = [race.group, race_wording.terms(race), race_wording.field(race)]
        return f"{game_title(race.game)} race", " · ".join(filter(None, about))
    if series := shown.series:
        return series.name, wording.counted(len(series.events), "event")
    name = shown.directions.server_name if shown.directions else "Parlour"
    return name, f"{shown.online} online"


def waiting(shown: Projection) -> str:
    """What, or whom, the room is waiting for."""
    if race := shown.race:
        return f"{_clock(race.left_ms)} left." if race.status == "playing" else ""
    if (event := shown.tournament) is None:
        return ""
    names = tables.names(event)
    if event.missing:
        who = ", ".join(names[each.entrant] for each in event.missing)
        return f"Waiting {_clock(max(each.wait_ms for each in event.missing))} more for {who}."
    playing = [p for p in tables.every_pairing(event) if p.room is not None]
    if event.wait_ms is None and event.status == "playing" and 0 < len(playing) <= _SLOWEST_NAMED:
        games = (" v ".join(names[each] for each in pairing.entrants) for pairing in playing)
        return f"Waiting for {' and '.join(games)}."
    return event.waiting if event.wait_ms is None else f"{event.waiting} {_clock(event.wait_ms)}."


def how_to_join(shown: Projection, width: int) -> str:
    """One line, with as many of the ways as fit."""
    ways = list(ways_to_join(shown.directions).values())
    while len(line := "Join:  " + "  ·  ".join(ways)) > width and len(ways) > 1:
        ways.pop()
    return line if ways else ""


def slides(shown: Projection, canvas: Canvas) -> list[Slide]:
    """Never empty."""
    every: list[Slide] = []
    if event := shown.tournament:
        if event.status == "open":
            then = "Then choose Tournaments in your menu."
            entered = canvas.large_table("Entered", tables.standings(event))
            return [canvas.joining(shown.directions, then)._replace(turns=2), *entered]
        every = _tournament(event, canvas)
        if event.terms.format == "arena" and event.status == "playing":
            every.append(canvas.joining(shown.directions, "Then choose Tournaments in your menu."))
        if shown.game:
            every.append(Slide("game", "", game=event.terms.game, turns=2))
    elif shown.race:
        every = _race(shown.race, shown.items, canvas)
    if shown.series:
        every += _series(shown.series, canvas)
    if not any(slide.game is None for slide in every):
        every.insert(0, canvas.joining(shown.directions, "Nothing is being played just now."))
    return every


def _tournament(event: Tournament, canvas: Canvas) -> list[Slide]:
    every, names, leaders = [], tables.names(event), tables.leaders(event)
    standings = canvas.table("Standings", tables.standings(event, scorers_only=True))
    if event.status == "cancelled":
        return [canvas.notice("cancelled", event.name, ["Cancelled"])]
    if event.status == "finished":
        final = canvas.table("Final standings", tables.standings(event)) if leaders else []
        podium = [canvas.podium(tables.podium(event))] if tables.podium(event) else []
        return [*podium, *final, *_bracket(event, canvas)]
    if event.missing:
        clock = _clock(max(each.wait_ms for each in event.missing))
        who = [names[each.entrant] for each in event.missing]
        every.append(canvas.notice("missing", "Waiting for", who, clock))
    if event.terms.format == "arena":
        clock = "" if event.wait_ms is None else _clock(event.wait_ms)
        every.append(canvas.leaders("Time left" if clock else "Leaders", leaders, clock))
        playing = event.model_copy(update={"pairings": [p for p in event.pairings if p.room]})
        return every + standings + canvas.large_table("In play", tables.one_round(playing, 1))
    if event.racers and not any(racer.done for racer in event.racers):
        who = [names[racer.entrant] for racer in event.racers]
        every.append(canvas.notice("racing", event.waiting, who, _clock(event.wait_ms or 0)))
    else:
        every += _rounds(event, canvas)
    if event.terms.format == "knockout":
        return every + _bracket(event, canvas)
    return every + ([canvas.leaders("Leaders", leaders)] if leaders else []) + standings


def _rounds(event: Tournament, canvas: Canvas) -> list[Slide]:
    every = []
    for number in range(tables.latest_round(event), max(event.round, 1) - 1, -1):
        title = ("Next: " if number > event.round else "") + wording.round_name(event, number)
        every += canvas.large_table(title, tables.one_round(event, number))
    return every


def _bracket(event: Tournament, canvas: Canvas) -> list[Slide]:
    """From the first round that fits, once play has reached it."""
    rows = canvas.height - (3 if event.third_place else 1)
    first = max(event.rounds - (max(rows, 2).bit_length() - 1) + 1, 1)
    if event.terms.format != "knockout" or first > event.round + 1:
        return []
    return [Slide("bracket", "Bracket", bracket(event, canvas.width, canvas.height, first))]


def _race(race: Race, items: list[RaceItem], canvas: Canvas) -> list[Slide]:
    leaders, names = race_wording.leaders(race.leaders), [row.name for row in race.leaders]
    if race.status == "cancelled":
        return [canvas.notice("cancelled", "The race", ["Cancelled"])]
    if race.status == "finished":
        if not leaders:
            return [canvas.notice("over", "The race", ["No winner"])]
        hardest = sorted(items, key=lambda item: -item.wrong)
        answers: Rows | None = race_wording.answers(hardest) if items else None
        return [
            canvas.podium(leaders),
            *canvas.table("Final standings", race_wording.standings(race.leaders)),
            *(canvas.table("The answers", answers) if answers else []),
        ]
    if race.status == "open":
        return [canvas.notice("racing", "Waiting for racers", names)]
    if race.status == "countdown" or not leaders:
        title = "The race starts in" if race.status == "countdown" else "Time left"
        return [canvas.notice("racing", title, names, _clock(race.left_ms))]
    return [
        canvas.leaders("Time left", leaders, _clock(race.left_ms)),
        *canvas.table("Progress", race_wording.standings(race.leaders)),
    ]


def _series(series: Series, canvas: Canvas) -> list[Slide]:
    leaders = series_tables.leaders(series)
    top = [canvas.leaders(series.name, leaders)._replace(key="series")] if leaders else []
    return [
        *top,
        *canvas.table(f"{series.name}: players", series_tables.players(series)),
        *canvas.large_table(f"{series.name}: groups", series_tables.groups(series)),
        *canvas.table(f"{series.name}: winners", series_tables.winners(series)),
    ]


def _clock(left_ms: int) -> str:
    return clock_text(left_ms + 999)
