from types import SimpleNamespace

from server.sessions import pace


async def test_a_player_who_loops_long_reads_waits_and_nobody_else_does(start_server, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    monkeypatch.setattr(pace, "asyncio", SimpleNamespace(sleep=sleep))
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: 0.0))
    server = await start_server(limits={"messages_per_second": 100})
    ada, bo, boss = await server.player("ada"), await server.player("bo"), await server.manager()
    for wire, times in ((bo, 1), (boss, 10), (ada, 10)):
        for _ in range(times):
            await wire.ask("profile", player=1)
    assert [round(seconds, 2) for seconds in waits] == [0.15, 0.6, 1.05]
