from server.runtime.clock import Clock, Stopwatch
from tests.support.nim import seat_two
from tests.support.wire import eventually


def test_the_hosts_sleep_is_not_counted():
    readings = iter([100.0, 100.0, 100.5, 4000.0, 4000.5])
    stopwatch = Stopwatch(Clock(lambda: next(readings)), elapsed_ms=10_000)
    stopwatch.run(True)
    assert [stopwatch.elapsed_ms() for _ in range(3)] == [10_500, 12_500, 13_000]


async def test_a_deadline_ends_a_game_with_nobody_in_it(server):
    ada, bo, room = await seat_two(server, limit_ms=300)
    for wire in (ada, bo):
        await wire.ask("leave_room", room=room)
    await eventually(lambda: not server.services.rooms.loaded)
    assert (await ada.ask("join_room", room=room))["view"]["winner"] == 1


async def test_after_a_restart_the_clock_waits_for_the_player_to_move(server, monkeypatch):
    monkeypatch.setattr("server.rooms.timers.GRACE_SECONDS", 3600)
    ada, _, room = await seat_two(server, limit_ms=3_600_000)
    moved = await ada.act(room, "take", sticks=1)
    await server.restart()
    stopwatch = server.services.rooms.loaded[room].timers.stopwatch

    ada, bo = await server.player("ada"), await server.player("bo")
    assert (await ada.ask("join_room", room=room))["elapsed_ms"] >= moved["elapsed_ms"]
    assert not stopwatch.running
    await bo.ask("join_room", room=room)
    assert stopwatch.running


async def test_the_wait_after_a_restart_ends(server, monkeypatch):
    monkeypatch.setattr("server.rooms.timers.GRACE_SECONDS", 0)
    _, _, room = await seat_two(server, limit_ms=3_600_000)
    await server.restart()
    await eventually(lambda: server.services.rooms.loaded[room].timers.stopwatch.running)
