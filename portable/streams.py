"""Standard streams: UTF-8 when piped, and never waited for by a server."""

import atexit
import io
import logging
import os
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from typing import TextIO

MOST_BYTES_WAITING = 1_000_000
_LAST_WORDS_SECONDS = 2
# Waking the thread for each line of a busy log would cost more than the line.
_GATHER_SECONDS = 0.05


def use_utf8() -> None:
    """Call first in every program. Windows would give a pipe its ANSI code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


class BackgroundWriter:
    """Writes from a thread, since a terminal can be paused and a pipe can be full.

    Meanwhile the oldest text is dropped past `MOST_BYTES_WAITING`, and a line says so.
    """

    def __init__(self, stream: TextIO) -> None:
        # Unbuffered: Python aborts if it ends while a thread holds a buffer's lock.
        self._file = getattr(stream.buffer, "raw", stream.buffer)
        self._encoding = stream.encoding
        self._waiting: deque[bytes] = deque()
        self._size = self._dropped = 0
        self._writing = False
        self._changed = threading.Condition()
        threading.Thread(target=self._write_forever, name="output", daemon=True).start()
        atexit.register(self.drain)

    def write(self, text: str) -> None:
        data = text.replace("\n", os.linesep).encode(self._encoding, "backslashreplace")
        with self._changed:
            self._waiting.append(data)
            self._size += len(data)
            while self._size > MOST_BYTES_WAITING:
                self._size -= len(self._waiting.popleft())
                self._dropped += 1
            self._changed.notify_all()

    def drain(self) -> None:
        """Wait a moment for what is left. Not for the event loop."""
        with self._changed:
            self._changed.wait_for(
                lambda: not self._waiting and not self._writing, _LAST_WORDS_SECONDS
            )

    def _write_forever(self) -> None:
        while True:
            data = self._next()
            # A closed terminal is no reason to stop serving.
            with suppress(OSError, ValueError):
                while data:
                    data = data[self._file.write(data) :]
            time.sleep(_GATHER_SECONDS)

    def _next(self) -> bytes:
        with self._changed:
            self._writing = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting)
            data = b"".join(self._waiting)
            if self._dropped:
                gap = f"({self._dropped} messages were dropped while output was paused){os.linesep}"
                data = gap.encode() + data
            self._waiting.clear()
            self._size = self._dropped = 0
            self._writing = True
            return data


class BackgroundHandler(logging.Handler):
    """A log that never holds up whoever writes to it."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._writer = BackgroundWriter(stream)

    def emit(self, record: logging.LogRecord) -> None:
        self._writer.write(self.format(record) + "\n")
