"""Whether a small field has enough unplayed pairs left for the rounds to come."""

from collections.abc import Iterable

_STEPS = 5_000


def can_complete(size: int, unplayed: Iterable[tuple[int, int]], rounds: int) -> bool:
    """Whether the pairs hold so many whole rounds. False too if a short search finds none."""
    open_to = [0] * size
    for one, other in unplayed:
        open_to[one] |= 1 << other
        open_to[other] |= 1 << one
    everyone = (1 << size) - 1
    steps = 0

    def toggle(one: int, other: int) -> None:
        open_to[one] ^= 1 << other
        open_to[other] ^= 1 << one

    def fill(unpaired: int, rounds_left: int) -> bool:
        nonlocal steps
        if not unpaired:
            return rounds_left == 1 or fill(everyone, rounds_left - 1)
        steps += 1
        one = (unpaired & -unpaired).bit_length() - 1
        for other in range(one + 1, size):
            if steps < _STEPS and (open_to[one] & unpaired) >> other & 1:
                toggle(one, other)
                filled = fill(unpaired ^ (1 << one | 1 << other), rounds_left)
                toggle(one, other)
                if filled:
                    return True
        return False

    return fill(everyone, rounds)
