"""Bounded pools of processes, for whatever would hold up the event loop."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from portable.streams import use_utf8
from protocol.errors import Code, Refusal

T = TypeVar("T")
MakeExecutor = Callable[[int], Executor]

_ATTEMPTS = 3

log = logging.getLogger(__name__)


def process_executor(size: int) -> Executor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _become_worker)


class Pool:
    """First come, first served, except that one owner has one place in the queue at a time."""

    def __init__(self, size: int, make_executor: MakeExecutor) -> None:
        self._size = size
        self._make_executor = make_executor
        self._executor: Executor | None = None
        # One more than the workers, so that the next job is already there when one ends.
        self._places = asyncio.Semaphore(size + 1)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, function: Callable[..., T], *arguments: Any, owner: Hashable = None) -> T:
        """`function` and its arguments must be picklable. A worker that dies is replaced."""
        turn = asyncio.Lock() if owner is None else self._turns.setdefault(owner, asyncio.Lock())
        with ExitStack() as held:
            for gate in (turn, self._places):
                await gate.acquire()
                held.callback(gate.release)
            for _ in range(_ATTEMPTS):
                job = self._submit(function, arguments)
                try:
                    return await asyncio.wrap_future(job)
                except BrokenExecutor:
                    log.warning("a worker died; starting another")
                except asyncio.CancelledError:
                    # A job that has begun can't be stopped, so it keeps its owner's place.
                    _when_done(job, held.pop_all().close)
                    raise
        raise Refusal(Code.UNAVAILABLE, "The server could not finish that work. Try again.")

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    def _submit(self, function: Callable[..., T], arguments: tuple[Any, ...]) -> Future[T]:
        try:
            if self._executor:
                with suppress(BrokenExecutor):
                    return self._executor.submit(function, *arguments)
            self._executor = self._make_executor(self._size)
            return self._executor.submit(function, *arguments)
        except OSError as error:
            log.warning("a worker could not be started: %s", error)
            if self._executor:
                # Other callers' jobs are left to finish.
                self._executor.shutdown(wait=False)
                self._executor = None
            message = f"The server could not start that work ({error.strerror}). Try again."
            raise Refusal(Code.UNAVAILABLE, message) from error


class Workers:
    """Separate pools, so that a novel being read delays no move, deal or sign-in."""

    def __init__(self, searchers: int, make_executor: MakeExecutor = process_executor) -> None:
        spare_cores = min(max((os.cpu_count() or 2) - 1, 1), 8)
        self.search = Pool(searchers or spare_cores, make_executor)
        self.dealing = Pool(2, make_executor)
        self.files = Pool(1, make_executor)
        self.passwords = Pool(min(spare_cores, 2), make_executor)

    def close(self) -> None:
        for pool in (self.search, self.dealing, self.files, self.passwords):
            pool.close()


def _when_done(job: Future[Any], call: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()

    def tell_the_loop(_: Future[Any]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(call)

    job.add_done_callback(tell_the_loop)


def _become_worker() -> None:
    use_utf8()
    # Ctrl-C reaches the whole process group, and the server decides what follows.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    _leave_a_core_free()
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_a_core_free() -> None:
    """Even a niced worker keeps its core for a few milliseconds, while a move waits."""
    if sys.platform != "linux":
        return
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) > 1:
        # The same for all of one server's workers, and not for every server.
        del cores[os.getppid() % len(cores)]
        with suppress(OSError):
            os.sched_setaffinity(0, cores)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
