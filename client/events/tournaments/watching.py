"""Opening a tournament's games: one in play, or any that has finished."""

from typing import cast

from client.events.tournaments import tables, wording
from client.games.app import GameApp
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item
from protocol import tournaments as wire
from protocol.errors import Code, Refusal
from protocol.rooms import JoinRoom, WatchRoom

_LATEST_PAIRINGS = 100


async def games_of(page: Page, event: wire.Tournament, pairing: wire.Pairing) -> list[Item]:
    """Each has a room as its value."""
    rooms = [] if pairing.room is None else [pairing.room]
    is_over = wording.is_over(event.status)
    if (pairing.games or is_over) and page.app.server_revision:
        where = {"round": pairing.round, "board": pairing.board}
        request = wire.ListPairingGames(tournament=event.tournament, **where)
        finished = (await page.connection.request(request)).rooms
    else:
        finished = []
    first, second = (tables.names(event)[each] for each in (pairing.entrants * 2)[:2])
    endings = {1.0: f"{first} won", 0.5: "Drawn", 0.0: f"{second} won"}
    notes = [endings[score] for score in pairing.games] + (["Did not count"] if is_over else [])
    return [Item("Watch the game in play", room) for room in rooms] + [
        Item(f"Game {number}", room, note)
        for number, (room, note) in enumerate(zip(finished, notes, strict=False), 1)
    ]


async def choose_game(page: Page, event: wire.Tournament, pairing: wire.Pairing) -> None:
    games = await games_of(page, event, pairing)
    if not games:
        raise Refusal(Code.NOT_FOUND, "There is no game to see there.")
    room = games[0].value if len(games) == 1 else await page.ask(Choose("Which game?", games))
    if room:
        await open_game(page, event, pairing, room)


async def choose_pairing(
    page: Page, tournament: int, entrant: int, *, profile: bool = False
) -> wire.Pairing | None:
    """One of an entrant's, the latest first. With `profile`, that may be opened instead."""
    event = await page.connection.request(
        wire.ShowTournament(tournament=tournament, entrant=entrant)
    )
    names = tables.names(event)
    items = []
    for pairing in reversed(tables.every_pairing(event)):
        met = entrant in pairing.entrants and len(pairing.entrants) == 2
        if met and pairing.round <= event.round and event.terms.format != "race":
            side = pairing.entrants.index(entrant)
            result = " – ".join(map(wording.figure, (pairing.points or [])[:: -1 if side else 1]))
            undecided = "Did not count" if wording.is_over(event.status) else "In play"
            items.append(
                Item(f"v {names[pairing.entrants[1 - side]]}", pairing, result or undecided)
            )
    items = items[:_LATEST_PAIRINGS]
    number = next((row.number for row in event.standings if row.entrant == entrant), None)
    if number and profile and page.app.server_revision:
        items.append(Item("Profile", number))
    if not items:
        raise Refusal(Code.NOT_FOUND, "There is no game to see there.")
    chosen = items[0].value if len(items) == 1 else await page.ask(Choose(names[entrant], items))
    if isinstance(chosen, int):
        cast(GameApp, page.app).open_profile(chosen)
    return chosen if isinstance(chosen, wire.Pairing) else None


async def open_game(page: Page, event: wire.Tournament, pairing: wire.Pairing, room: int) -> None:
    app, number = cast(GameApp, page.app), page.app.player.number if page.app.player else 0
    own = any(row.number == number and row.entrant in pairing.entrants for row in event.standings)
    await app.play(JoinRoom(room=room) if own else WatchRoom(room=room))
