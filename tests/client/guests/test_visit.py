"""A visit's life, with a worker that has no process."""

from unittest.mock import Mock

from client.guests import visit as visits
from client.guests.channel import Equipment
from client.guests.memory import Memory
from client.guests.pool import Worker
from client.guests.visit import Ending, Visit
from client.net.address import Endpoint
from tests.support.wire import eventually


def begun(memory):
    """The visit, its terminal, and a way to speak as its latest client."""
    worker, terminal = Worker(), Mock()
    endpoint = Endpoint("ws://127.0.0.1:1")
    visit = Visit([worker], "room", endpoint, Equipment(browser=True), memory, Mock(), Mock())
    visit.attach(terminal, 80, 24)
    visit.begin("", resume=False)
    return visit, terminal, lambda kind, *values: worker.clients[max(worker.clients)](kind, values)


async def test_a_client_that_keeps_failing_starts_outside_its_room_and_then_not_at_all():
    memory = Memory(room=7)
    _, terminal, say = begun(memory)
    rooms = []
    while not terminal.end.called:
        say("ended", True)
        rooms.append(memory.room)
    assert rooms == [7, 7, 0, 0, 0]
    terminal.end.assert_called_once_with(Ending.FAULT)


async def test_only_a_nameless_visit_runs_out_and_a_last_token_is_still_kept(monkeypatch):
    monkeypatch.setattr(visits, "NAMELESS_SECONDS", 0)
    _, named, say_named = begun(Memory())
    say_named("signed_in", "ada")
    visit, nameless, say = begun(Memory())
    await eventually(lambda: nameless.end.called)
    nameless.end.assert_called_once_with(Ending.NAMELESS)
    assert not named.end.called
    say("token", "tokens", "bo", None, "his")
    assert visit.memory.tokens == {"bo": "his"}
