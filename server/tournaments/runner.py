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
from server.tournaments import changes, rounds
from server.tournaments.event import Event
from server.tournaments.match_referee import MatchReferee
from server.tournaments.news import News
from server.tournaments.race_referee import RaceReferee
from server.tournaments.referee import Referee
from server.tournaments.situation import Activity, Situation, names_of
from server.tournaments.waits import Waits
from store import tournaments
from store.errors import StoreError

# Nothing announces a rename, a ban, or the end of a game that a player was held up by.
POLL_SECONDS = 2.0
# So many are paired in a few milliseconds, which is less than a worker takes to start.
_PAIRED_IN_A_THREAD = 64

# A manager's name and what they did, for the audit log.
Deed = tuple[str, str]

log = logging.getLogger(__name__)


class Runner:
    def __init__(self, parts: EventParts, races: RaceDirector, event: Event) -> None:
        self.event = event
        self.news = News(parts, Situation(event, {}))
        self._parts = parts
        self._waits = Waits(parts.clock)
        referee = RaceReferee if event.rules.format == "race" else MatchReferee
        self._referee: Referee = referee(parts, races, self._waits)
        self._interval: Activity | None = None
        self._arrivals: set[int] = set()
        self._lock = asyncio.Lock()
        self._woken = asyncio.Event()

    async def recover(self) -> None:
        """Take up a stored tournament."""
        self._waits.be_patient(GRACE_SECONDS)
        await self._referee.recover(self.event)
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
                if await self._try_pass() and self.event.over:
                    return
            with suppress(TimeoutError):
                async with asyncio.timeout(self._waits.seconds_to_next(POLL_SECONDS)):
                    await self._woken.wait()

    def deed(self, manager: str, what: str) -> Deed:
        return manager, f"in tournament {self.event.id} ({self.event.name}): {what}"

    async def change(self, how: Callable[[Event], Event], deed: Deed | None = None) -> None:
        async with self._lock:
            self._require_unfinished()
            await self._commit(how(self.event), deed)
            await self.refresh()

    async def correct(self, manager: str, request: CorrectResult) -> None:
        """Also once the tournament is over."""
        async with self._lock:
            where = request.round, request.entrant
            after = changes.corrected(self.event, *where, request.points, request.opponent_points)
            old, new = (changes.pairing_of(event, *where) for event in (self.event, after))
            was, names = (
                dict(zip(old.entrants, old.points, strict=False)),
                self.news.situation.names,
            )
            told = [
                f"{names[each]} {points:g} (was {f'{was[each]:g}' if was else 'undecided'})"
                for each, points in zip(new.entrants, new.points, strict=True)
                if each == request.entrant or points != was.get(each)
            ]
            deed = self.deed(manager, f"corrected round {request.round} to {', '.join(told)}")
            await self._commit(after, deed)
            self._report()

    async def start(self, manager: str) -> None:
        """Begin the first round, or the next one without waiting."""
        async with self._lock:
            self._require_unfinished()
            event = await self._with_people_checked()
            if event.status == "open":
                numbers = [each.account for each in event.active if each.account]
                read = self._parts.database.read
                ratings = await read(tournaments.ratings, event.rules.game, numbers)
                event = changes.started(event, ratings)
            elif event.status == "paused":
                raise Refusal(Code.ILLEGAL, "That tournament is paused. Resume it first.")
            elif event.undecided or event.round == event.rounds:
                raise Refusal(Code.ILLEGAL, f"Round {event.round} is still being played.")
            event = await self._with_draft(event)
            if not event.draft:
                raise Refusal(Code.ILLEGAL, "Nobody is here to be paired.")
            deed = self.deed(manager, f"started round {event.round + 1}")
            await self._commit(rounds.begun(event), deed)
            self._report()

    async def add_time(self, seconds: int, entrant: int | None) -> None:
        async with self._lock:
            if not await self._referee.add_time(self.event, 1000 * seconds, entrant):
                raise Refusal(Code.ILLEGAL, "No such game is being played just now.")

    async def _try_pass(self) -> bool:
        try:
            await self._pass()
        except (StoreError, Refusal) as error:
            log.warning("tournament %d is held up: %s", self.event.id, error)
            self._interval = Activity(f"Held up, and trying again: {error}")
        except Exception:
            log.exception("tournament %d is held up", self.event.id)
            self._interval = Activity("Held up by a fault, and trying again.")
        else:
            return True
        finally:
            self._report()
        return False

    async def _pass(self) -> None:
        """Do whatever is due. A pass that stores anything is followed by another at once."""
        if not self.event.over:
            arrivals = set(self._arrivals)
            event = await self._with_people_checked()
            back = [e.id for e in event.field if e.status == "absent" and e.account in arrivals]
            await self._commit(await self._referee.judge(event.with_status(back, "in")))
            self._arrivals -= arrivals
        await self._referee.arrange(self.event)
        self._interval = None
        if self.event.status == "playing" and not self.event.undecided:
            await self._commit(await self._between_rounds(self.event))
        self._waits.end_pass()

    async def _between_rounds(self, event: Event) -> Event:
        if event.round == event.rounds:
            return changes.finished(event)
        if _deserted(event):
            self._interval = Activity("Waiting for a player to come back.")
            return event
        event = await self._with_draft(event)
        if not event.draft:
            return changes.finished(event)
        coming = event.round + 1
        if event.rules.by_hand:
            self._interval = Activity(f"Waiting for a manager to start round {coming}.")
        elif ends_ms := self._waits.pending(("round", coming), event.rules.break_seconds):
            self._interval = Activity(f"Round {coming} starts in", ends_ms)
        else:
            return rounds.begun(event)
        return event

    async def _with_draft(self, event: Event) -> Event:
        if event.draft:
            return event
        large = len(event.active) > _PAIRED_IN_A_THREAD
        run = self._parts.dealing.pool.run if large else asyncio.to_thread
        return rounds.drafted(event, await run(rounds.next_boards, event))

    async def _with_people_checked(self) -> Event:
        await self._read_people()
        people = self._referee.people
        banned = {number for number, account in people.items() if account.banned}
        return changes.without_the_departed(self.event, people, banned)

    async def _read_people(self) -> None:
        self._referee.people = await self._parts.database.read(tournaments.people, self.event.id)

    async def _commit(self, after: Event, deed: Deed | None = None) -> None:
        if after == self.event and deed is None:
            return
        await self._parts.database.write(tournaments.save, self.event, after, deed)
        if deed:
            log.info("%s %s", *deed)
        if (after.status, after.round) != (self.event.status, self.event.round):
            log.info("tournament %d is %s, in round %d", after.id, after.status, after.round)
            self._interval = None
        self.event = after
        self.wake()

    def _report(self) -> None:
        names = names_of(self.event, self._referee.people)
        self.news.update(Situation(self.event, names, dict(self._referee.boards), self._interval))

    def _require_unfinished(self) -> None:
        if self.event.over:
            ended = "was cancelled" if self.event.status == "cancelled" else "has finished"
            raise Refusal(Code.ILLEGAL, f"That tournament {ended}.")


def _deserted(event: Event) -> bool:
    """Everyone is absent, as when the network is down. A knockout has put them out already."""
    absent = any(entrant.status == "absent" for entrant in event.field)
    present = any(entrant.account for entrant in event.active)
    return absent and not present and event.rules.format != "knockout"
