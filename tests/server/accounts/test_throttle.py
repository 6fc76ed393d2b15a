import asyncio

import pytest

from protocol.errors import Refusal
from server.accounts.throttle import Throttle
from server.runtime.clock import Clock


class Guesser:
    def __init__(self):
        self.throttle = Throttle(Clock(), self._sleep)
        self._waited = 0

    async def _sleep(self, seconds):
        self._waited = seconds
        await asyncio.sleep(0)

    async def wait_for(self, right=False, target="boss", address="prankster", device=None):
        async def is_right():
            return right

        self._waited = 0
        assert (
            await self.throttle.check(is_right, target=target, address=address, device=device)
            == right
        )
        return self._waited


async def test_guesses_at_a_name_slow_down_from_every_address():
    guesser = Guesser()
    waits = [await guesser.wait_for(address=str(number)) for number in range(9)]
    assert waits == [0, 0, 0, 0.5, 1, 2, 4, 4, 4]


async def test_guesses_from_an_address_slow_down_at_every_name():
    guesser = Guesser()
    waits = [await guesser.wait_for(target=number) for number in range(22)]
    assert waits == [0] * 20 + [0.5, 1]


async def test_a_prankster_does_not_lock_the_owner_out():
    guesser = Guesser()
    for _ in range(50):
        await guesser.wait_for()
    assert await guesser.wait_for(right=True, address="elsewhere") == 4
    assert await guesser.wait_for(right=True, device=b"the owner's token") == 0


async def test_guessing_in_parallel_is_refused():
    guesser = Guesser()
    for _ in range(3):
        await guesser.wait_for()
    with pytest.raises(Refusal, match="Too many wrong tries"):
        await asyncio.gather(*(guesser.wait_for() for _ in range(20)))
