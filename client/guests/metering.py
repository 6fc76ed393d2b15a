"""Charging each guest for the time that their own tasks take, on a loop that many share."""

import asyncio
import time
from collections.abc import Coroutine, Generator
from contextvars import ContextVar
from typing import Any

from client.guests.allowance import Allowance

# A longer step was held up by something else, such as the host's sleep.
_MOST_SECONDS_A_STEP = 1
# Tasks inherit it from the one that starts them.
cpu_allowance: ContextVar[Allowance | None] = ContextVar("cpu_allowance", default=None)


def meter_new_tasks() -> None:
    asyncio.get_running_loop().set_task_factory(_new_task)


def _new_task(loop: asyncio.AbstractEventLoop, work: Any, **options: Any) -> asyncio.Task[Any]:
    context = options.get("context")
    allowance = cpu_allowance.get() if context is None else context.get(cpu_allowance)
    return asyncio.Task(_Metered(work, allowance) if allowance else work, loop=loop, **options)


class _Metered(Coroutine[Any, Any, Any]):
    __slots__ = ("_allowance", "_work")

    def __init__(self, work: Coroutine[Any, Any, Any], allowance: Allowance) -> None:
        self._work, self._allowance = work, allowance

    def send(self, value: Any) -> Any:
        started = time.perf_counter()
        try:
            return self._work.send(value)
        finally:
            self._allowance.spend(min(time.perf_counter() - started, _MOST_SECONDS_A_STEP))

    def throw(self, *error: Any) -> Any:
        return self._work.throw(*error)

    def close(self) -> None:
        self._work.close()

    def __await__(self) -> Generator[Any, None, Any]:
        return self._work.__await__()
