"""Answers that are slow to make: recent ones kept, and fresh ones made ahead."""

import asyncio
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Coroutine, Hashable
from secrets import randbits
from typing import Any, TypeVar

from server.runtime.tasks import Tasks
from server.runtime.workers import Pool

T = TypeVar("T")

STOCK_DEPTH = 4


class Cache:
    """Keeps the latest answers. Those who ask while one is being made share it."""

    def __init__(self, tasks: Tasks, size: int) -> None:
        self._tasks = tasks
        self._size = size
        self._answers: OrderedDict[Hashable, asyncio.Task[Any]] = OrderedDict()

    async def get(self, key: Hashable, make: Callable[[], Coroutine[Any, Any, T]]) -> T:
        answer = self._answers.get(key)
        if answer is None or (answer.done() and (answer.cancelled() or answer.exception())):
            answer = self._answers[key] = self._tasks.start(make())
        self._answers.move_to_end(key)
        if len(self._answers) > self._size:
            self._answers.popitem(last=False)
        value: T = await asyncio.shield(answer)
        return value


class Stock:
    """Keeps a few of `function(*arguments, seed)` ready, each handed out once."""

    def __init__(self, tasks: Tasks, pool: Pool) -> None:
        self._tasks = tasks
        self._pool = pool
        self._ready: dict[Hashable, deque[Any]] = defaultdict(deque)
        self._filling: set[Hashable] = set()

    def fill(self, function: Callable[..., Any], *arguments: Any) -> None:
        if (function, arguments) not in self._filling:
            self._filling.add((function, arguments))
            self._tasks.start(self._fill(function, arguments))

    async def take(self, function: Callable[..., T], *arguments: Any) -> T:
        ready = self._ready[function, arguments]
        self.fill(function, *arguments)
        if not ready:
            return await self._pool.run(function, *arguments, randbits(63))
        item: T = ready.popleft()
        return item

    async def _fill(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        ready = self._ready[function, arguments]
        try:
            while len(ready) < STOCK_DEPTH:
                # As one owner, all stocking leaves a worker free for players who are waiting.
                ready.append(await self._pool.run(function, *arguments, randbits(63), owner=self))
        finally:
            self._filling.discard((function, arguments))
