"""One guest's visit: their client in a worker, and the page or SSH session that shows it."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import asdict
from enum import Enum
from typing import Any, Protocol

from client.guests.channel import Equipment, Opening
from client.guests.memory import Memory
from client.guests.pool import Client, Worker
from client.net.address import Endpoint
from protocol.text import name_key

# A terminal with more than this waiting for it is disconnected.
MOST_BYTES_WAITING = 2**20
# How long a client waits for its page to come back. Meanwhile the player counts as present.
RELOAD_SECONDS = 15
NAMELESS_SECONDS = 600
MAX_COLUMNS, MAX_ROWS = 320, 100

_FAULTS_SECONDS = 120
_FAULTS_TO_LEAVE_THE_ROOM, _FAULTS_TO_END = 3, 5
# The alternate screen, the mouse and bracketed paste, with no cursor and no wrapping.
_MODES = b"\x1b[?1049h\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l"
RESTORE_MODES = b"\x1b[?7h\x1b[?25h\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[0m\x1b[?1049l"


class Ending(Enum):
    """Why a visit is over, in words for the guest."""

    LEFT = "You have left. Your games are kept."
    ELSEWHERE = "Parlour is now open in another tab."
    FULL = "Every place for a guest is taken. Try again in a while, or ask the host."
    TOO_OFTEN = "Too many visits have begun from your address. Try again in a minute."
    GAVE_WAY = "The server is full, and your place was needed. Your games are kept."
    NAMELESS = "Nobody signed in, so the place was given back."
    FAULT = "Parlour stopped on a fault of its own. Your games are kept."
    STOPPING = "The server is stopping. Your games are kept."


class Terminal(Protocol):
    """None of these waits."""

    def draw(self, data: bytes) -> None: ...

    def describe(self, page: dict[str, Any]) -> None:
        """What a browser needs beside the drawing: the colours, and where text is typed."""

    def end(self, ending: Ending) -> None: ...


class Visit:
    """`keep` is called whenever `memory` changes, and `on_end` once."""

    def __init__(
        self,
        workers: list[Worker],
        address: str,
        endpoint: Endpoint,
        equipment: Equipment,
        memory: Memory,
        keep: Callable[[], None],
        on_end: Callable[["Visit"], None],
    ) -> None:
        self.address, self.memory = address, memory
        self.terminal: Terminal | None = None
        self.name = ""
        """Who is signed in."""
        self.nameless_since = self.last_key_at = time.monotonic()
        self._workers, self._endpoint, self._equipment = workers, endpoint, equipment
        self._keep, self._on_end = keep, on_end
        self._client: Client | None = None
        self._size = (80, 24)
        self._opening_name = ("", False)
        self._faults: list[float] = []
        self._deadline: asyncio.TimerHandle | None = None
        self._over = False

    def begin(self, name: str, *, resume: bool) -> None:
        """With `resume`, sign in as `name`. Otherwise only fill the name field."""
        self._opening_name = (name, resume)
        self._client = Client(self._workers, self._receive)
        opening = Opening(
            asdict(self._endpoint),
            asdict(self._equipment),
            asdict(self.memory),
            self._size,
            name,
            resume,
        )
        self._client.send("start", asdict(opening))

    def attach(self, terminal: Terminal, columns: int, rows: int) -> None:
        """Show the visit there, in place of anywhere else."""
        if self.terminal:
            self.terminal.end(Ending.ELSEWHERE)
        self.terminal = terminal
        terminal.draw(_MODES)
        self.resize(columns, rows)
        self._send("redraw")
        self._set_deadline()

    def detach(self, terminal: Terminal) -> None:
        """The link has dropped, and may come back."""
        if self.terminal is terminal:
            self.terminal = None
            self._set_deadline()

    def type(self, keys: bytes) -> None:
        self.last_key_at = time.monotonic()
        self._send("keys", keys)

    def resize(self, columns: int, rows: int) -> None:
        size = min(max(columns, 1), MAX_COLUMNS), min(max(rows, 1), MAX_ROWS)
        if size != self._size:
            self._size = size
            self._send("resize", *size)

    def end_sitting(self) -> None:
        """The guest has gone for good, so a sign-in that is not remembered is over."""
        if self.memory.sittings.pop(name_key(self.name), None):
            self._keep()

    def end(self, ending: Ending) -> None:
        if self._over:
            return
        self._send("stop")
        self._over = True
        if self._deadline:
            self._deadline.cancel()
        if terminal := self.terminal:
            self.terminal = None
            terminal.end(ending)
        self._on_end(self)

    def _send(self, kind: str, *values: object) -> None:
        if self._client and not self._over:
            self._client.send(kind, *values)

    def _receive(self, kind: str, values: list[Any]) -> None:
        if self._over and (kind, values[0]) != ("token", "tokens"):
            return  # A client's last words matter only if they hold a player's token.
        match kind, values:
            case "draw", [data] if self.terminal:
                self.terminal.draw(data)
            case "page", [page] if self.terminal:
                self.terminal.describe(page)
            case "signed_in", [name]:
                self.name, self.nameless_since = name, time.monotonic()
                self._opening_name = (name, bool(name))
                self._set_deadline()
            case "remember", [changes]:
                vars(self.memory).update(changes)
                self._keep()
            case "token", _:
                self.memory.replace_token(*values)
                self._keep()
            case "ended", [True]:
                self._begin_again()
            case "ended", _:
                self.end_sitting()
                self.end(Ending.LEFT)

    def _begin_again(self) -> None:
        now = time.monotonic()
        self._faults = [at for at in self._faults if at > now - _FAULTS_SECONDS] + [now]
        if len(self._faults) >= _FAULTS_TO_LEAVE_THE_ROOM:  # It may be the cause.
            self.memory.room = 0
            self._keep()
        if len(self._faults) >= _FAULTS_TO_END:
            self.end(Ending.FAULT)
        else:
            name, resume = self._opening_name
            self.begin(name, resume=resume)

    def _set_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        if self.terminal is None:
            self._deadline = loop.call_later(RELOAD_SECONDS, self.end, Ending.LEFT)
        elif not self.name:
            left = self.nameless_since + NAMELESS_SECONDS - time.monotonic()
            self._deadline = loop.call_later(left, self.end, Ending.NAMELESS)
