"""Tournaments: entering and following one, and running one as a manager."""

from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.races import Earlier
from protocol.revisions import Since

Format = Literal["swiss", "round-robin", "knockout", "race", "arena"]

MAX_NAME = 60
MAX_ENTRANTS = 256
MAX_ROUNDS = 30

Wait = Annotated[float, Field(ge=0, le=24 * 60 * 60)]
Points = Annotated[float, Field(ge=0, le=MAX_ENTRANTS)]


class Terms(Model):
    """How a tournament is played. Whatever is nil takes the server's default.

    `games` and the clock are for pairings; `level` and `limit_seconds` are for races. An arena
    lasts `limit_seconds`. It travels as a Swiss with `arena` true, which release 1.0.0 can read.
    """

    game: Label
    format: Format | None = None
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    games: Annotated[int, Field(ge=1, le=2)] = 2
    clock_seconds: Annotated[int, Field(ge=1, le=3 * 60 * 60)] = 180
    increment_seconds: Annotated[int, Field(ge=0, le=180)] = 2
    level: Label | None = None
    limit_seconds: Annotated[int, Field(ge=1, le=3 * 60 * 60)] = 600
    break_seconds: Wait | None = None
    no_show_seconds: Wait | None = None
    by_hand: bool = False
    third_place: Annotated[bool, Since(1)] = False

    @model_validator(mode="before")
    @classmethod
    def _read_arena(cls, fields: Any) -> Any:
        is_arena = isinstance(fields, dict) and fields.get("arena") is True
        return {**fields, "format": "arena"} if is_arena else fields

    @model_serializer(mode="wrap")
    def _write_arena(self, write: SerializerFunctionWrapHandler) -> Any:
        fields = write(self)
        return {**fields, "format": "swiss", "arena": True} if self.format == "arena" else fields


class Standing(Model):
    """One entrant. `status` is `in`, `absent` or `withdrawn`; a computer has no `number`.

    A tie-break that the format does not use is nil. `place` is the rank among those who have
    played and are for `prizes`. In an arena, `recent` has the points of their last games, and
    with `streak` the next counts double.
    """

    rank: int
    entrant: int
    number: int | None
    name: str
    status: str
    seed: int | None
    points: float
    buchholz_cut_1: float | None = None
    sonneborn_berger: float | None = None
    direct_encounter: float | None = None
    score: int | None = None
    wins: int | None = None
    place: int | None = None
    prizes: bool = True
    recent: list[int] = []
    streak: bool = False


class Pairing(Model):
    """Two entrants, one with a bye, or all of a race. `points` is theirs, once it is decided.

    `games` holds the first entrant's score in each finished game, and `room` the game in play.
    """

    round: int
    board: int
    entrants: list[int]
    points: list[float] | None
    games: list[float]
    room: int | None
    forfeit: bool
    corrected: bool


class Racer(Model):
    """How far an entrant has come in the race that is on."""

    entrant: int
    done: int
    out_of: int
    score: int
    finished: bool
    time_ms: int = 0


class Missing(Model):
    """Someone who is waited for: to do `what`, and for `wait_ms` more."""

    entrant: int
    what: str
    wait_ms: int


class Tournament(Message):
    """A reply, and a push to those who watch. `round` counts the rounds that have begun.

    The pairings of the round after that can still change. `waiting` says what happens next,
    and `wait_ms` when. `created_at` is Unix time. `apart` describes who is kept apart. An arena
    is one round, of which `pairings` has the latest games; `next` is the `before` of the rest.
    """

    type = "tournament"
    tournament: int
    name: str
    status: str
    summary: str
    terms: Terms
    created_at: int
    round: int
    rounds: int
    waiting: str
    wait_ms: int | None
    seconds_left: int
    standings: list[Standing]
    pairings: list[Pairing]
    racers: list[Racer]
    third_place: Pairing | None = None
    missing: list[Missing] = []
    apart: list[str] = []
    next: int | None = None


class TournamentPlace(Message):
    """Push: where you stand in a tournament, on signing in and whenever that changes."""

    type = "tournament_place"
    tournament: int
    name: str
    status: str
    entry: str
    round: int
    rounds: int
    rank: int
    players: int
    points: float
    opponent: str | None
    waiting: str
    wait_ms: int | None


class TournamentSummary(Model):
    """A tournament in a list. `entry` is your status in it, or nil."""

    tournament: int
    name: str
    status: str
    summary: str
    created_at: int
    players: int
    entry: str | None


class Tournaments(Message):
    """Newest first. `next` is the `before` that gives the following page, or nil."""

    type = "tournaments"
    tournaments: list[TournamentSummary]
    next: int | None = None


class ListTournaments(Repeatable[Tournaments]):
    """Coming, running and past tournaments."""

    type = "list_tournaments"
    before: Id | None = None


class ShowTournament(Repeatable[Tournament]):
    """A tournament with every round's pairings; or one `entrant`'s, or an arena's older ones."""

    type = "show_tournament"
    tournament: Id
    entrant: Id | None = None
    before: Id | None = None


class PairingGames(Message):
    """For `watch_room`, in the order they were played."""

    type = "pairing_games"
    rooms: list[int]


class ListPairingGames(Repeatable[PairingGames]):
    """The games of one pairing, finished or in play."""

    type = "list_pairing_games"
    tournament: Id
    round: Id
    board: Id


class WatchTournament(Repeatable[Tournament]):
    """Start a tournament's pushes, in place of any other's.

    Except in a knockout, they leave out the pairings of earlier rounds.
    """

    type = "watch_tournament"
    tournament: Id


class LeaveTournament(Repeatable[Ok]):
    """Stop the pushes of `watch_tournament`. You stay entered."""

    type = "leave_tournament"


class JoinTournament(Request[Ok]):
    """Enter, or come back. Each game then arrives as a `state` push."""

    type = "join_tournament"
    tournament: Id


class WithdrawFromTournament(Request[Ok]):
    """Be paired no more, until you join again. A game in play goes on."""

    type = "withdraw_from_tournament"
    tournament: Id


class Plan(Message):
    """`rounds` is how many would be played, and `seconds` how long they should take at most."""

    type = "tournament_plan"
    terms: Terms
    players: int
    rounds: int
    seconds: int
    advice: str


class PlanTournament(Repeatable[Plan]):
    """What these terms come to for so many players, or for those online. Nothing is created."""

    type = "plan_tournament"
    terms: Terms
    players: Annotated[int, Field(ge=2, le=MAX_ENTRANTS)] | None = None


class CreateTournament(Request[Tournament]):
    """Open a tournament for entries, with the best of an `earlier` event seeded by place."""

    type = "create_tournament"
    name: Label
    terms: Terms
    earlier: Annotated[Earlier | None, Since(1)] = None


class Order(Request[Tournament]):
    """Something a manager does to a tournament. The reply has every round."""

    tournament: Id


class StartTournament(Order):
    """Start the first round, or between rounds the next."""

    type = "start_tournament"


class PauseTournament(Order):
    """Open no further game. Those in play go on."""

    type = "pause_tournament"


class ResumeTournament(Order):
    """Go on after a pause."""

    type = "resume_tournament"


class FinishTournament(Order):
    """End early. The pairings that are decided make the final standings."""

    type = "finish_tournament"


class CancelTournament(Order):
    """End with no winner."""

    type = "cancel_tournament"


class PaceTournament(Order):
    """Have rounds started `by_hand` or after the break, and change the break unless it is nil."""

    type = "pace_tournament"
    by_hand: bool
    break_seconds: Wait | None = None


class EnterPlayers(Order):
    """Enter players by name, a roster's group, and all who are online: all of them or none."""

    type = "enter_players"
    names: Annotated[list[Label], Field(max_length=MAX_ENTRANTS)] = []
    group: Label | None = None
    online: bool = False


class EnterComputers(Order):
    """Fill places with computer players."""

    type = "enter_computers"
    level: Label
    count: Annotated[int, Field(ge=1, le=MAX_ENTRANTS)] = 1


class WithdrawEntrant(Order):
    """Withdraw a player or a computer."""

    type = "withdraw_entrant"
    entrant: Id


class AddTournamentTime(Order):
    """Add to the clocks of all games in play, or to one entrant's."""

    type = "add_tournament_time"
    seconds: Annotated[int, Field(ge=1, le=60 * 60)]
    entrant: Id | None = None


class CorrectResult(Order):
    """Set an entrant's points for a round. An opponent gets the rest of the point, unless given.

    In an arena it sets the result, as 1, 0.5 or 0, of the game on `board`, or else of their last.
    """

    type = "correct_result"
    round: Id
    entrant: Id
    points: Points
    opponent_points: Points | None = None
    board: Id | None = None
