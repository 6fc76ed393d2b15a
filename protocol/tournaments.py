"""Tournaments: entering and following one, and running one as a manager."""

from typing import Annotated, Literal

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request

Format = Literal["swiss", "round-robin", "knockout", "race"]

MAX_NAME = 60
MAX_ENTRANTS = 256
MAX_ROUNDS = 30

Wait = Annotated[float, Field(ge=0, le=24 * 60 * 60)]
Points = Annotated[float, Field(ge=0, le=MAX_ENTRANTS)]


class Terms(Model):
    """How a tournament is played. Whatever is nil takes the server's default.

    `games` and the clock are for pairings; `level` and `limit_seconds` are for races.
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


class Standing(Model):
    """One entrant. `status` is `in`, `absent` or `withdrawn`; a computer has no `number`.

    A tie-break that the format does not use is nil.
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


class Tournament(Message):
    """A reply, and a push to those who watch. `round` counts the rounds that have begun.

    The pairings of the round after that can still change. `waiting` says what happens next,
    and `wait_ms` when. `created_at` is Unix time.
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
    """A tournament with the pairings of every round."""

    type = "show_tournament"
    tournament: Id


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
    """Open a tournament for entries."""

    type = "create_tournament"
    name: Label
    terms: Terms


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
    """Set an entrant's points for a round. An opponent gets the rest of the point, unless given."""

    type = "correct_result"
    round: Id
    entrant: Id
    points: Points
    opponent_points: Points | None = None
