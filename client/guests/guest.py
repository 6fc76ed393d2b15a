"""One guest in a worker: their client, its input at a fair pace, and its drawing."""

import asyncio
import codecs
import logging
from collections import deque
from collections.abc import Callable
from contextvars import Context
from functools import partial
from typing import Any

from textual import events
from textual.message import Message

from client.guests.allowance import Allowance
from client.guests.app import GuestApp, Send
from client.guests.channel import Equipment, Opening
from client.guests.colours import in_colours
from client.guests.memory import Memory
from client.guests.metering import cpu_allowance
from client.guests.textual_adapter import InputParser, RemoteDriver, give
from client.net.address import Endpoint

# Input waits while its guest has used more than this share of the worker's time.
CPU_SHARE, CPU_SECONDS_AT_ONCE = 0.15, 3.0
MOST_EVENTS_WAITING = 512
# How far input may run ahead of the client, and so of what it is known to cost.
_EVENTS_AHEAD = 8
_POLL_SECONDS = 0.01
_STARTING_SECONDS = _LEAVING_SECONDS = 5

log = logging.getLogger(__name__)


class Guest:
    def __init__(self, opening: Opening, send: Send) -> None:
        self._opening, self._send = opening, send
        self._equipment = Equipment(**opening.equipment)
        self._size = (opening.size[0], opening.size[1])
        self.cpu = Allowance(CPU_SHARE, CPU_SECONDS_AT_ONCE)
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._parser = InputParser(self._queue)
        self.waiting: deque[Message] = deque()
        self._has_work, self._stopped = asyncio.Event(), asyncio.Event()
        self._redraw_wanted = False
        self._page: dict[str, Any] = {}

    def start(self, turn: asyncio.Lock, on_end: Callable[[], object]) -> None:
        context = Context()
        context.run(cpu_allowance.set, self.cpu)
        self._task = asyncio.create_task(self._live(turn), context=context)
        self._task.add_done_callback(lambda _: on_end())

    def receive(self, kind: str, values: list[Any]) -> None:
        match kind, values:
            case "keys", [keys] if len(self.waiting) < MOST_EVENTS_WAITING:
                self._parser.feed(self._decode(keys))
            case "resize", [columns, rows]:
                self._size = (columns, rows)
            case "redraw", _:
                self._redraw_wanted = True
            case "stop", _:
                self._stopped.set()
        self._has_work.set()

    def _queue(self, event: Message) -> None:
        waiting = self.waiting
        if isinstance(event, events.MouseMove) and waiting and type(waiting[-1]) is type(event):
            waiting.pop()
        if len(waiting) < MOST_EVENTS_WAITING:
            waiting.append(event)
        self._has_work.set()

    async def _live(self, turn: asyncio.Lock) -> None:
        try:
            fault = await self._run(turn)
        except Exception as error:
            fault = error
        if fault:
            log.error("a guest's client stopped on a fault", exc_info=fault)
        self._send("ended", fault is not None)

    async def _run(self, turn: asyncio.Lock) -> BaseException | None:
        async with turn:
            if self._stopped.is_set():
                return None
            app = self.app = self._new_app()
            running = asyncio.create_task(app.run_async(size=self._size))
            feeding = asyncio.create_task(self._feed(app, self._size))
            stopped, ready = map(asyncio.create_task, (self._stopped.wait(), app.ready.wait()))
            first = asyncio.FIRST_COMPLETED
            await asyncio.wait([running, ready], timeout=_STARTING_SECONDS, return_when=first)
        ended, _ = await asyncio.wait([running, feeding, stopped], return_when=first)
        app.exit()
        await asyncio.wait([running], timeout=_LEAVING_SECONDS)
        for task in (running, feeding, stopped, ready):
            task.cancel()
        return app.fault or next(filter(None, (task.exception() for task in ended)), None)

    def _new_app(self) -> GuestApp:
        opening = self._opening
        app = GuestApp(
            Endpoint(**opening.endpoint),
            self._equipment,
            Memory.of(opening.memory),
            self._send,
            name=opening.name,
            resume=opening.resume,
        )
        app.driver_class = partial(RemoteDriver, draw=partial(self._draw, app))  # type: ignore[assignment]
        self._redraw_wanted = False
        return app

    def _draw(self, app: GuestApp, drawing: str) -> None:
        self._send("draw", in_colours(drawing, self._equipment.colours).encode(errors="replace"))
        if self._equipment.browser and (page := app.page()) not in (None, self._page):
            self._page = page or {}
            self._send("page", page)

    async def _feed(self, app: GuestApp, size: tuple[int, int]) -> None:
        await app.ready.wait()
        ahead = 0
        while True:
            await self._has_work.wait()
            while owed := self.cpu.seconds_owed:
                ahead = _EVENTS_AHEAD
                await asyncio.sleep(owed)
            if ahead >= _EVENTS_AHEAD and app.is_behind:
                await asyncio.sleep(_POLL_SECONDS)
                continue
            ahead = ahead + 1 if app.is_behind else 0
            if size != self._size:
                size = self._size
                give(app, events.Resize.from_dimensions(size, None))
            elif self._redraw_wanted:
                self._redraw_wanted, self._page = False, {}
                app.call_later(app.redraw)
            elif self.waiting:
                give(app, self.waiting.popleft())
            else:
                self._has_work.clear()
            await asyncio.sleep(0)
