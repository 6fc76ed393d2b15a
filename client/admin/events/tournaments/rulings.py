"""What a manager does to one player or one pairing."""

from client.admin.events.questions import number
from client.admin.events.tournaments.orders import add_time, send
from client.events.tournaments import tables, watching
from client.events.tournaments.page import TournamentPage
from client.shell.dialogs import Choose, Confirm, Prompt
from client.widgets.menu import Entry, Heading, Item
from protocol import tournaments as wire
from protocol.errors import Code, Refusal
from protocol.organising import (
    GiveBye,
    HoldRound,
    KeepApart,
    SetPrizes,
    SetSeeds,
    SwapEntrants,
    TakeBackHalfBye,
)

_SHARES = {"knockout": (1.0, 0.0), "arena": (1.0, 0.5, 0.0)}
_QUARTERS = (1.0, 0.75, 0.5, 0.25, 0.0)


async def for_entrant(page: TournamentPage, entrant: int) -> None:
    row = next(row for row in page.event.standings if row.entrant == entrant)
    match await page.ask(Choose(row.name, _entrant_items(page, row))):
        case "games":
            if pairing := await watching.choose_pairing(page, page.tournament, entrant):
                await for_pairing(page, pairing)
        case "time":
            await add_time(page, entrant)
        case "seed":
            await _seed(page, row)
        case "apart":
            if (other := await _choose_other(page, f"Keep {row.name} from", entrant)) is not None:
                await send(page, KeepApart(tournament=page.tournament, entrants=[entrant, other]))
                page.flash("They are kept apart.", "good")
        case wire.Order() as order:
            await send(page, order)
            page.flash("Done.", "good")


async def for_pairing(page: TournamentPage, pairing: wire.Pairing) -> None:
    event = page.event
    if pairing.round > event.round:
        await _rearrange(page, pairing)
        return
    if len(pairing.entrants) != 2:
        await correct_points(page, pairing.round, pairing.entrants[0])
        return
    first, second = (tables.names(event)[each] for each in pairing.entrants)
    shares = _SHARES.get(event.terms.format or "", _QUARTERS)
    results = [*((share, 1 - share) for share in shares), (0.0, 0.0)]
    entries: list[Entry] = [
        *await watching.games_of(page, event, pairing),
        Heading("Correct the result" if pairing.points else "Decide it, and end any game in play"),
        *(Item(f"{first} {a:g} – {b:g} {second}", (a, b)) for a, b in results),
    ]
    chosen = await page.ask(Choose(f"{first} v {second}", entries))
    if isinstance(chosen, int):
        await watching.open_game(page, event, pairing, chosen)
    elif chosen and await _may_replay(page, pairing, list(chosen)):
        await _correct(
            page, pairing.round, pairing.entrants[0], chosen[0], chosen[1], pairing.board
        )


async def correct_points(page: TournamentPage, round: int, entrant: int) -> None:
    """Of a racer, or of a bye."""
    if round > page.event.round:
        raise Refusal(Code.ILLEGAL, "That round has not begun.")
    text = f"The points of {tables.names(page.event)[entrant]} in this round."
    if typed := await page.ask(Prompt(f"Correct round {round}", text)):
        await _correct(page, round, entrant, number(typed, "points"), None)


def _entrant_items(page: TournamentPage, row: wire.Standing) -> list[Item]:
    event, number, entrant = page.event, page.tournament, row.entrant
    format, new = event.terms.format, page.app.server_revision > 0
    is_open, live = event.status == "open", event.status in ("open", "playing", "paused")
    playing = any(p.room and entrant in p.entrants for p in tables.every_pairing(event))
    half_byes = new and live and format == "swiss" and event.round < event.rounds
    apart = format in ("swiss", "arena") or (format == "knockout" and is_open)
    prizes = SetPrizes(tournament=number, entrants=[entrant], prizes=not row.prizes)
    offered = [
        (event.round and format != "race", Item("Their games", "games", "To watch or correct")),
        (playing, Item("Add time", "time")),
        (new and is_open, Item("Set their seed", "seed")),
        (new and live and apart, Item("Keep apart from…", "apart")),
        (
            half_byes,
            Item(
                "Half-point bye",
                GiveBye(tournament=number, entrant=entrant, half=True),
                "For the next round",
            ),
        ),
        (new, Item("Not for prizes" if row.prizes else "For prizes", prizes)),
        (
            live and row.status != "withdrawn",
            Item("Withdraw", wire.WithdrawEntrant(tournament=number, entrant=entrant)),
        ),
        (
            live and row.status != "in" and row.number,
            Item("Bring back", wire.EnterPlayers(tournament=number, names=[row.name])),
        ),
    ]
    if not (items := [item for wanted, item in offered if wanted]):
        raise Refusal(Code.ILLEGAL, "That tournament is over.")
    return items


async def _seed(page: TournamentPage, row: wire.Standing) -> None:
    text = "Those listed above that place become the seeds before them."
    if typed := await page.ask(Prompt(f"The seed of {row.name}", text, value=str(row.seed or 1))):
        others = [each for each in page.event.standings if each != row]
        above = max(int(number(typed, "seed")), 1) - 1
        order = [*others[:above], row, *(each for each in others[above:] if each.seed)]
        seeds = [each.entrant for each in order]
        await send(page, SetSeeds(tournament=page.tournament, entrants=seeds))


async def _rearrange(page: TournamentPage, pairing: wire.Pairing) -> None:
    event, number, names = page.event, page.tournament, tables.names(page.event)
    if not page.app.server_revision:
        raise Refusal(Code.ILLEGAL, "That round has not begun.")
    await send(page, HoldRound(tournament=number))
    if pairing.points:
        back = TakeBackHalfBye(tournament=number, entrant=pairing.entrants[0])
        items = [Item("Take back the half-point bye", back)]
    else:
        items = [Item(f"Swap {names[each]} with…", each) for each in pairing.entrants]
        byes = any(
            len(p.entrants) == 1 and not p.points for p in tables.pairings_of(event, pairing.round)
        )
        if byes and len(pairing.entrants) == 2:
            items += [
                Item(f"Give {names[each]} the bye", GiveBye(tournament=number, entrant=each))
                for each in pairing.entrants
            ]
    chosen = await page.ask(Choose("The next round", items, "It now waits until you press s."))
    if isinstance(chosen, int):
        if (other := await _choose_other(page, f"Swap {names[chosen]} with", chosen)) is not None:
            await send(page, SwapEntrants(tournament=number, entrant=chosen, other=other))
    elif chosen:
        await send(page, chosen)


async def _choose_other(page: TournamentPage, title: str, entrant: int) -> int | None:
    rows = [row for row in page.event.standings if row.entrant != entrant and row.status == "in"]
    return await page.ask(Choose(title, [Item(row.name, row.entrant) for row in rows]))


async def _may_replay(page: TournamentPage, pairing: wire.Pairing, points: list[float]) -> bool:
    event = page.event
    undoes = event.terms.format == "knockout" and pairing.round < event.round
    if not undoes or points == pairing.points or not page.app.server_revision:
        return True
    text = "The later pairings that depended on it are undone, and played again."
    return bool(await page.ask(Confirm("Change who goes through?", text, careful=True)))


async def _correct(
    page: TournamentPage,
    round: int,
    entrant: int,
    points: float,
    opponents: float | None,
    board: int | None = None,
) -> None:
    where = {"tournament": page.tournament, "round": round, "entrant": entrant}
    await send(
        page, wire.CorrectResult(**where, points=points, opponent_points=opponents, board=board)
    )
    page.flash("The result is corrected.", "good")
