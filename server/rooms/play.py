"""A game so far, as one immutable value. Live actions and replays take the same step."""

import time
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import msgpack

from protocol.base import Action
from server.games.interface import SERVER, Game
from server.rooms.actions import ActionCodec
from store.journal import ActionRow


class Play(NamedTuple):
    state: Any
    seqs: tuple[int, ...]
    actions: int = 0
    results: int = 0  # How many of the game's results are in the ledger.

    def after(
        self, game: Game[Any], actor: int, action: Action, elapsed_ms: int, shared: bool
    ) -> "Play":
        """Raises `Refusal`."""
        state = game.apply(self.state, actor, action, elapsed_ms)
        everyone = (shared and actor != SERVER) or game.took_back(self.state, state)
        seqs = tuple([seq + (everyone or seat == actor) for seat, seq in enumerate(self.seqs)])
        return Play(state, seqs, self.actions + 1, len(game.results(state)))


def replay(
    game: Game[Any],
    codec: ActionCodec,
    setup: bytes,
    content: Mapping[str, Any],
    seats: int,
    shared: bool,
    rows: Iterable[ActionRow],
) -> Play:
    """A new room starts from its stored setup too, so it is the same before and after a restart."""
    play = Play(game.start(msgpack.unpackb(setup, strict_map_key=False), content), (0,) * seats)
    for row in rows:
        action = codec.from_journal(row.actor, row.action)
        play = play.after(game, row.actor, action, row.elapsed_ms, shared)
        # This is a thread, which would otherwise keep the event loop waiting for milliseconds.
        time.sleep(0)
    return play
