"""News for a crowd, gathered up and sent at a bounded cost."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from server.runtime.tasks import Tasks

_PAUSE_SECONDS = 0.05
# Between pauses, in which other requests are answered.
_FRAMES_AT_ONCE = 50


class Subscriber(Protocol):
    def send_bytes(self, data: bytes) -> None: ...


Delivery = tuple[Subscriber, bytes]


class Topic:
    """Soon after any number of touches, sends what `news` yields. A crowd hears less often."""

    def __init__(
        self,
        tasks: Tasks,
        news: Callable[[], Iterable[Delivery]],
        gather_seconds: float = 0.15,
        bytes_per_second: int = 10_000_000,
    ) -> None:
        self.subscribers: set[Subscriber] = set()
        self._tasks = tasks
        self._news = news
        self._gather_seconds = gather_seconds
        self._bytes_at_once = bytes_per_second * _PAUSE_SECONDS
        self._due = False
        self._sending: asyncio.Task[None] | None = None

    def to_subscribers(self, data: bytes) -> Iterator[Delivery]:
        """For `news` to return. It leaves out whoever unsubscribes before their turn."""
        return ((each, data) for each in list(self.subscribers) if each in self.subscribers)

    def touch(self) -> None:
        self._due = True
        if self._sending is None or self._sending.done():
            self._sending = self._tasks.start(self._send())

    def send_now(self) -> None:
        """For news that can't wait. Older news that is still on its way is dropped."""
        if self._sending:
            self._sending.cancel()
        self._sending, self._due = None, False
        for subscriber, data in self._news():
            subscriber.send_bytes(data)

    async def _send(self) -> None:
        while self._due:
            await asyncio.sleep(self._gather_seconds)
            self._due = False
            frames = size = 0
            for subscriber, data in self._news():
                subscriber.send_bytes(data)
                frames, size = frames + 1, size + len(data)
                if frames >= _FRAMES_AT_ONCE or size >= self._bytes_at_once:
                    await asyncio.sleep(_PAUSE_SECONDS * max(1, size / self._bytes_at_once))
                    frames = size = 0
