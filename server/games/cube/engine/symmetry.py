"""The 192 ways to rearrange the cube that take lines to lines."""

import struct
from itertools import permutations, product

from server.games.cube.engine.board import ALL_CELLS, HALF, Board, from_stones, members

Symmetry = tuple[int, ...]  # Where each cell goes.


def _symmetries() -> tuple[Symmetry, ...]:
    # Besides turning and mirroring, all three axes may be reordered alike in any way that keeps
    # opposite layers opposite: inside out, or with the middle layers exchanged.
    orders = [order for order in permutations(range(4)) if order[0] + order[3] == 3]
    found = {
        tuple(
            sum(
                (order[point[axis]] ^ mirror) * weight
                for axis, mirror, weight in zip(axes, mirrors, (16, 4, 1), strict=True)
            )
            for point in product(range(4), repeat=3)
        )
        for order in orders
        if order[0] < 2
        for axes in permutations(range(3))
        for mirrors in product((0, 3), repeat=3)
    }
    return tuple(sorted(found))


SYMMETRIES = _symmetries()
# A stone's 192 images side by side, 128 bits each, so that one sum transforms a position every way.
STONE_IMAGES = tuple(
    sum(1 << 128 * slot + symmetry[cell] for slot, symmetry in enumerate(reversed(SYMMETRIES)))
    for cell in range(64)
)
_SLOTS = struct.Struct("16s" * len(SYMMETRIES))


def images(board: Board) -> tuple[bytes, ...]:
    """A key for the position under each of `SYMMETRIES`. The least stands for them all."""
    mine = sum(STONE_IMAGES[cell] for cell in members(board & ALL_CELLS))
    theirs = sum(STONE_IMAGES[cell] for cell in members(board >> HALF & ALL_CELLS))
    return image_keys(mine << 64 | theirs)


def image_keys(stones: int) -> tuple[bytes, ...]:
    """The keys in a sum of `STONE_IMAGES`, where one side's are shifted up by 64 bits."""
    return _SLOTS.unpack(stones.to_bytes(_SLOTS.size))


def transformed(board: Board, symmetry: Symmetry) -> Board:
    return from_stones(
        (symmetry[cell] for cell in members(board & ALL_CELLS)),
        (symmetry[cell] for cell in members(board >> HALF & ALL_CELLS)),
    )
