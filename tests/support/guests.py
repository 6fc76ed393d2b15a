"""Guests with no browser or terminal: each reads the drawing into a screen of text."""

import asyncio
import codecs
import json
import re
import secrets
from contextlib import suppress

import aiohttp
import asyncssh
from rich.cells import cell_len

from tests.support.wire import PATIENCE

ENTER, ESCAPE, EXIT = "\r", "\x1b", "\x11"

_PART = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[[0-9;?$<>]*[A-Za-z]|\x1b\].*?\a|(\n)|([^\x00-\x1f]+)")
_WHOLE_AND_REST = re.compile(r"(.*?)(\x1b\[?[0-9;?]*)?", re.DOTALL)


class Guest:
    """`output` is all that it was sent."""

    def __init__(self):
        self.output = b""
        self.closed = asyncio.Event()
        self.drawn = asyncio.Event()
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        self._unfinished = ""
        self._rows = {}
        self._row = self._column = self._read = 0

    def _receive(self, data):
        self.output += data
        self.drawn.set()

    def text(self):
        fresh = self._unfinished + self._decode(self.output[self._read :])
        # SSH may cut a frame anywhere.
        fresh, self._unfinished = _WHOLE_AND_REST.fullmatch(fresh).groups("")
        self._read = len(self.output)
        for row, column, newline, words in _PART.findall(fresh):
            if row:
                self._row, self._column = int(row) - 1, int(column) - 1
            elif newline:
                self._row, self._column = self._row + 1, 0
            for character in words:
                self._rows.setdefault(self._row, [" "] * 400)[self._column] = character
                self._column += cell_len(character)
        lines = (self._rows.get(row, ()) for row in range(max(self._rows, default=0) + 1))
        return "\n".join("".join(line).rstrip() for line in lines)

    def clear(self):
        self.text()
        self._rows = {}

    async def sees(self, wanted, patience=PATIENCE):
        """The screen, once it holds `wanted`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while wanted not in self.text():
                    self.drawn.clear()
                    await self.drawn.wait()
        assert wanted in self.text(), f"No {wanted!r} in:\n{self.text()}"
        return self.text()

    async def click(self, wanted, patience=PATIENCE):
        lines = (await self.sees(wanted, patience)).splitlines()
        row = next(number for number, line in enumerate(lines) if wanted in line)
        at = f"{lines[row].index(wanted) + 1};{row + 1}"
        await self.type(f"\x1b[<0;{at}M\x1b[<0;{at}m")

    async def sign_in(self, name="", patience=PATIENCE, then="Play game"):
        await self.sees("Your name", patience)
        await self.type(name + ENTER)
        return await self.sees(then, patience)

    async def ends(self):
        await asyncio.wait_for(self.closed.wait(), PATIENCE)


class Tab(Guest):
    """What the page's script does. `said` holds the latest of each kind of text message."""

    def __init__(self, url, cookie=None, tab=None, address="127.0.0.1"):
        super().__init__()
        self.url, self.address = url, address
        self.cookie = cookie or secrets.token_urlsafe(32)
        self.tab = tab or secrets.token_hex(16)
        self.said = {}

    async def open(self, size=(80, 24), **query):
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(local_addr=(self.address, 0))
        )
        try:
            self._socket = await self._http.ws_connect(
                f"{self.url}/ws",
                params={"width": size[0], "height": size[1], "tab": self.tab, **query},
                headers={"Cookie": f"parlour-guest={self.cookie}"},
                origin=self.url,
            )
        except aiohttp.ClientError:
            await self._http.close()
            raise
        self._reading = asyncio.create_task(self._read_all())
        return self

    async def _read_all(self):
        async for message in self._socket:
            if message.type is aiohttp.WSMsgType.BINARY:
                self._receive(message.data)
            elif message.type is aiohttp.WSMsgType.TEXT:
                kind, *values = json.loads(message.data)
                self.said[kind] = values[0]
        self.closed.set()

    async def send(self, *message):
        await self._socket.send_json(message)

    async def type(self, keys):
        await self.send("stdin", keys)

    async def close(self):
        await self._socket.close()
        await self._http.close()
        await self._reading


class Shell(Guest):
    """An SSH session."""

    async def open(self, port, name, key=None, size=(80, 24), term="xterm-256color", **options):
        self.link = await connect_ssh(port, name, key)
        self.process = await self.link.create_process(
            term_type=term, term_size=size, encoding=None, **options
        )
        self._reading = asyncio.create_task(self._read_all())
        return self

    async def _read_all(self):
        with suppress(asyncssh.Error, OSError):
            while data := await self.process.stdout.read(2**20):
                self._receive(data)
        self.closed.set()

    async def type(self, keys):
        self.process.stdin.write(keys.encode())

    async def close(self):
        self.link.close()
        await self._reading


def connect_ssh(port, name, key=None, **options):
    """With none of this user's own keys or settings."""
    return asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        client_keys=[key] if key else None,
        # asyncssh tries keyboard-interactive only if it has an answer ready.
        password="",
        known_hosts=None,
        config=None,
        agent_path=None,
        gss_host=None,
        **options,
    )
