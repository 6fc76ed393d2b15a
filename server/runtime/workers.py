"""Bounded pools of processes, for whatever would hold up the event loop."""

import asyncio
import heapq
import itertools
import logging
import multiprocessing
import os
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from protocol.errors import Code, Refusal
from server.runtime.priority import become_worker, take_only_idle_time

T = TypeVar("T")
MakeExecutor = Callable[[int], Executor]

_ATTEMPTS = 3
# The spare worker gets next to no time on a busy machine. After this, another takes its job.
SPARE_SECONDS = 4.0

log = logging.getLogger(__name__)


def process_executor(size: int) -> Executor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), become_worker)


class _Worker:
    """It starts with its first job, and again after it has died."""

    def __init__(self, make_executor: MakeExecutor, *, spare: bool) -> None:
        self.spare = spare
        self.busy = False
        self._make_executor = make_executor
        self._executor: Executor | None = None

    def submit(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> Future[T]:
        try:
            if self._executor:
                with suppress(BrokenExecutor):
                    return self._executor.submit(function, *arguments)
            self._executor = self._make_executor(1)
            if self.spare:
                self._executor.submit(take_only_idle_time)
            return self._executor.submit(function, *arguments)
        except OSError as error:
            log.warning("a worker could not be started: %s", error)
            self.close()
            message = f"The server could not start that work ({error.strerror}). Try again."
            raise Refusal(Code.UNAVAILABLE, message) from error

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None


class Pool:
    """Urgent jobs first, then first come, first served. One owner has one place at a time.

    With `spare`, one more worker uses the core that is kept for the event loop, while it is idle.
    """

    def __init__(self, size: int, make_executor: MakeExecutor, *, spare: bool = False) -> None:
        self._workers = [_Worker(make_executor, spare=at == size) for at in range(size + spare)]
        self._waiting: list[tuple[bool, int, asyncio.Future[_Worker]]] = []
        self._arrivals = itertools.count()
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self,
        function: Callable[..., T],
        *arguments: Any,
        owner: Hashable = None,
        urgent: bool = False,
    ) -> T:
        """`function` and its arguments must be picklable. A worker that dies is replaced."""
        turn = asyncio.Lock() if owner is None else self._turns.setdefault(owner, asyncio.Lock())
        await turn.acquire()
        with ExitStack() as held:
            held.callback(turn.release)
            for _ in range(_ATTEMPTS):
                worker = await self._take_worker(urgent)
                job = self._start(worker, function, arguments)
                try:
                    async with asyncio.timeout(SPARE_SECONDS if worker.spare else None):
                        return await asyncio.wrap_future(job)
                except BrokenExecutor:
                    log.warning("a worker died; starting another")
                except TimeoutError:
                    urgent = True
                except asyncio.CancelledError:
                    # A job that has begun can't be stopped, so it keeps its owner's place.
                    if not worker.spare:
                        _when_done(job, held.pop_all().close)
                    raise
        raise Refusal(Code.UNAVAILABLE, "The server could not finish that work. Try again.")

    def close(self) -> None:
        for worker in self._workers:
            worker.close()

    async def _take_worker(self, urgent: bool) -> _Worker:
        given: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (not urgent, next(self._arrivals), given))
        self._hand_out()
        try:
            return await given
        except asyncio.CancelledError:
            if not given.cancelled():
                self._release(given.result())
            raise

    def _start(
        self, worker: _Worker, function: Callable[..., T], arguments: tuple[Any, ...]
    ) -> Future[T]:
        try:
            job = worker.submit(function, arguments)
        except BaseException:
            self._release(worker)
            raise
        _when_done(job, lambda: self._release(worker))
        return job

    def _release(self, worker: _Worker) -> None:
        worker.busy = False
        self._hand_out()

    def _hand_out(self) -> None:
        for worker in self._workers:
            while self._waiting and not worker.busy:
                can_wait, _, given = self._waiting[0]
                if worker.spare and not can_wait:
                    return
                heapq.heappop(self._waiting)
                if not given.cancelled():
                    worker.busy = True
                    given.set_result(worker)


class Workers:
    """Separate pools, so that a novel being read delays no move, deal or sign-in."""

    def __init__(self, searchers: int, make_executor: MakeExecutor = process_executor) -> None:
        other_cores = min(max((os.cpu_count() or 2) - 1, 1), 8)
        self.search = Pool(searchers or other_cores, make_executor, spare=not searchers)
        self.dealing = Pool(2, make_executor)
        self.files = Pool(1, make_executor)
        self.passwords = Pool(min(other_cores, 2), make_executor)

    def close(self) -> None:
        for pool in (self.search, self.dealing, self.files, self.passwords):
            pool.close()


def _when_done(job: Future[Any], call: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def tell_the_loop(_: Future[Any]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(call)

    job.add_done_callback(tell_the_loop)
