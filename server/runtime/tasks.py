"""Work that runs beside requests, and ends with the server."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from protocol.errors import Refusal
from store.errors import StoreError

T = TypeVar("T")

_RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        """Run it in the background. If it fails, that is logged."""
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        if self._closed:
            task.cancel()
        return task

    async def see_through(self, work: Callable[[], Awaitable[object]]) -> None:
        """For what must follow a commit, and so may not fail the request.

        While the store fails, it is tried again in the background. It must be safe to repeat.
        """
        try:
            await work()
        except StoreError as error:
            log.warning("trying again to finish a change: %s", error)
            self.start(self._try_again(work))

    async def _try_again(self, work: Callable[[], Awaitable[object]]) -> None:
        while True:
            await asyncio.sleep(_RETRY_SECONDS)
            with suppress(StoreError):
                await work()
                return

    async def close(self) -> None:
        self._closed = True
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Refusal):
            log.warning("background work was refused: %s", error)
        elif error:
            log.error("background work failed", exc_info=error)
