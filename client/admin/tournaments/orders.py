"""The questions behind each thing that a manager does to a tournament."""

import re
from collections import Counter
from collections.abc import Sequence

from client.admin.tournaments import export
from client.events.tournaments import tables, wording
from client.events.tournaments.page import TournamentPage
from client.managing.requests import pages
from client.shell.dialogs import Choose, Confirm, Prompt
from client.shell.file_picker import pick_to_save
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import level_name
from protocol import tournaments as wire
from protocol.errors import Code, Refusal
from protocol.lobby import ListGames
from protocol.managing import ListPlayers

_EXTRA_SECONDS = {30: "30 seconds", 60: "1 minute", 120: "2 minutes", 300: "5 minutes"}
_BREAKS = {15: "15 seconds", **_EXTRA_SECONDS}


async def start(page: TournamentPage) -> None:
    event = page.event
    if event.status == "open" and len(event.standings) > 1:
        players = len(event.standings)
        request = wire.PlanTournament(terms=event.terms, players=players)
        plan = await page.connection.request(request)
        text = (
            f"{players} players and {wording.counted(plan.rounds, 'round')}. "
            f"It should end {wording.should_end(plan.seconds)}. {plan.advice}"
        )
        if not await page.ask(Confirm(f"Start {event.name}?", text, yes="Start", no="Not yet")):
            return
    await _send(page, wire.StartTournament(tournament=page.tournament))


async def add(page: TournamentPage) -> None:
    roster = pages(page.connection, ListPlayers(role="player"))
    players = [member async for each in roster for member in each.players if not member.banned]
    groups = Counter(member.group for member in players if member.group)
    online, number = sum(member.online for member in players), page.tournament
    entries: list[Entry] = [
        Item(
            "Everyone online",
            wire.EnterPlayers(tournament=number, online=True),
            wording.counted(online, "player"),
            enabled=online > 0,
        ),
        Item("Players by name", "names"),
        *([] if page.event.terms.format == "race" else [Item("Computer players", "computers")]),
        *([Heading("A group from the roster")] if groups else []),
        *(
            Item(
                group,
                wire.EnterPlayers(tournament=number, group=group),
                wording.counted(n, "player"),
            )
            for group, n in sorted(groups.items())
        ),
    ]
    chosen = await page.ask(Choose("Add players", entries))
    if chosen == "computers":
        await _add_computers(page)
    elif chosen == "names":
        typed = await page.ask(Prompt("Add players", "Their names, with commas between."))
        # A roster may have put a comma in a name.
        whole = [typed] if any(member.name == typed for member in players) else None
        if names := whole or [name for name in (typed or "").split(",") if name.strip()]:
            await _send(page, wire.EnterPlayers(tournament=number, names=[*filter(None, names)]))
    elif chosen:
        await _send(page, chosen)


async def manage(page: TournamentPage) -> None:
    event, number = page.event, page.tournament
    started = event.status != "open"
    pace = "By hand" if event.terms.by_hand else f"After {event.terms.break_seconds:g} s"
    items = [
        Item("Resume", wire.ResumeTournament(tournament=number))
        if event.status == "paused"
        else Item("Pause", wire.PauseTournament(tournament=number), "Games in play go on", started),
        Item("How rounds start", "pace", pace),
        Item("Add time", "time", "To every game in play", started),
        Item("Finish now", "finish", "With the standings as they are", started),
        Item("Cancel the tournament", "cancel", "With no winner"),
    ]
    match await page.ask(Choose(event.name, items)):
        case "pace":
            await _pace(page)
        case "time":
            await _add_time(page, None)
        case "finish":
            text = "Pairings that are undecided will not count."
            if await page.ask(Confirm("Finish now?", text, careful=True)):
                await _send(page, wire.FinishTournament(tournament=number))
        case "cancel":
            text = "Its games end at once, and it can't be taken up again."
            if await page.ask(Confirm("Cancel the tournament?", text, careful=True)):
                await _send(page, wire.CancelTournament(tournament=number))
        case wire.Order() as order:
            await _send(page, order)


async def for_entrant(page: TournamentPage, entrant: int) -> None:
    event, number = page.event, page.tournament
    row = next(row for row in event.standings if row.entrant == entrant)
    playing = any(pairing.room and entrant in pairing.entrants for pairing in event.pairings)
    items = [
        Item("Add time", "time", enabled=playing),
        Item(
            "Withdraw",
            wire.WithdrawEntrant(tournament=number, entrant=entrant),
            enabled=row.status != "withdrawn",
        ),
        Item(
            "Bring back",
            wire.EnterPlayers(tournament=number, names=[row.name]),
            enabled=row.status != "in" and row.number is not None,
        ),
    ]
    chosen = await page.ask(Choose(row.name, items))
    if chosen == "time":
        await _add_time(page, entrant)
    elif chosen:
        await _send(page, chosen)


async def correct(page: TournamentPage, number: int, entrants: Sequence[int]) -> None:
    event = page.event
    if number > event.round:
        raise Refusal(Code.ILLEGAL, "That round has not begun.")
    title, names = f"Correct round {number}", [tables.names(event)[each] for each in entrants]
    if len(names) == 2:
        shares = (1.0, 0.0) if event.terms.format == "knockout" else (1.0, 0.75, 0.5, 0.25, 0.0)
        results = [*((share, 1 - share) for share in shares), (0.0, 0.0)]
        items = [Item(f"{names[0]} {a:g} – {b:g} {names[1]}", (a, b)) for a, b in results]
        pairing = next(p for p in tables.pairings_of(event, number) if p.entrants == entrants)
        text = "" if pairing.points else "This ends the pairing, and any game it is playing."
        chosen = await page.ask(Choose(title, items, text, start=tuple(pairing.points or ())))
    else:
        typed = await page.ask(Prompt(title, f"The points of {names[0]} in this round."))
        chosen = None if typed is None else (_number(typed, "points"), None)
    if chosen:
        where = {"tournament": page.tournament, "round": number, "entrant": entrants[0]}
        await _send(page, wire.CorrectResult(**where, points=chosen[0], opponent_points=chosen[1]))
        page.flash("The result is corrected.", "good")


async def export_results(page: TournamentPage) -> None:
    items = [Item("A page to print", ".html", "HTML"), Item("A spreadsheet", ".csv", "CSV")]
    if not (suffix := await page.ask(Choose("Export the results", items))):
        return
    stem = re.sub(r"\W+", "-", page.event.name).strip("-").lower() or "results"
    if path := await pick_to_save(page, "Export the results", stem + suffix):
        path = path if path.suffix else path.with_suffix(suffix)
        event = await page.connection.request(wire.ShowTournament(tournament=page.tournament))
        export.save(event, path)
        page.flash(f"Saved {path}.", "good")


async def _add_computers(page: TournamentPage) -> None:
    event = page.event
    games = (await page.connection.request(ListGames())).games
    levels = next(info.levels for info in games if info.game == event.terms.game)
    items = [Item(level_name(each.level), each.level, each.note, each.available) for each in levels]
    if not (level := await page.ask(Choose("Computer players", items))):
        return
    size = len(event.standings)
    spare = 2**event.rounds - size if event.terms.format == "knockout" else size % 2
    text = f"How many? With {spare}, nobody has a bye." if spare > 0 else "How many?"
    if typed := await page.ask(Prompt("Computer players", text, value=str(max(spare, 1)))):
        count = max(int(_number(typed, "computers")), 1)
        await _send(page, wire.EnterComputers(tournament=page.tournament, level=level, count=count))


async def _pace(page: TournamentPage) -> None:
    items = [Item("By hand", (True, None), "You press s")]
    items += [Item(f"After {name}", (False, seconds)) for seconds, name in _BREAKS.items()]
    if chosen := await page.ask(Choose("How rounds start", items)):
        by_hand, seconds = chosen
        await _send(
            page,
            wire.PaceTournament(tournament=page.tournament, by_hand=by_hand, break_seconds=seconds),
        )


async def _add_time(page: TournamentPage, entrant: int | None) -> None:
    items = [Item(name, seconds) for seconds, name in _EXTRA_SECONDS.items()]
    if seconds := await page.ask(Choose("Add time", items)):
        await _send(
            page,
            wire.AddTournamentTime(tournament=page.tournament, seconds=seconds, entrant=entrant),
        )
        page.flash(f"Added {_EXTRA_SECONDS[seconds]}.", "good")


def _number(typed: str, what: str) -> float:
    written = typed.strip().replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", written) or float(written) > wire.MAX_ENTRANTS:
        raise Refusal(Code.BAD_REQUEST, f"Give the {what} as a number up to {wire.MAX_ENTRANTS}.")
    return float(written)


async def _send(page: TournamentPage, order: wire.Order) -> None:
    page.show(await page.connection.request(order))
