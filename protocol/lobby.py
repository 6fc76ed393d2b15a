"""What can be played, and with whom."""

from protocol.base import Message, Model, Ok, Repeatable
from protocol.races import RaceSummary
from protocol.rooms import CreateRoom, RoomSummary


class LevelInfo(Model):
    """`note` describes the level, as "6–10 letters". One with nothing to deal is not available."""

    level: str
    note: str = ""
    available: bool = True


class GameInfo(Model):
    """A game that a manager has closed is not `open`.

    `contest` is how people play it against each other: `match`, `race` or nil.
    """

    game: str
    open: bool
    levels: list[LevelInfo]
    contest: str | None = None


class Games(Message):
    """The games this server hosts."""

    type = "games"
    games: list[GameInfo]


class ListGames(Repeatable[Games]):
    """The games and their levels, as they are set now."""

    type = "list_games"


class Person(Model):
    """Someone who is signed in. `playing` means that they are at a game in play."""

    number: int
    name: str
    playing: bool


class Lobby(Message):
    """A reply, then a push when it changes. Each list is cut short on a busy server.

    `waiting` rooms have a seat for anyone, and `running` ones can be watched. `online` counts
    everyone, of whom `people` are the latest to arrive.
    """

    type = "lobby"
    waiting: list[RoomSummary]
    running: list[RoomSummary] = []
    races: list[RaceSummary] = []
    people: list[Person] = []
    online: int = 0


class WatchLobby(Repeatable[Lobby]):
    """Start the lobby's pushes."""

    type = "watch_lobby"


class LeaveLobby(Repeatable[Ok]):
    """Stop the lobby's pushes."""

    type = "leave_lobby"


class RoomQuestion(Message):
    """Push: an opponent asks something in a room that you are not in, as "asks to resume"."""

    type = "room_question"
    room: int
    game: str
    name: str
    text: str


class QuickPair(CreateRoom):
    """Take the seat in the longest-waiting room on these terms, or else open one and wait."""

    type = "quick_pair"
    repeatable = False
