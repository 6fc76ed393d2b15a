"""Keeps one tournament going. Every change is stored before anything is done about it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from protocol.errors import Code, Refusal
from protocol.tournaments import CorrectResult
from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.rooms.timers import GRACE_SECONDS
from server.tournaments import changes, decisions
from server.tournaments.arena_referee import ArenaReferee
from server.tournaments.feed import TournamentFeed
from server.tournaments.formats import format_of
from server.tournaments.match_referee import MatchReferee
from server.tournaments.race_referee import RaceReferee
from server.tournaments.referee import Referee
from server.tournaments.reports import Activity, Snapshot, names_of
from server.tournaments.state import State
from server.tournaments.waits import Waits
from store import tournaments
from store.errors import StoreError

# Nothing announces a rename, a ban, or the end of a game that a player was held up by.
POLL_SECONDS = 2.0
# So many are paired in a few milliseconds, which is less than a worker takes to start.
_PAIRED_IN_A_THREAD = 64

# A manager's name and what they did, for the audit log.
AuditEntry = tuple[str, str]
Change = Callable[[State], State]

log = logging.getLogger(__name__)


class Runner:
    """`changed` is called whenever its state has."""

    def __init__(
        self, parts: EventParts, races: RaceDirector, state: State, changed: Callable[[], None]
    ) -> None:
        self.state = state
        self.feed = TournamentFeed(parts, Snapshot(state, {}))
        self._parts = parts
        self._changed = changed
        self._waits = Waits(parts.clock)
        self._referee = _referee_for(state)(parts, races, self._waits)
        self._interval: Activity | None = None
        self._arrivals: set[int] = set()
        self._lock = asyncio.Lock()
        self._woken = asyncio.Event()
        self._running: asyncio.Task[None] | None = None

    async def recover(self) -> None:
        """Take up a stored tournament."""
        self._waits.be_patient(GRACE_SECONDS)
        await self._referee.recover(self.state)
        await self.refresh()

    async def refresh(self) -> None:
        """Take the entrants' names as they are now."""
        await self._read_people()
        self._report()

    async def follow_accounts(self) -> None:
        """A deleted player's number may be given out again, so it goes from memory at once."""
        async with self._lock:
            await self._read_people()
            self.state = changes.without_the_deleted(self.state, self._referee.people)
            self._report()
            self.wake()

    def wake(self) -> None:
        self._woken.set()
        if not self.state.over and (self._running is None or self._running.done()):
            self._running = self._parts.tasks.start(self._run())

    def notice_arrival(self, account: int) -> None:
        """Someone who missed a game is back when they next sign in."""
        self._arrivals.add(account)
        self.wake()

    def audit_entry(self, manager: str, what: str) -> AuditEntry:
        return manager, f"in tournament {self.state.id} ({self.state.name}): {what}"

    async def change(
        self, how: Change, entry: AuditEntry | None = None, *, even_if_over: bool = False
    ) -> None:
        async with self._lock:
            if not even_if_over:
                self._require_unfinished()
            await self._commit_and_tell(how(self.state), entry)

    async def rearrange(self, how: Change, entry: AuditEntry) -> None:
        """Change the round to come, which is paired first if it can be, and then held."""
        async with self._lock:
            state = decisions.held(await self._seeded(await self._checked()))
            state = how(state if state.undecided else await self._with_draft(state))
            state = state if state.undecided else await self._with_draft(state)
            await self._commit_and_tell(state, entry)

    async def correct(self, manager: str, request: CorrectResult) -> None:
        """Also once the tournament is over."""
        async with self._lock:
            entrant, names = request.entrant, self.feed.snapshot.names
            old = decisions.pairing_of(self.state, request.round, entrant, request.board)
            points = request.points, request.opponent_points
            after = decisions.corrected(self.state, old, entrant, *points)
            new = decisions.pairing_of(after, old.round, entrant, old.board)
            was = dict(zip(old.entrants, old.points, strict=False))
            told = [
                f"{names[each]} {points:g} (was {f'{was[each]:g}' if was else 'undecided'})"
                for each, points in zip(new.entrants, new.points, strict=True)
                if each == entrant or points != was.get(each)
            ]
            what = f"corrected round {request.round} to {', '.join(told)}"
            await self._commit_and_tell(after, self.audit_entry(manager, what))

    async def start(self, manager: str, *, without_absent: bool = False) -> None:
        """Begin the first round, or the next one without waiting."""
        async with self._lock:
            state = await self._checked()
            if state.status == "paused":
                raise Refusal(Code.ILLEGAL, "That tournament is paused. Resume it first.")
            if without_absent and state.undecided:
                await self._stop_waiting(manager)
                return
            if state.undecided or 0 < state.round == state.rounds:
                raise Refusal(Code.ILLEGAL, f"Round {state.round} is still being played.")
            if without_absent:
                absent = self._referee.offline(state, [each.id for each in state.active])
                state = decisions.without_the_absent(state, absent)
            state = await self._with_draft(await self._seeded(state))
            if not state.draft and not format_of(state.rules).continuous:
                raise Refusal(Code.ILLEGAL, "Nobody is here to be paired.")
            entry = self.audit_entry(manager, f"started round {state.round + 1}")
            await self._commit_and_tell(changes.begun(state), entry)

    async def call_time(self, manager: str) -> None:
        async with self._lock:
            state = await self._checked()
            if not state.round or not (state.undecided or format_of(state.rules).continuous):
                raise Refusal(Code.ILLEGAL, "No round is being played just now.")
            await self._commit_and_tell(await self._referee.call_time(state))
            what = f"called time on round {state.round}"
            await self._parts.audit.note(*self.audit_entry(manager, what))

    async def add_time(self, seconds: int, entrant: int | None) -> None:
        async with self._lock:
            if not await self._referee.add_time(self.state, 1000 * seconds, entrant):
                raise Refusal(Code.ILLEGAL, "No such game is being played just now.")

    async def _stop_waiting(self, manager: str) -> None:
        missing = [each for live in self._referee.boards.values() for each in live.missing]
        if not missing:
            raise Refusal(Code.ILLEGAL, "Nobody is being waited for.")
        entry = self.audit_entry(manager, f"stopped waiting for {len(missing)}")
        await self._commit(self.state, entry)
        for each in missing:
            self._waits.cut_short(each.wait)

    async def _run(self) -> None:
        while True:
            self._woken.clear()
            async with self._lock:
                if await self._try_pass() and self.state.over:
                    return
            # What a pass costs grows with the tournament, so a large one takes its news in batches.
            await asyncio.sleep(len(self.state.entrants) / 2000 + len(self.state.pairings) / 30_000)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._waits.seconds_to_next(POLL_SECONDS)):
                    await self._woken.wait()

    async def _try_pass(self) -> bool:
        try:
            await self._pass()
        except (StoreError, Refusal) as error:
            log.warning("tournament %d is held up: %s", self.state.id, error)
            self._interval = Activity(f"Held up, and trying again: {error}")
        except Exception:
            log.exception("tournament %d is held up", self.state.id)
            self._interval = Activity("Held up by a fault, and trying again.")
        else:
            return True
        finally:
            self._report()
        return False

    async def _pass(self) -> None:
        """Do whatever is due. A pass that stores anything is followed by another at once."""
        if not self.state.over:
            arrivals = set(self._arrivals)
            state = await self._with_people_checked()
            back = [e.id for e in state.field if e.status == "absent" and e.account in arrivals]
            await self._commit(await self._referee.judge(state.with_status(back, "in")))
            self._arrivals -= arrivals
        await self._referee.arrange(self.state)
        state, self._interval = self.state, self._referee.overall
        in_play = state.undecided or state.to_replay or format_of(state.rules).continuous
        if state.status == "playing" and not in_play:
            await self._commit(await self._between_rounds(state))
        self._waits.end_pass()

    async def _between_rounds(self, state: State) -> State:
        if state.round == state.rounds:
            return changes.moved_to(state, "finished")
        if _deserted(state):
            self._interval = Activity("Waiting for a player to come back.")
            return state
        state = await self._with_draft(state)
        if not state.draft:
            return changes.moved_to(state, "finished")
        coming = state.round + 1
        if state.rules.by_hand or state.held:
            self._interval = Activity(f"Waiting for a manager to start round {coming}.")
        elif ends_ms := self._waits.pending(("round", coming), state.rules.break_seconds):
            self._interval = Activity(f"Round {coming} starts in", ends_ms)
        else:
            return changes.begun(state)
        return state

    async def _with_draft(self, state: State) -> State:
        if state.draft or not state.active:
            return state
        large = len(state.active) > _PAIRED_IN_A_THREAD
        run = self._parts.dealing.pool.run if large else asyncio.to_thread
        return changes.drafted(state, await run(format_of(state.rules).next_boards, state))

    async def _seeded(self, state: State) -> State:
        if state.status != "open":
            return state
        numbers = [each.account for each in state.field if each.account]
        ratings = await self._parts.database.read(tournaments.ratings, state.rules.game, numbers)
        return changes.started(state, ratings)

    async def _checked(self) -> State:
        self._require_unfinished()
        return await self._with_people_checked()

    async def _with_people_checked(self) -> State:
        await self._read_people()
        people = self._referee.people
        banned = {number for number, account in people.items() if account.banned}
        state = changes.without_the_departed(self.state, people, banned)
        return changes.with_groups(state, self._parts.settings.groups)

    async def _read_people(self) -> None:
        self._referee.people = await self._parts.database.read(tournaments.people, self.state.id)

    async def _commit_and_tell(self, after: State, entry: AuditEntry | None = None) -> None:
        await self._commit(after, entry)
        with suppress(StoreError):  # The change stands, and the next pass reads them again.
            await self._read_people()
        self._report()

    async def _commit(self, after: State, entry: AuditEntry | None = None) -> None:
        if after.status == "finished":
            after = changes.with_places(after)
        if after == self.state and entry is None:
            return
        await self._parts.database.write(tournaments.save, self.state, after, entry)
        if entry:
            log.info("%s %s", *entry)
        if (after.status, after.round) != (self.state.status, self.state.round):
            log.info("tournament %d is %s, in round %d", after.id, after.status, after.round)
            self._interval = None
        if after.rules.format != self.state.rules.format:
            was = self._referee
            self._referee = _referee_for(after)(self._parts, was.races, self._waits, was.people)
        self.state = after
        self.wake()
        self._changed()

    def _report(self) -> None:
        names = names_of(self.state, self._referee.people)
        self.feed.update(Snapshot(self.state, names, dict(self._referee.boards), self._interval))

    def _require_unfinished(self) -> None:
        if self.state.over:
            ended = "was cancelled" if self.state.status == "cancelled" else "has finished"
            raise Refusal(Code.ILLEGAL, f"That tournament {ended}.")


def _referee_for(state: State) -> type[Referee]:
    format = format_of(state.rules)
    if format.contest == "race":
        return RaceReferee
    return ArenaReferee if format.continuous else MatchReferee


def _deserted(state: State) -> bool:
    """Everyone is absent, as when the network is down. A knockout has put them out already."""
    absent = any(entrant.status == "absent" for entrant in state.field)
    present = any(entrant.account for entrant in state.active)
    return absent and not present and not format_of(state.rules).eliminates
