import asyncio

from client.guests import listening
from tests.support.wire import eventually


async def test_an_address_holds_only_so_many_connections_and_each_is_read_at_a_pace(monkeypatch):
    monkeypatch.setattr(listening, "LEAST_CONNECTIONS", 2)
    monkeypatch.setattr(listening, "BYTES_PER_SECOND", 1)
    heard = bytearray()

    class Hearing(asyncio.Protocol):
        def data_received(self, data):
            heard.extend(data)

    bound = listening.bind("127.0.0.1", 0)
    server = await listening.listen(bound, Hearing, places=0)
    links = [await asyncio.open_connection(*bound.getsockname()) for _ in range(3)]
    (_, flooder), (_, typist), (refused, _) = links
    await asyncio.gather(refused.read(), return_exceptions=True)

    flooder.write(b"x" * 10 * listening.BYTES_AT_ONCE)
    await eventually(lambda: len(heard) >= listening.BYTES_AT_ONCE)
    typist.write(b"!")
    await eventually(lambda: b"!" in heard)
    assert len(heard) < 1.1 * listening.BYTES_AT_ONCE
    for _, writer in links:
        writer.transport.abort()
    server.close()
