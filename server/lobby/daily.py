"""The day's deals, and how a player stands in each."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

from protocol.profiles import (
    Daily,
    DailyDeal,
)
from server.content.context import Dealing
from server.games.dealing import daily_board
from server.games.interface import Game
from server.lobby.opening import once_key
from store import history, leaderboards

# What the name of every day's leaderboard starts with.
DAILY_BOARDS = daily_board("")


async def daily_deals(
    dealing: Dealing, games: Mapping[str, Game[Any]], player: int, day: str | None
) -> Daily:
    """With no `day`, today's."""
    read = dealing.database.read
    context = dealing.context(next(iter(games.values())))
    today = context.today
    day = today if day is None else day
    context.seed_of(day)  # It refuses what is no day, or one to come.
    board, deals = daily_board(day), []
    keys = {name: once_key(player, name, board) for name in games}
    statuses = await read(history.statuses, [*keys.values()])
    for name, game in games.items():
        if (opening := game.daily_request(day)) is None:
            continue
        place = await read(leaderboards.place_of, name, board, player)
        played = await read(leaderboards.boards_of, name, player, DAILY_BOARDS)
        status = statuses.get(keys[name])
        deals.append(
            DailyDeal(
                game=name,
                request=opening.model_dump(exclude_none=True),
                open=dealing.settings.is_game_open(name, player),
                status="new" if status is None else "done" if status == "finished" else "started",
                players=await read(leaderboards.size, name, board),
                streak=streak(played, today),
                rank=place.rank if place else None,
            )
        )
    return Daily(day=day, today=today, deals=deals)


def streak(boards: Collection[str], today: str) -> int:
    """Today, if it is yet to be played, does not break it."""
    day, length = date.fromisoformat(today), int(daily_board(today) in boards)
    while daily_board(str(day := day - timedelta(days=1))) in boards:
        length += 1
    return length
