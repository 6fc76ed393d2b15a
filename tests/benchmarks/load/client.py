"""A WebSocket client cut down so far that the server, not the driver, is what gets measured."""

import asyncio
import struct

import msgpack

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: cGFybG91ciBiZW5jaG1hcg==\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Protocol: parlour.v1\r\n\r\n"
)
BINARY, PING, PONG = 2, 9, 10


class Client(asyncio.Protocol):
    """One request at a time. Pushes are counted, and decoded only if `on_push` is set."""

    def __init__(self):
        self.reply = asyncio.get_running_loop().create_future()
        self.buffer = b""
        self.open = False
        self.pushes = self.pushed_bytes = 0
        self.on_push = None

    @classmethod
    async def connect(cls, port, name=None, **proof):
        _, client = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        await client.reply
        if name:
            client.welcome = await client.ask("login", name=name, **proof)
        return client

    def send(self, type, /, **fields):
        """The reply, be it an error or not."""
        self.reply = asyncio.get_running_loop().create_future()
        self.write(BINARY, msgpack.packb({"type": type, "id": 1, **fields}))
        return self.reply

    async def ask(self, type, /, **fields):
        reply = await self.send(type, **fields)
        if reply["type"] == "error":
            raise RuntimeError(f"{type}: {reply}")
        return reply

    def write(self, opcode, payload):
        # A mask of zeros leaves the payload as it is.
        if len(payload) < 126:
            header = struct.pack("!BBI", 128 | opcode, 128 | len(payload), 0)
        else:
            header = struct.pack("!BBHI", 128 | opcode, 128 | 126, len(payload), 0)
        self.transport.write(header + payload)

    def close(self):
        self.transport.close()

    def connection_made(self, transport):
        self.transport = transport
        transport.write(HANDSHAKE)

    def connection_lost(self, error):
        if not self.reply.done():
            self.reply.set_exception(ConnectionError("the server hung up"))

    def data_received(self, data):
        data = self.buffer + data
        if not self.open and b"\r\n\r\n" in data:
            head, _, data = data.partition(b"\r\n\r\n")
            assert head.startswith(b"HTTP/1.1 101"), head
            self.open = True
            self.reply.set_result(None)
        while self.open and len(data) >= 2:
            start, length = {126: 4, 127: 10}.get(data[1], 2), data[1]
            if start > 2:
                length = int.from_bytes(data[2:start])
            if len(data) < start + length:
                break
            self.receive(data[0] & 15, data[start : start + length])
            data = data[start + length :]
        self.buffer = data

    def receive(self, opcode, payload):
        if opcode == PING:
            self.write(PONG, payload)
        elif opcode == BINARY and payload.endswith(b"\xa2id\x01"):
            if not self.reply.cancelled():
                self.reply.set_result(msgpack.unpackb(payload))
        elif opcode == BINARY:
            self.pushes += 1
            self.pushed_bytes += len(payload)
            if self.on_push:
                self.on_push(msgpack.unpackb(payload))


async def connect_all(port, names, at_once=100):
    clients = []
    for start in range(0, len(names), at_once):
        batch = names[start : start + at_once]
        clients += await asyncio.gather(*(Client.connect(port, name) for name in batch))
    return clients
