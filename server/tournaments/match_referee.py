"""Sees pairings of two played: opens each game, and notes its result or who failed to come."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from protocol.errors import Refusal
from server.games.dealing import MatchTerms
from server.games.interface import AddTime, Forfeit, Outcome
from server.rooms import seating
from server.rooms.room import Room
from server.tournaments import changes, decisions, match
from server.tournaments.formats import format_of
from server.tournaments.referee import Referee, game_key, why_closed
from server.tournaments.reports import Activity, Missing, names_of
from server.tournaments.state import State
from store.tournaments import Pairing

# However short the wait for a missing player, one who is there has this long for a first move.
FIRST_MOVE_SECONDS = 30
# Until then, they are not shown as missing.
_UNREMARKED_SECONDS = 10

_SCORES = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5}


@dataclass
class MatchReferee(Referee):
    _rooms: dict[str, Room] = field(default_factory=dict)
    _due: list[Pairing] = field(default_factory=list)
    _reasons: dict[str, str] = field(default_factory=dict)

    async def recover(self, state: State) -> None:
        for key in (game_key(state, pairing) for pairing in state.undecided):
            for room in await self.parts.rooms.find(key=key):
                self._rooms[key] = room
        for room in await self.parts.rooms.find(event=str(state.ref), unfinished=True):
            if room not in self._rooms.values():
                await room.cancel(why_closed(state))

    async def judge(self, state: State) -> State:
        self.boards, self._due = {}, []
        changed: list[Pairing] = []
        no_shows = []
        for pairing in state.undecided:
            room = self._rooms.get(game_key(state, pairing))
            if room is None:
                after, absent = self._before_game(state, pairing)
            elif room.status != "finished":
                after, absent = await self._during_game(state, pairing, room)
            elif not room.cancelled:
                after, absent = self._after_game(state, pairing, room)
            elif gone := _withdrawn(state, pairing):
                after, absent = changes.forfeited(state, pairing, gone), []
            else:
                return changes.moved_to(state.with_pairings(changed), "cancelled")
            if after != pairing:
                changed.append(after)
                no_shows += absent
        if changed:
            state = state.with_pairings(changed).with_absent(no_shows)
        return format_of(state.rules).with_replays(state)

    async def call_time(self, state: State) -> State:
        state = await self.judge(state)
        waiting = [p for p in state.undecided if game_key(state, p) not in self._rooms]
        absent = self.offline(state, [each for pairing in waiting for each in pairing.entrants])
        for pairing in state.undecided:
            self._reasons[game_key(state, pairing)] = "A manager called time on the round."
        return decisions.with_time_called(state, absent).with_absent(absent)

    async def arrange(self, state: State) -> None:
        wanted = {game_key(state, pairing) for pairing in state.undecided}
        for key in self._rooms.keys() - wanted:
            await self._rooms[key].cancel(self._reasons.pop(key, why_closed(state)))
            del self._rooms[key]
        due = [pairing for pairing in self._due if game_key(state, pairing) in wanted]
        # Together, so that the rooms share a commit. None may still be opening when this returns.
        openings = (self._open(state, pairing) for pairing in due)
        for failure in await asyncio.gather(*openings, return_exceptions=True):
            if failure:
                raise failure

    async def add_time(self, state: State, ms: int, entrant: int | None) -> bool:
        clocks = [
            (room, seat)
            for pairing in state.undecided
            if (room := self._rooms.get(game_key(state, pairing))) and room.status == "playing"
            for seat, occupant in enumerate(match.next_fixture(state, pairing).entrants)
            if entrant in (None, occupant)
        ]
        adding = (room.enforce(AddTime(seat=seat, ms=ms)) for room, seat in clocks)
        outcomes = await asyncio.gather(*adding, return_exceptions=True)
        # It is refused only if no clock changed.
        if outcomes and all(outcomes) and isinstance(outcomes[0], BaseException):
            raise outcomes[0]
        return bool(clocks)

    def _before_game(self, state: State, pairing: Pairing) -> tuple[Pairing, list[int]]:
        if state.status != "playing":
            return pairing, []
        if gone := _withdrawn(state, pairing):
            return changes.forfeited(state, pairing, gone), []
        name, rest = ("break", game_key(state, pairing)), state.rules.break_seconds
        if pairing.games and (ends_ms := self.waits.pending(name, rest)):
            title = match.next_fixture(state, pairing).title.capitalize()
            self.boards[pairing.slot] = Activity(f"{title} starts in", ends_ms)
        elif hold_up := self.held_up(state, pairing, pairing.entrants):
            self.boards[pairing.slot] = hold_up
        elif absent := self.offline(state, pairing.entrants):
            return changes.forfeited(state, pairing, absent), absent
        else:
            self._due.append(pairing)
        return pairing, []

    async def _during_game(
        self, state: State, pairing: Pairing, room: Room
    ) -> tuple[Pairing, list[int]]:
        key, fixture = game_key(state, pairing), match.next_fixture(state, pairing)
        self.boards[pairing.slot] = _playing(fixture, room)
        for seat, entrant in enumerate(fixture.entrants):
            if entrant in self.offline(state, _withdrawn(state, pairing)):
                if not self.waits.pending_for_player(("gone", key), 0):
                    with suppress(Refusal):
                        await room.enforce(Forfeit(seat=seat, reason="ruling"))
            elif seat in room.game.to_act(room.state) and _is_awaited(room, seat):
                seconds = max(state.rules.no_show_seconds or 0, FIRST_MOVE_SECONDS)
                wait = ("first move", key, seat)
                if ends_ms := self.waits.pending_for_player(wait, seconds):
                    if ends_ms - self.parts.clock.now_ms() < 1000 * (seconds - _UNREMARKED_SECONDS):
                        missing = (Missing(entrant, "make a first move", ends_ms, wait),)
                        self.boards[pairing.slot] = _playing(fixture, room)._replace(
                            missing=missing
                        )
                else:
                    # The room is cancelled rather than lost, so that no rating moves.
                    name = names_of(state, self.people)[entrant]
                    self._reasons[key] = f"{name} made no move, and forfeits."
                    return changes.forfeited(state, pairing, [entrant]), [entrant]
        return pairing, []

    def _after_game(self, state: State, pairing: Pairing, room: Room) -> tuple[Pairing, list[int]]:
        scores = {each.seat: _SCORES.get(each.outcome, 0) for each in room.game.results(room.state)}
        for seat, entrant in enumerate(match.next_fixture(state, pairing).entrants):
            if scores[seat] == 0 and _never_acted(room, seat):
                return changes.forfeited(state, pairing, [entrant]), [entrant]
        return changes.after_game(state, pairing, scores[0]), []

    async def _open(self, state: State, pairing: Pairing) -> None:
        rooms, key = self.parts.rooms, game_key(state, pairing)
        game, fixture = rooms.game(state.rules.game), match.next_fixture(state, pairing)
        first, second = (state.entrants[each] for each in fixture.entrants)
        terms = MatchTerms(fixture.base_ms, fixture.increment_ms, (first.computer, second.computer))
        deal = await game.deal_match(self.parts.dealing.context(game), terms)
        players = [self.people.get(each.account or 0) for each in (first, second)]
        seats = seating.seats_for_players(deal, players)
        room = self._rooms[key] = await rooms.open(game, deal, seats, key=key, event=state.ref)
        self.boards[pairing.slot] = _playing(fixture, room)
        for player in filter(None, players):
            rooms.bring_in(room, self.parts.presence.sessions_of(player.number))


def _playing(fixture: match.Fixture, room: Room) -> Activity:
    return Activity(f"Playing {fixture.title}.", room=room.id)


def _withdrawn(state: State, pairing: Pairing) -> list[int]:
    return [each for each in pairing.entrants if state.entrants[each].status == "withdrawn"]


def _is_awaited(room: Room, seat: int) -> bool:
    return _never_acted(room, seat) and not room.is_frozen()


def _never_acted(room: Room, seat: int) -> bool:
    return not room.seats[seat].computer and not room.has_acted(seat)
