"""Races: everyone plays the same deal alone, against one clock."""

from typing import Annotated

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Ok, Repeatable, Request
from protocol.revisions import Since
from protocol.solo import SoloChoice

FEWEST_RACERS = 2
MOST_RACERS = 200
LEADERS = 20
DEFAULT_SECONDS = 600
LONGEST_SECONDS = 3 * 60 * 60

Seconds = Annotated[int, Field(ge=1, le=LONGEST_SECONDS)]
EventName = Annotated[str, Field(pattern=r"^(tournament|race|series):[0-9]{1,15}$")]


class Standing(Model):
    """A racer's progress: `done` of `out_of` digits or words. Racers who tie share a `rank`.

    `time_ms` counts once they have `finished`, which includes giving up and running out of time.
    """

    rank: int
    number: int | None
    name: str
    done: int = 0
    out_of: int = 0
    score: int = 0
    finished: bool = False
    time_ms: int = 0


class RaceSummary(Model):
    """`status` is `open`, `countdown`, `playing`, `finished` or `cancelled`.

    `host` names the player who can start an open race, and `racers` counts those in it. `group`
    says whom a manager chose. `created_at` is Unix time. `place` is yours, in a list of races.
    """

    race: int
    game: str
    level: str
    seconds: int
    status: str
    racers: int
    host: str | None = None
    group: str | None = None
    takes_latecomers: bool = False
    created_at: int | None = None
    place: int | None = None


class Race(RaceSummary, Message):
    """A reply, and a push to its racers and watchers when it changes.

    `left_ms` is what remains of the countdown, and then of the race. `leaders` are the first
    twenty, and `you` is your own row. Its rooms carry the same `event`. `cancelled` says why.
    """

    type = "race"
    event: str
    left_ms: int = 0
    leaders: list[Standing] = []
    you: Standing | None = None
    cancelled: str | None = None


class Standings(Message):
    """Every racer, best first."""

    type = "standings"
    race: int
    rows: list[Standing]


class RaceItem(Model):
    """A word or puzzle, and how many had it right or wrong. Only managers get `missed_by`."""

    label: str
    right: int
    wrong: int
    missed_by: list[str] = []
    you_were_right: bool | None = None


class RaceResults(Message):
    """`items` is empty until the race has finished, and in a game that has none."""

    type = "race_results"
    race: RaceSummary
    rows: list[Standing]
    items: list[RaceItem]


class WhoIsHere(Message):
    """Names. Those who are `busy` are in another race or tournament game."""

    type = "who_is_here"
    here: list[str]
    busy: list[str]
    away: list[str]


class Earlier(Model):
    """The first `top` of a finished `event`: `tournament:ID`, `race:ID` or `series:ID`."""

    event: EventName
    top: Annotated[int, Field(ge=1, le=256)]


class Races(Message):
    """Newest first. `next` is the `before` that gives the following page, or nil."""

    type = "races"
    races: list[RaceSummary]
    next: int | None = None


class CreateRace(Request[Race]):
    """Open a race that others can join, with you as its host. `seconds` is its time limit."""

    type = "create_race"
    game: Label
    level: Label
    seconds: Seconds = DEFAULT_SECONDS


class RaceEveryone(CreateRace):
    """For managers: start a race for every player who is online and in no other event's game."""

    type = "race_everyone"


class RaceGroup(Request[Race]):
    """For managers: start a race for those of a `group`, or of an `earlier` event, who are free.

    With neither it is for every player. The others can join late.
    """

    type = "race_group"
    game: Label
    choice: SoloChoice = SoloChoice()
    seconds: Seconds = DEFAULT_SECONDS
    group: Label | None = None
    earlier: Earlier | None = None


class ListWhoIsHere(Repeatable[WhoIsHere]):
    """For managers: whom `race_group` would start with."""

    type = "list_who_is_here"
    group: Label | None = None
    earlier: Earlier | None = None


class JoinRace(Repeatable[Race]):
    """Enter a race that is open or takes latecomers. Your game arrives as a `state` push."""

    type = "join_race"
    race: Id


class WithdrawFromRace(Repeatable[Ok]):
    """Take your name off a race that has not begun, or stop playing and keep what you have."""

    type = "withdraw_from_race"
    race: Id


class StartRace(Request[Race]):
    """For its host or a manager: begin the countdown."""

    type = "start_race"
    race: Id


class AddRaceTime(Request[Race]):
    """For managers: give everyone who is still playing more time."""

    type = "add_race_time"
    race: Id
    seconds: Seconds


class FinishRace(Request[Ok]):
    """For managers: call time now. The places stand."""

    type = "finish_race"
    race: Id


class CancelRace(Request[Ok]):
    """For managers: stop a race with no places."""

    type = "cancel_race"
    race: Id


class WatchRace(Repeatable[Race]):
    """Start a race's pushes, in place of any other's. With `everyone`, `leaders` is all of them."""

    type = "watch_race"
    race: Id
    everyone: bool = False


class LeaveRace(Repeatable[Ok]):
    """Stop watching. A race that you are in goes on sending its pushes."""

    type = "leave_race"


class ListStandings(Repeatable[Standings]):
    """The whole field of a race, running or past."""

    type = "list_standings"
    race: Id


class ShowRaceResults(Repeatable[RaceResults]):
    """The whole field of a race, and its words or puzzles."""

    type = "show_race_results"
    race: Id


class ListRaces(Repeatable[Races]):
    """The races that were started outside tournaments, and not cancelled, and the open ones."""

    type = "list_races"
    before: Id | None = None
    mine: Annotated[bool, Since(1)] = False
