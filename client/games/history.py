"""Ratings and past games, for any screen that shows an opponent."""

from collections.abc import Iterable
from datetime import datetime

from client.games.registry import game_entry
from client.shell.app import ClientApp
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item
from client.widgets.text import shortened
from protocol.profiles import MOST_RATED, GetRatings, ListPastGames, PastGame, PastGames
from protocol.rooms import ListRooms

_NAME_CELLS = 24
_VERBS = {"win": "Beat", "draw": "Drew with", "loss": "Lost to"}
_OLDER = object()


async def ratings_of(app: ClientApp, game: str, players: Iterable[int | None]) -> dict[int, int]:
    """By number, of those who have one. A server of release 1.0.0 tells none."""
    numbers = sorted({number for number in players if number is not None})[:MOST_RATED]
    if app.server_revision == 0 or not numbers:
        return {}
    reply = await app.connection.request(GetRatings(game=game, players=numbers))
    return {n: rating for n, rating in zip(numbers, reply.ratings, strict=True) if rating}


def with_rating(name: str, rating: int | None, cells: int = _NAME_CELLS) -> str:
    """As "Ada (1520)". Only the name is shortened."""
    suffix = f" ({rating})" if rating else ""
    return shortened(name, cells - len(suffix)) + suffix


def date_text(at: int) -> str:
    day = datetime.fromtimestamp(at)
    return f"{day:%d %b}" if day.year == datetime.now().year else f"{day:%d %b %Y}"


def past_game_item(past: PastGame) -> Item:
    """Its value is the game."""
    opponent = past.players[1 - past.seat]
    name = shortened(opponent.name, _NAME_CELLS) if opponent else ""
    date = date_text(past.at) if past.at else ""
    label = f"{_VERBS.get(past.outcome or '', 'Played')} {name}"
    if opponent and opponent == past.players[past.seat]:
        label = "Both sides"
    return Item(label, past, " · ".join(filter(None, [date, past.summary])))


def review(page: Page, past: PastGame) -> None:
    if screen := game_entry(past.game).review:
        page.app.push_screen(screen(past.room, [p.name if p else "" for p in past.players]))


async def review_a_past_game(page: Page, game: str) -> None:
    before = None
    while True:
        past = await _past_games(page.app, game, before)
        items = [past_game_item(each) for each in past.games]
        if past.next is not None:
            items.append(Item("Older games…", _OLDER))
        if not items:
            page.flash("You have no finished game to review.", "accent")
            return
        choice = await page.ask(Choose("Review a past game", items))
        if choice is not _OLDER:
            break
        before = past.next
    if choice:
        review(page, choice)


async def _past_games(app: ClientApp, game: str, before: int | None) -> PastGames:
    if app.server_revision > 0:
        return await app.connection.request(ListPastGames(game=game, before=before))
    listed = await app.connection.request(ListRooms(finished=True, game=game, before=before))
    me = app.player.number if app.player else None
    games = [
        PastGame(**dict(room), seat=0 if room.players[0] and room.players[0].number == me else 1)
        for room in listed.rooms
        if all(room.players)
    ]
    return PastGames(games=games, next=listed.next)
