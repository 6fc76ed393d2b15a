"""The ways to get a game with someone. Each asks its questions in dialogs."""

from typing import TYPE_CHECKING

from client.events.races.questions import choose_race
from client.events.races.screen import RaceScreen
from client.events.tournaments.player import PlayerTournaments
from client.games.registry import PACKAGES, game_entry, game_title
from client.shell.dialogs import Choose, Prompt
from client.widgets.menu import Item
from protocol.errors import Code, Refusal
from protocol.lobby import ListGames, QuickPair
from protocol.rooms import CreateRoom, JoinByCode

if TYPE_CHECKING:
    from client.player.lobby.screen import LobbyScreen
    from client.player.profile import ProfileScreen


async def quick_pair(page: "LobbyScreen") -> None:
    if terms := await _terms(page, "Quick pairing", "Find an opponent"):
        await page.app.play(QuickPair.model_validate(terms.model_dump()))


async def challenge(page: "LobbyScreen | ProfileScreen", name: str | None = None) -> None:
    name = name or await page.ask(Prompt("Challenge", "Whom? Give their name."))
    if name and name.strip() and (terms := await _terms(page, f"Challenge {name}", "Send it")):
        await page.app.play(terms.model_copy(update={"invite": name}))


async def open_private_room(page: "LobbyScreen") -> None:
    if terms := await _terms(page, "Private room", "Open the room"):
        await page.app.play(terms.model_copy(update={"private": True}))


async def enter_code(page: "LobbyScreen") -> None:
    text = "The code on your friend's screen. If the seat is taken, you watch."
    code = await page.ask(Prompt("Private room", text, max_length=20))
    if code and code.strip():
        await page.app.play(JoinByCode(code=code))


async def open_race(page: "LobbyScreen") -> None:
    if request := await choose_race(page):
        page.app.push_screen(RaceScreen((await page.connection.request(request)).race))


async def see_tournaments(page: "LobbyScreen") -> None:
    page.app.push_screen(PlayerTournaments(page.app.places))


ACTIONS = {
    "Quick pairing": (quick_pair, "Play whoever else wants the same clock."),
    "Challenge someone": (challenge, "Invite one player, by name."),
    "Open a private room": (open_private_room, "An unlisted room, with a code to share."),
    "Enter a room's code": (enter_code, "Join a friend's private room."),
    "Open a race": (open_race, "The same puzzle or words for up to 200 players."),
    "Tournaments": (see_tournaments, "Join one, or follow its standings."),
}


async def _terms(page: "LobbyScreen | ProfileScreen", title: str, go: str) -> CreateRoom | None:
    games = [
        info.game
        for info in (await page.connection.request(ListGames())).games
        if info.open and info.game in PACKAGES and game_entry(info.game).match_terms
    ]
    if not games:
        raise Refusal(Code.UNAVAILABLE, "No game for two is open just now.")
    items = [Item(game_title(game), game) for game in games]
    game = await page.ask(Choose(title, items)) if len(games) > 1 else games[0]
    ask = game_entry(game).match_terms if game else None
    return await ask(page, f"{title} · {game_title(game)}", go) if ask and game else None
