"""Collecting garbage without long pauses.

A full collection walks every connection's objects: a second's pause with 10,000 players. So each
short collection looks only at what is new, and sets the survivors aside. They are still freed when
their last reference goes. Only a cycle among them stays, until memory has outgrown the number of
connections and a full collection is due.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

_SWEEP_SECONDS = 0.25
_SWEEPS_BETWEEN_CHECKS = 40
_YOUNGEST, _ALL = 0, 2
# Generous: a player in a game holds about 200 blocks.
_BLOCKS_A_CONNECTION = 400


async def collect_in_small_steps(connections: Callable[[], int]) -> None:
    gc.disable()
    gc.freeze()
    try:
        settled = sys.getallocatedblocks()
        while True:
            for _ in range(_SWEEPS_BETWEEN_CHECKS):
                await asyncio.sleep(_SWEEP_SECONDS)
                _sweep(_YOUNGEST)
            expected = _BLOCKS_A_CONNECTION * connections()
            if sys.getallocatedblocks() > 1.5 * settled + expected:
                gc.unfreeze()
                _sweep(_ALL)
                settled = max(settled, sys.getallocatedblocks() - expected)
    finally:
        gc.enable()


def _sweep(generation: int) -> None:
    gc.collect(generation)
    gc.freeze()
