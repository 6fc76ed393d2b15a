"""Drawing words from pools, without going through them."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import NamedTuple

from server.games.hangman.deck.pools import Pool

_MIXING_STEPS = 4
# From each pool. More than any group has met of a pool that is larger.
_LOOKED_AT = 1000


class Round(NamedTuple):
    """A player's way through some pools, in the order that `seed` gives.

    The words that were `put_off`, having been in the same session already, come last.
    """

    seed: int
    dealt: int = 0
    put_off: Sequence[int] = ()


class Drawn(NamedTuple):
    """The rest of one round, the start of the next if that was too few, and the round now."""

    rest: list[int]
    start: list[int]
    round: Round


def draw(
    pools: Sequence[Pool],
    count: int,
    random: Random,
    so_far: Round | None,
    was_seen: Callable[[int], bool],
) -> Drawn:
    """Up to `count` different words. None comes back until all the others have been drawn."""
    size = sum(map(len, pools))
    count = min(count, size)
    seed, dealt, put_off = so_far or Round(random.getrandbits(52))
    rest: list[int] = []
    while len(rest) < count and dealt < size + len(put_off):
        number = shuffled(pools, seed, dealt) if dealt < size else put_off[dealt - size]
        dealt += 1
        if not was_seen(number):
            rest.append(number)

    start: list[int] = []
    if len(rest) < count:
        seed, dealt, put_off = random.getrandbits(52), 0, []
        while len(rest) + len(start) < count:
            number = shuffled(pools, seed, dealt)
            dealt += 1
            (put_off if number in rest else start).append(number)
    return Drawn(rest, start, Round(seed, dealt, put_off))


def least_met(
    pools: Sequence[Pool], count: int, random: Random, times_met: Callable[[int], int]
) -> list[int]:
    """Up to `count` words that the fewest players have met, in no order."""
    looked_at = [
        pool[place]
        for pool in pools
        for place in random.sample(range(len(pool)), min(len(pool), _LOOKED_AT))
    ]
    chosen = sorted(looked_at, key=times_met)[:count]
    random.shuffle(chosen)
    return chosen


def shuffled(pools: Sequence[Pool | range], seed: int, place: int) -> int:
    """The word that would be at `place`, were each pool shuffled."""
    for pool in pools:
        if place < len(pool):
            return pool[_permuted(place, len(pool), seed)]
        place -= len(pool)
    raise IndexError(place)


def _permuted(place: int, size: int, seed: int) -> int:
    """A Feistel network, which is one-to-one, applied again until it lands below `size`."""
    bits = (size.bit_length() + 1) // 2
    half = 1 << bits
    while True:
        left, right = divmod(place, half)
        for step in range(_MIXING_STEPS):
            noise = blake2b(f"{seed} {step} {right}".encode(), digest_size=4).digest()
            left, right = right, left ^ int.from_bytes(noise) % half
        place = left * half + right
        if place < size:
            return place
