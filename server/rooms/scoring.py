"""From a game's results to the ledger's entries."""

from collections.abc import Sequence

from server.games.interface import Result
from store.journal import Seat
from store.ledger import Entry


def ledger_entries(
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
            board=result.board,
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
