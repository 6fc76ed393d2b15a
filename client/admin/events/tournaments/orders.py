"""The questions behind what a manager does to a whole tournament."""

from collections.abc import Callable
from dataclasses import replace

from client.admin.events import questions
from client.admin.groups.questions import all_players
from client.events.tournaments import tables, wording
from client.events.tournaments.page import TournamentPage
from client.shell.dialogs import Choose, Confirm, Prompt
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import level_name
from protocol import tournaments as wire
from protocol.errors import Code, Refusal
from protocol.lobby import ListGames
from protocol.organising import CallTime, HoldRound, KeepApart, SetPrizes, StartWithoutAbsent

_EXTRA_SECONDS = {30: "30 seconds", 60: "1 minute", 120: "2 minutes", 300: "5 minutes"}
_CALLING_TIME: dict[str | None, str] = {
    "race": "The places stand as they are.",
    "knockout": "Whoever leads a pairing goes through. If it is level, the higher seed does.",
}
_BREAKS = {15: "15 seconds", **_EXTRA_SECONDS}


async def start(page: TournamentPage) -> None:
    event = page.event
    if event.status == "open" and len(event.standings) > 1:
        players = len(event.standings)
        request = wire.PlanTournament(terms=event.terms, players=players)
        plan = await page.connection.request(request)
        text = (
            f"{wording.size(plan.terms, players, plan.rounds)}. "
            f"It should end {wording.should_end(plan.seconds)}. {plan.advice}"
        )
        if not await page.ask(Confirm(f"Start {event.name}?", text, yes="Start", no="Not yet")):
            return
    await send(page, wire.StartTournament(tournament=page.tournament))


async def add(page: TournamentPage) -> None:
    players = [member for member in await all_players(page.connection) if not member.banned]
    online, number = sum(member.online for member in players), page.tournament
    entries: list[Entry] = [
        Item(
            "Everyone online",
            wire.EnterPlayers(tournament=number, online=True),
            wording.counted(online, "player"),
            enabled=online > 0,
        ),
        Item("Players by name", "names"),
    ]
    if page.event.terms.format != "race":
        entries.append(Item("Computer players", "computers"))
    if groups := await questions.group_items(page):
        entries.append(Heading("A group"))
        for group in groups:
            entries.append(
                replace(group, value=wire.EnterPlayers(tournament=number, group=group.value))
            )
    chosen = await page.ask(Choose("Add players", entries))
    if chosen == "computers":
        await _add_computers(page)
    elif chosen == "names":
        typed = await page.ask(Prompt("Add players", "Their names, with commas between."))
        # A roster may have put a comma in a name.
        whole = [typed] if any(member.name == typed for member in players) else None
        if names := whole or [name for name in (typed or "").split(",") if name.strip()]:
            await send(page, wire.EnterPlayers(tournament=number, names=[*filter(None, names)]))
    elif chosen:
        await send(page, chosen)


async def manage(page: TournamentPage, edit: Callable[[], object]) -> None:
    number = page.tournament
    match await page.ask(Choose(page.event.name, _management(page))):
        case "edit":
            edit()
        case "pace":
            await _pace(page)
        case "time":
            await add_time(page, None)
        case "apart":
            await _keep_apart(page)
        case "call":
            text = _CALLING_TIME.get(page.event.terms.format, "Unfinished games are drawn.")
            if await page.ask(Confirm("Call time?", text, careful=True)):
                await send(page, CallTime(tournament=number))
        case "finish":
            text = "Pairings that are undecided will not count."
            if await page.ask(Confirm("Finish now?", text, careful=True)):
                await send(page, wire.FinishTournament(tournament=number))
        case "cancel":
            text = "Its games end at once, and it can't be taken up again."
            if await page.ask(Confirm("Cancel the tournament?", text, careful=True)):
                await send(page, wire.CancelTournament(tournament=number))
        case wire.Order() as order:
            await send(page, order)
            if isinstance(order, HoldRound):
                page.turn_to(tables.latest_round(page.event))


def _management(page: TournamentPage) -> list[Item]:
    """Only what can be done just now."""
    event, number, new = page.event, page.tournament, page.app.server_revision > 0
    format, is_open = event.terms.format, event.status == "open"
    rounds, paused = format != "arena", event.status == "paused"
    in_play = any(not p.points for p in tables.every_pairing(event) if p.round <= event.round)
    pace = "By hand" if event.terms.by_hand else f"After {event.terms.break_seconds:g} s"
    apart = format in ("swiss", "arena") or (format == "knockout" and is_open)
    computers = [row.entrant for row in tables.computers(event.standings) if row.prizes]
    no_prizes = SetPrizes(tournament=number, entrants=computers, prizes=False)
    absent = event.missing or (rounds and not in_play and not paused)
    offered = [
        (paused, Item("Resume", wire.ResumeTournament(tournament=number))),
        (
            event.status == "playing",
            Item("Pause", wire.PauseTournament(tournament=number), "Games in play go on"),
        ),
        (new, Item("Edit", "edit", "Its name and terms" if is_open else "Its rounds and limits")),
        (
            new and absent,
            Item("Start without the absent", StartWithoutAbsent(tournament=number)),
        ),
        (
            new and rounds and event.round < event.rounds,
            Item("Hold the next round", HoldRound(tournament=number), "To change its pairings"),
        ),
        (new and rounds and in_play, Item("Call time on the round", "call")),
        (in_play, Item("Add time", "time", "To every game in play")),
        (rounds, Item("How rounds start", "pace", pace)),
        (new and apart, Item("Keep a group apart", "apart", "; ".join(event.apart))),
        (new and computers, Item("Computers are not for prizes", no_prizes)),
        (not is_open, Item("Finish now", "finish", "With the standings as they are")),
        (True, Item("Cancel the tournament", "cancel", "With no winner")),
    ]
    return [item for wanted, item in offered if wanted]


async def _keep_apart(page: TournamentPage) -> None:
    items = await questions.group_items(page)
    if page.event.apart:
        items.append(Item("Keep nobody apart", ""))
    if not items:
        raise Refusal(
            Code.NOT_FOUND, "There are no groups. To part two players, choose one of them."
        )
    if (group := await page.ask(Choose("Whose members are not to meet?", items))) is not None:
        await send(page, KeepApart(tournament=page.tournament, group=group or None))
        page.flash(f"Kept apart: {'; '.join(page.event.apart) or 'nobody'}.", "good")


async def _add_computers(page: TournamentPage) -> None:
    event = page.event
    games = (await page.connection.request(ListGames())).games
    levels = next(info.levels for info in games if info.game == event.terms.game)
    items = [Item(level_name(each.level), each.level, each.note, each.available) for each in levels]
    if not (level := await page.ask(Choose("Computer players", items))):
        return
    size = len(event.standings)
    spare = 2**event.rounds - size if event.terms.format == "knockout" else size % 2
    spare = 0 if event.terms.format == "arena" else spare
    text = f"How many? With {spare}, nobody has a bye." if spare > 0 else "How many?"
    if typed := await page.ask(Prompt("Computer players", text, value=str(max(spare, 1)))):
        count = max(int(questions.number(typed, "computers")), 1)
        await send(page, wire.EnterComputers(tournament=page.tournament, level=level, count=count))


async def _pace(page: TournamentPage) -> None:
    items = [Item("By hand", (True, None), "You press s")]
    items += [Item(f"After {name}", (False, seconds)) for seconds, name in _BREAKS.items()]
    if chosen := await page.ask(Choose("How rounds start", items)):
        by_hand, seconds = chosen
        await send(
            page,
            wire.PaceTournament(tournament=page.tournament, by_hand=by_hand, break_seconds=seconds),
        )


async def add_time(page: TournamentPage, entrant: int | None) -> None:
    items = [Item(name, seconds) for seconds, name in _EXTRA_SECONDS.items()]
    if seconds := await page.ask(Choose("Add time", items)):
        await send(
            page,
            wire.AddTournamentTime(tournament=page.tournament, seconds=seconds, entrant=entrant),
        )
        page.flash(f"Added {_EXTRA_SECONDS[seconds]}.", "good")


async def send(page: TournamentPage, order: wire.Order) -> None:
    page.show(await page.connection.request(order))
