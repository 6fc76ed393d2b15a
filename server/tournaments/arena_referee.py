"""Keeps an arena's time, and pairs whoever is free."""

from dataclasses import dataclass, field

from server.runtime.clock import Stopwatch
from server.tournaments import changes
from server.tournaments.formats import arena, format_of
from server.tournaments.match_referee import MatchReferee
from server.tournaments.reports import Activity
from server.tournaments.state import State
from store import tournaments
from store.tournaments import Entrant, Pairing

# After their rest, two who have just met wait so long for anyone else.
REMATCH_SECONDS = 4
_SAVE_CLOCK_MS = 3000
# A large field is paired in batches, which hold nearer opponents.
_BATCH_SECONDS_A_PLAYER = 0.03
_LONGEST_BATCH_SECONDS = 2
_JITTER_MS = 100


@dataclass
class ArenaReferee(MatchReferee):
    """Games that are in play at the end go on, but don't count for it."""

    _stopwatch: Stopwatch | None = None
    _saved_ms: int = 0
    _ends_ms: int = 0
    # In the order that they became free.
    _free: dict[int, None] = field(default_factory=dict)
    _have_played: set[int] = field(default_factory=set)

    async def recover(self, state: State) -> None:
        if state.status != "finished":
            await super().recover(state)

    async def judge(self, state: State) -> State:
        left_ms = self._keep_time(state)
        state = await super().judge(state)
        if state.status != "playing":
            return state
        if left_ms <= 0 or (len(state.pairings) >= arena.MOST_GAMES and not state.undecided):
            return changes.moved_to(state, "finished")
        return self._with_new_games(state)

    async def arrange(self, state: State) -> None:
        if state.status == "finished":
            self._rooms.clear()
        await super().arrange(state)
        elapsed_ms = 1000 * state.rules.limit_seconds - self._keep_time(state)
        if elapsed_ms - self._saved_ms >= _SAVE_CLOCK_MS and not state.over:
            await self.parts.database.write(tournaments.save_clock, state.id, elapsed_ms)
            self._saved_ms = elapsed_ms

    async def call_time(self, state: State) -> State:
        return changes.moved_to(await super().judge(state), "finished")

    def _keep_time(self, state: State) -> int:
        """The time left. It stands still in a pause, a freeze of all its players, or a crash."""
        self._stopwatch = self._stopwatch or Stopwatch(self.parts.clock, state.elapsed_ms)
        here = {each.account for each in state.active} & self.parts.presence.by_number.keys()
        all_frozen = bool(here) and here <= self.parts.rooms.frozen
        self._stopwatch.run(state.status == "playing" and not all_frozen)
        left_ms = 1000 * state.rules.limit_seconds - self._stopwatch.elapsed_ms()
        ends_ms = self.parts.clock.now_ms() + left_ms
        if abs(ends_ms - self._ends_ms) > _JITTER_MS:
            self._ends_ms = ends_ms
        self.overall = Activity("The arena ends in", self._ends_ms)
        self.waits.pending(("end", self._ends_ms), left_ms / 1000)
        return left_ms

    def _with_new_games(self, state: State) -> State:
        away = set(self.offline(state, [entrant.id for entrant in state.active]))
        present = [entrant for entrant in state.active if entrant.id not in away]
        rested = self._rested(state, present)
        seconds = min(_BATCH_SECONDS_A_PLAYER * len(present), _LONGEST_BATCH_SECONDS)
        batching = state.pairings and self.waits.pending(("batch", len(state.pairings)), seconds)
        if batching or len(rested) < 2:
            return state
        cards, lines = arena.cards(state), format_of(state.rules).standings(state)
        positions = {line.entrant: position for position, line in enumerate(lines)}
        # Computers play each other only if no person has joined.
        people = any(entrant.account for entrant in state.active)
        filling = {entrant.id for entrant in present if entrant.computer and people}
        seekers = [
            arena.Seeker(each, positions[each], cards[each], each in filling, waited)
            for each, waited in rested.items()
        ]
        pairs = arena.pair(seekers, state.are_apart)[: arena.MOST_GAMES - len(state.pairings)]
        new = [Pairing(1, board, pair) for board, pair in enumerate(pairs, len(state.pairings) + 1)]
        return state.with_pairings(new) if new else state

    def _rested(self, state: State, present: list[Entrant]) -> dict[int, bool]:
        """Who can be paired, longest wait first; and whether they may meet their last opponent."""
        playing = {each for pairing in state.undecided for each in pairing.entrants}
        self._have_played |= playing
        free = dict.fromkeys(
            entrant.id
            for entrant in present
            if entrant.id not in playing
            and entrant.account not in self.parts.rooms.frozen
            and not self.is_busy(entrant.account)
        )
        self._free = {each: None for each in self._free if each in free} | free
        rest = state.rules.break_seconds
        return {
            each: len(present) == 2 or not self.waits.pending(("rematch", each), REMATCH_SECONDS)
            for each in self._free
            if each not in self._have_played or not self.waits.pending(("rest", each), rest)
        }
