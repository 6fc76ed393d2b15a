"""What a room commits beside its actions: results, its end, and whether it is worth keeping."""

from collections.abc import Callable, Sequence
from typing import Any

from protocol.errors import Code, Refusal
from server.games.dealing import daily_board
from server.games.interface import Outcome, Result
from server.rooms.allowance import (
    ACTION_BYTES,
    MOST_ACTIONS_A_ROOM,
    RESULT_BYTES,
    ROOM_BYTES,
    Allowance,
)
from server.rooms.play import Play
from server.rooms.seating import first_player, is_shared
from server.runtime import clock
from store import journal, pruning
from store.database import Database
from store.journal import ActionRow, RoomRecord, Seat
from store.ledger import Entry


class RoomStorage:
    __slots__ = ("_allowance", "_database", "_disposable", "_game", "_id", "_scored", "_size")

    def __init__(
        self, database: Database, allowance: Allowance, room_id: int, record: RoomRecord
    ) -> None:
        self._database, self._allowance = database, allowance
        self._id, self._game = room_id, record.game
        self._size = ROOM_BYTES + len(record.setup)
        self._scored = not (record.key or "").startswith(journal.UNSCORED)
        self._disposable = not record.event and (
            record.key is None or record.key.startswith(journal.REQUEST_KEYS)
        )

    def charge(self, player: int, row: ActionRow) -> None:
        """Raises `Refusal` past the room's limit or the player's."""
        if row.number > MOST_ACTIONS_A_ROOM:
            message = f"A game holds at most {MOST_ACTIONS_A_ROOM:,} actions. End this one."
            raise Refusal(Code.RATE_LIMITED, message)
        self._allowance.require_left(player)
        self._allowance.use(player, ACTION_BYTES + len(row.action))

    async def append(
        self,
        seats: Sequence[Seat],
        row: ActionRow,
        results: Sequence[Result],
        stored_results: int,
        finished: bool,
        timed: bool,
    ) -> None:
        """An action that has a result, ends the game, or starts or stops its clock."""
        new = results[stored_results:] if self._scored else ()
        entries = _ledger_entries(self._game, self._id, seats, new)
        ended_at_once = finished and row.number == 1 and not is_shared(seats)
        unplayed = ended_at_once and all(each.outcome is Outcome.ABANDONED for each in results)
        await self._write(
            seats, unplayed, journal.append_with_effects, row, entries, finished, timed
        )
        for entry in entries:
            self._allowance.use(entry.account or 0, RESULT_BYTES)

    async def cancel(self, seats: Sequence[Seat], play: Play, elapsed_ms: int, reason: str) -> None:
        unplayed = play.actions <= 1 and not play.results
        await self._write(seats, unplayed, journal.finish, self._id, elapsed_ms, reason)

    async def _write(
        self, seats: Sequence[Seat], unplayed: bool, change: Callable[..., None], *arguments: Any
    ) -> None:
        if unplayed and self._disposable and (player := first_player(seats)):
            await self._database.write(pruning.end_unplayed, self._id, player, change, *arguments)
            self._allowance.use(player, -self._size)
        else:
            await self._database.write(change, *arguments)


def _board_today(board: str | None) -> str | None:
    """A day's deal that is finished on a later day is not ranked."""
    is_daily = board is not None and board.startswith(daily_board(""))
    return None if is_daily and board != daily_board(clock.today()) else board


def _ledger_entries(
    game: str, room: int, seats: Sequence[Seat], results: Sequence[Result]
) -> list[Entry]:
    return [
        Entry(
            account=seats[result.seat].account,
            game=game,
            level=result.level,
            outcome=result.outcome.value,
            score=result.score,
            time_ms=result.time_ms,
            assisted=result.assisted,
            board=_board_today(result.board),
            best_counts=result.best_counts,
            detail=result.detail,
            room=room,
            answers="\n".join(result.answers),
            rating_name=result.rating_name,
            difficulty=result.difficulty,
            rated_against=seats[1 - result.seat].account if result.rated else None,
        )
        for result in results
        if seats[result.seat].account is not None
    ]
