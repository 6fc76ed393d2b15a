"""Tournaments for tests: on paper, and played over the wire."""

import asyncio
from dataclasses import replace

from protocol.tournaments import Terms
from server.tournaments import changes, decisions
from server.tournaments.formats import format_of
from server.tournaments.reports import Snapshot
from server.tournaments.state import State
from store import groups
from store.tournaments import Pairing
from tests.support.wire import eventually


def on_paper(format, size, **terms):
    """A started event in which entrant i has account i + 1 and seed i + 1."""
    terms = Terms(game="any", format=format, **terms).model_dump()
    event = changes.entered(State(1, "Paper", terms, "open", 0, 0, 0), range(1, size + 1))
    return changes.started(event, {account: -account for account in range(1, size + 1)})


def next_round(event):
    return changes.begun(changes.drafted(event, format_of(event.rules).next_boards(event)))


def corrected(event, number, entrant, *points):
    pairing = decisions.pairing_of(event, number, entrant)
    return decisions.corrected(event, pairing, entrant, *points)


def standings(event):
    return Snapshot(event, {}).standings


def decided(event, first_gets=lambda pairing: 1.0):
    shares = {pairing: first_gets(pairing) for pairing in event.undecided}
    return event.with_pairings(p._replace(points=(s, 1 - s)) for p, s in shares.items())


def crosstable(format, size, *played):
    """Each round is like "0-1:1 2-3:.5 4", with `f` after the first's score for a forfeit."""

    def pairing(number, board, text):
        entrants, _, score = text.partition(":")
        first = float(score.rstrip("f") or 1)
        ids = tuple(map(int, entrants.split("-")))
        points = (first, 1 - first)[: len(ids)]
        return Pairing(number, board, ids, points=points, forfeit=score.endswith("f"))

    event = replace(on_paper(format, size), round=len(played), rounds=len(played))
    return event.with_pairings(
        pairing(number, board, text)
        for number, boards in enumerate(played, 1)
        for board, text in enumerate(boards.split(), 1)
    )


async def put_in_group(server, name, *numbers):
    await server.services.settings.change_groups(
        lambda connection: groups.add(connection, groups.ensure(connection, name), numbers)
    )


class Evening:
    """A tournament on a test's server, with its manager and its players' connections."""

    @classmethod
    async def create(cls, server, names, game="cube", title="Club night", **terms):
        self = cls()
        self.server, self.boss = server, await server.manager()
        terms = {"game": game, "break_seconds": 0, "clock_seconds": 3600, **terms}
        self.id = (await self.boss.ask("create_tournament", name=title, terms=terms))["tournament"]
        self.players = {}
        for name in names:
            await self.join(name)
        return self

    async def join(self, name):
        if name not in self.players:
            await self.connect(name)
        await self.players[name].ask("join_tournament", tournament=self.id)

    async def connect(self, name):
        self.players[name] = await self.server.player(name)

    async def disconnect(self, name):
        number = self.players[name].welcome["number"]
        await self.players.pop(name).close()
        await eventually(lambda: number not in self.server.services.presence.by_number)

    async def restart(self):
        await self.server.restart()
        self.boss = await self.server.manager()
        for name in self.players:
            await self.connect(name)

    async def order(self, type, **fields):
        return await self.boss.ask(type, tournament=self.id, **fields)

    async def refused(self, type, **fields):
        return await self.boss.refused(type, tournament=self.id, **fields)

    async def until(self, condition=lambda shown: True):
        async def holds():
            shown = await self.order("show_tournament")
            return condition(shown) and shown

        return await eventually(holds)

    async def column(self, field):
        return {row["name"]: row[field] for row in (await self.until())["standings"]}

    async def game_of(self, name):
        """The state of that player's event game, once one is in play."""

        def in_play():
            states = self.players[name].rooms.values()
            return next((s for s in states if s["event"] and s["status"] == "playing"), None)

        return await eventually(in_play, f"{name}'s game")

    async def resign(self, name, games=1):
        for _ in range(games):
            await self.players[name].act((await self.game_of(name))["room"], "resign")

    async def draw(self, name):
        state = await self.game_of(name)
        for player in state["players"]:
            wire = self.players[player["name"]]
            await wire.state(state["room"], lambda _: True)
            await wire.act(state["room"], "offer", what="draw")
        await self.players[name].state(state["room"], lambda s: s["status"] == "finished")
        return state

    async def place(self, name, where):
        return await self.players[name].push("tournament_place", where)

    async def skip(self, seconds):
        """Move the server's clock on."""
        self.server.services.clock._awake += seconds
        (await self.server.services.tournaments.get(self.id)).wake()
        await asyncio.sleep(0)
