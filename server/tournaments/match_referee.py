"""Sees pairings of two played: opens each game, and notes its result or who failed to come."""

import asyncio
from contextlib import suppress

from protocol.errors import Refusal
from server.games.dealing import MatchTerms
from server.games.interface import AddTime, Forfeit, Outcome
from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.rooms import seating
from server.rooms.room import Room
from server.tournaments import changes, match
from server.tournaments.event import Event
from server.tournaments.referee import Referee, game_key, why_closed
from server.tournaments.situation import Activity, names_of
from server.tournaments.waits import Waits
from store.tournaments import Pairing

# However short the wait for a missing player, one who is there has this long for a first move.
FIRST_MOVE_SECONDS = 30

_SCORES = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5}


class MatchReferee(Referee):
    def __init__(self, parts: EventParts, races: RaceDirector, waits: Waits) -> None:
        super().__init__(parts, races, waits)
        self._rooms: dict[str, Room] = {}
        self._due: list[Pairing] = []
        self._reasons: dict[str, str] = {}

    async def recover(self, event: Event) -> None:
        for key in (game_key(event, pairing) for pairing in event.undecided):
            for room in await self.parts.rooms.find(key=key):
                self._rooms[key] = room
        for room in await self.parts.rooms.find(event=event.tag, unfinished=True):
            if room not in self._rooms.values():
                await room.cancel(why_closed(event))

    async def judge(self, event: Event) -> Event:
        self.boards, self._due = {}, []
        judged = event
        for pairing in event.undecided:
            room = self._rooms.get(game_key(event, pairing))
            if room is None:
                after, absent = self._before_game(event, pairing)
            elif room.status != "finished":
                after, absent = await self._during_game(event, pairing, room)
            elif not room.cancelled:
                after, absent = self._after_game(event, pairing, room)
            elif gone := _withdrawn(event, pairing):
                after, absent = match.forfeited(event, pairing, gone), []
            else:
                return changes.cancelled(judged)
            if after != pairing:
                judged = judged.with_pairings([after]).with_absent(absent)
        return judged

    async def arrange(self, event: Event) -> None:
        wanted = {game_key(event, pairing) for pairing in event.undecided}
        for key in self._rooms.keys() - wanted:
            await self._rooms[key].cancel(self._reasons.pop(key, why_closed(event)))
            del self._rooms[key]
        due = [pairing for pairing in self._due if game_key(event, pairing) in wanted]
        # Together, so that the rooms share a commit. None may still be opening when this returns.
        openings = (self._open(event, pairing) for pairing in due)
        for failure in await asyncio.gather(*openings, return_exceptions=True):
            if failure:
                raise failure

    async def add_time(self, event: Event, ms: int, entrant: int | None) -> bool:
        clocks = [
            (room, seat)
            for pairing in event.undecided
            if (room := self._rooms.get(game_key(event, pairing))) and room.status == "playing"
            for seat, occupant in enumerate(match.next_fixture(event, pairing).entrants)
            if entrant in (None, occupant)
        ]
        await asyncio.gather(*(room.enforce(AddTime(seat=seat, ms=ms)) for room, seat in clocks))
        return bool(clocks)

    def _before_game(self, event: Event, pairing: Pairing) -> tuple[Pairing, list[int]]:
        if event.status != "playing":
            return pairing, []
        if gone := _withdrawn(event, pairing):
            return match.forfeited(event, pairing, gone), []
        name, rest = ("break", game_key(event, pairing)), event.rules.break_seconds
        if pairing.games and (ends_ms := self.waits.pending(name, rest)):
            title = match.next_fixture(event, pairing).title.capitalize()
            self.boards[pairing.board] = Activity(f"{title} starts in", ends_ms)
        elif hold_up := self.held_up(event, pairing, pairing.entrants):
            self.boards[pairing.board] = hold_up
        elif absent := self.offline(event, pairing.entrants):
            return match.forfeited(event, pairing, absent), absent
        else:
            self._due.append(pairing)
        return pairing, []

    async def _during_game(
        self, event: Event, pairing: Pairing, room: Room
    ) -> tuple[Pairing, list[int]]:
        key, fixture = game_key(event, pairing), match.next_fixture(event, pairing)
        self.boards[pairing.board] = _playing(fixture, room)
        for seat, entrant in enumerate(fixture.entrants):
            if entrant in self.offline(event, _withdrawn(event, pairing)):
                if not self.waits.pending_for_player(("gone", key), 0):
                    with suppress(Refusal):
                        await room.enforce(Forfeit(seat=seat, reason="ruling"))
            elif seat in room.game.to_act(room.state) and _never_acted(room, seat):
                seconds = max(event.rules.no_show_seconds or 0, FIRST_MOVE_SECONDS)
                if not self.waits.pending_for_player(("first move", key, seat), seconds):
                    # The room is cancelled rather than lost, so that no rating moves.
                    name = names_of(event, self.people)[entrant]
                    self._reasons[key] = f"{name} made no move, and forfeits."
                    return match.forfeited(event, pairing, [entrant]), [entrant]
        return pairing, []

    def _after_game(self, event: Event, pairing: Pairing, room: Room) -> tuple[Pairing, list[int]]:
        scores = {each.seat: _SCORES.get(each.outcome, 0) for each in room.game.results(room.state)}
        for seat, entrant in enumerate(match.next_fixture(event, pairing).entrants):
            if scores[seat] == 0 and _never_acted(room, seat):
                return match.forfeited(event, pairing, [entrant]), [entrant]
        return match.after_game(event, pairing, scores[0]), []

    async def _open(self, event: Event, pairing: Pairing) -> None:
        rooms, key = self.parts.rooms, game_key(event, pairing)
        game, fixture = rooms.game(event.rules.game), match.next_fixture(event, pairing)
        first, second = (event.entrants[each] for each in fixture.entrants)
        terms = MatchTerms(fixture.base_ms, fixture.increment_ms, (first.computer, second.computer))
        deal = await game.deal_match(self.parts.dealing.context(game), terms)
        players = [self.people.get(each.account or 0) for each in (first, second)]
        seats = seating.seats_for_players(deal, players)
        room = self._rooms[key] = await rooms.open(game, deal, seats, key=key, event=event.tag)
        self.boards[pairing.board] = _playing(fixture, room)
        for player in filter(None, players):
            rooms.bring_in(room, self.parts.presence.sessions_of(player.number))


def _playing(fixture: match.Fixture, room: Room) -> Activity:
    return Activity(f"Playing {fixture.title}.", room=room.id)


def _withdrawn(event: Event, pairing: Pairing) -> list[int]:
    return [each for each in pairing.entrants if event.entrants[each].status == "withdrawn"]


def _never_acted(room: Room, seat: int) -> bool:
    return not room.seats[seat].computer and not room.has_acted(seat)
