"""Keys and clicks take effect in the order they were made, however fast they come."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.errors import NoWidget
from textual.worker import Worker

POLL_SECONDS = 0.002
# Keys that have waited longer are dropped, and a slow server no longer holds up new ones.
PATIENCE_SECONDS = 10
NEVER_HELD = ("ctrl+q", "ctrl+c")


class TypeAhead:
    """Holds a key or a click until the one before it has had its effect.

    That effect includes any work which the page on top began with `only="open"` or `only="load"`.
    A key goes to whichever screen is then on top. A click was aimed at what could be seen, so it
    is dropped if another screen has opened.
    """

    def __init__(self, app: App[None], deliver: Callable[[events.Event], Awaitable[None]]) -> None:
        self._app = app
        self._deliver = deliver
        self._held: deque[tuple[events.Event, object]] = deque()
        self._releasing: asyncio.Task[None] | None = None
        self._last_target: object = None
        self._clicked: DOMNode | None = None
        self._overdue: set[Worker[object]] = set()

    @property
    def holding(self) -> bool:
        return bool(self._held)

    async def receive(self, event: events.Event) -> None:
        """Deliver any event, now or in its turn."""
        if not _takes_a_turn(event):
            await self._deliver(event)
        elif self._held or self._in_transit() or self._work("open", "load"):
            self._held.append((event, self._top()))
            if self._releasing is None or self._releasing.done():
                self._releasing = asyncio.create_task(self._release())
        else:
            await self._give(event, self._top())

    async def _give(self, event: events.Event, made_on: object) -> None:
        self._clicked = None
        if isinstance(event, events.MouseEvent):
            if made_on is not self._top():
                return
            with suppress(NoWidget):
                self._clicked = self._app.get_widget_at(event.x, event.y)[0]
        self._last_target = self._target()
        await self._deliver(event)

    async def _release(self) -> None:
        while self._held:
            if await self._settled():
                self._app.call_later(self._give, *self._held.popleft())
            else:
                self._held.clear()

    async def _settled(self) -> bool:
        """Wait for the last key's effect. False if the keys behind it have lost their meaning."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        was_opening = False
        while self._app.is_running and (self._in_transit() or self._work("open", "load")):
            if time.monotonic() > deadline:
                self._overdue = self._work("open", "load")
                return False
            was_opening = was_opening or bool(self._work("open"))
            await asyncio.sleep(POLL_SECONDS)
        was_refused = was_opening and self._target() == self._last_target
        return self._app.is_running and not was_refused

    def _top(self) -> object:
        return self._app.screen if self._app.screen_stack else None

    def _target(self) -> object:
        return self._top(), self._app.screen_stack and self._app.focused

    def _in_transit(self) -> bool:
        if not self._app.screen_stack:
            return False
        screen = self._app.screen
        route = (screen.focused or screen).ancestors_with_self
        if self._clicked and self._clicked.is_running:
            route += self._clicked.ancestors_with_self
        return not screen.is_mounted or any(n.message_queue_size for n in (*route, self._app))

    def _work(self, *groups: str) -> set[Worker[object]]:
        on_top = self._app.screen_stack[-1:]
        return {
            worker
            for worker in self._app.workers
            if worker.group in groups and worker.node in on_top and not worker.is_finished
        } - self._overdue


def _takes_a_turn(event: events.Event) -> bool:
    if event.is_forwarded:
        return False
    if isinstance(event, events.Key):
        return event.key not in NEVER_HELD
    if isinstance(event, events.MouseMove):
        return event.button != 0
    return isinstance(event, events.Paste | events.MouseDown | events.MouseUp)
