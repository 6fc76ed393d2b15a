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
from server.tournaments import changes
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

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, parts: EventParts, races: RaceDirector, state: State) -> None:
        self.state = state
        self.feed = TournamentFeed(parts, Snapshot(state, {}))
        self._parts = parts
        self._waits = Waits(parts.clock)
        referee = RaceReferee if format_of(state.rules).contest == "race" else MatchReferee
        self._referee: Referee = referee(parts, races, self._waits)
        self._interval: Activity | None = None
        self._arrivals: set[int] = set()
        self._lock = asyncio.Lock()
        self._woken = asyncio.Event()

    async def recover(self) -> None:
        """Take up a stored tournament."""
        self._waits.be_patient(GRACE_SECONDS)
        await self._referee.recover(self.state)
        await self.refresh()

    async def refresh(self) -> None:
        """Take the entrants' names as they are now."""
        await self._read_people()
        self._report()

    def wake(self) -> None:
        self._woken.set()

    def notice_arrival(self, account: int) -> None:
        """Someone who missed a game is back when they next sign in."""
        self._arrivals.add(account)
        self.wake()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            async with self._lock:
                if await self._try_pass() and self.state.over:
                    return
            with suppress(TimeoutError):
                async with asyncio.timeout(self._waits.seconds_to_next(POLL_SECONDS)):
                    await self._woken.wait()

    def audit_entry(self, manager: str, what: str) -> AuditEntry:
        return manager, f"in tournament {self.state.id} ({self.state.name}): {what}"

    async def change(self, how: Callable[[State], State], entry: AuditEntry | None = None) -> None:
        async with self._lock:
            self._require_unfinished()
            await self._commit(how(self.state), entry)
            await self.refresh()

    async def correct(self, manager: str, request: CorrectResult) -> None:
        """Also once the tournament is over."""
        async with self._lock:
            where = request.round, request.entrant
            after = changes.corrected(self.state, *where, request.points, request.opponent_points)
            old, new = (changes.pairing_of(state, *where) for state in (self.state, after))
            was = dict(zip(old.entrants, old.points, strict=False))
            names = self.feed.snapshot.names
            told = [
                f"{names[each]} {points:g} (was {f'{was[each]:g}' if was else 'undecided'})"
                for each, points in zip(new.entrants, new.points, strict=True)
                if each == request.entrant or points != was.get(each)
            ]
            entry = self.audit_entry(
                manager, f"corrected round {request.round} to {', '.join(told)}"
            )
            await self._commit(after, entry)
            self._report()

    async def start(self, manager: str) -> None:
        """Begin the first round, or the next one without waiting."""
        async with self._lock:
            self._require_unfinished()
            state = await self._with_people_checked()
            if state.status == "open":
                numbers = [each.account for each in state.active if each.account]
                read = self._parts.database.read
                ratings = await read(tournaments.ratings, state.rules.game, numbers)
                state = changes.started(state, ratings)
            elif state.status == "paused":
                raise Refusal(Code.ILLEGAL, "That tournament is paused. Resume it first.")
            elif state.undecided or state.round == state.rounds:
                raise Refusal(Code.ILLEGAL, f"Round {state.round} is still being played.")
            state = await self._with_draft(state)
            if not state.draft:
                raise Refusal(Code.ILLEGAL, "Nobody is here to be paired.")
            entry = self.audit_entry(manager, f"started round {state.round + 1}")
            await self._commit(changes.begun(state), entry)
            self._report()

    async def add_time(self, seconds: int, entrant: int | None) -> None:
        async with self._lock:
            if not await self._referee.add_time(self.state, 1000 * seconds, entrant):
                raise Refusal(Code.ILLEGAL, "No such game is being played just now.")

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
        self._interval = None
        if self.state.status == "playing" and not self.state.undecided:
            await self._commit(await self._between_rounds(self.state))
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
        if state.rules.by_hand:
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

    async def _with_people_checked(self) -> State:
        await self._read_people()
        people = self._referee.people
        banned = {number for number, account in people.items() if account.banned}
        return changes.without_the_departed(self.state, people, banned)

    async def _read_people(self) -> None:
        self._referee.people = await self._parts.database.read(tournaments.people, self.state.id)

    async def _commit(self, after: State, entry: AuditEntry | None = None) -> None:
        if after == self.state and entry is None:
            return
        await self._parts.database.write(tournaments.save, self.state, after, entry)
        if entry:
            log.info("%s %s", *entry)
        if (after.status, after.round) != (self.state.status, self.state.round):
            log.info("tournament %d is %s, in round %d", after.id, after.status, after.round)
            self._interval = None
        self.state = after
        self.wake()

    def _report(self) -> None:
        names = names_of(self.state, self._referee.people)
        self.feed.update(Snapshot(self.state, names, dict(self._referee.boards), self._interval))

    def _require_unfinished(self) -> None:
        if self.state.over:
            ended = "was cancelled" if self.state.status == "cancelled" else "has finished"
            raise Refusal(Code.ILLEGAL, f"That tournament {ended}.")


def _deserted(state: State) -> bool:
    """Everyone is absent, as when the network is down. A knockout has put them out already."""
    absent = any(entrant.status == "absent" for entrant in state.field)
    present = any(entrant.account for entrant in state.active)
    return absent and not present and not format_of(state.rules).eliminates
