import asyncio

import msgpack

from tests.support.wire import eventually


async def test_a_request_in_fragments_and_a_long_burst_are_answered_in_order(server):
    ada = await server.player("ada")
    whole = msgpack.packb({"type": "list_rooms", "id": 0, "padding": bytes(20_000)})
    await ada.socket.send([whole[:9], whole[9:15_000], whole[15_000:]])
    replies = await asyncio.gather(*(ada.send("leave_room", room=1) for _ in range(1000)))
    assert {reply["type"] for reply in replies} == {"ok"}
    assert [frame["id"] for frame in ada.frames[1:]] == [0, *range(2, 1002)]


async def test_a_client_that_answers_no_ping_is_let_go(start_server, monkeypatch):
    monkeypatch.setattr("server.runtime.websocket.PING_SECONDS", 0.1)
    monkeypatch.setattr("server.runtime.websocket._CLOSE_SECONDS", 0)
    server = await start_server(games=[])
    silent = await server.connect()
    silent.socket.transport.pause_reading()
    await eventually(lambda: not server.listener.sessions)
    silent.socket.transport.abort()
