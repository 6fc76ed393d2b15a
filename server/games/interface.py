"""What a room needs from a game. Rules are pure: a new state, or a `Refusal`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from protocol.base import Action, Model
from protocol.errors import Code, Refusal
from protocol.lobby import LevelInfo
from protocol.rooms import CreateRoom
from protocol.solo import SoloOffer
from server.games.content import ContentKind
from server.games.dealing import Deal, DealContext, MatchTerms, Setup, SoloTerms

# The actor of whatever no seat did.
SERVER = -1

StateT = TypeVar("StateT")


class Timeout(Action):
    """The room's clock has reached the game's deadline."""

    type: Literal["timeout"] = "timeout"


class Forfeit(Action):
    """A seat loses: for being `absent` when the game was claimed, or by a manager's `ruling`."""

    type: Literal["forfeit"] = "forfeit"
    seat: int
    reason: Literal["absent", "ruling"]


class AddTime(Action):
    """A manager gives a seat more time."""

    type: Literal["add_time"] = "add_time"
    seat: int
    ms: int


class NotedRefusal(Refusal):
    """A refusal that the game keeps a note of: the server does `note`, and then refuses."""

    def __init__(self, code: str, message: str, note: Action) -> None:
        super().__init__(code, message)
        self.note = note


class Outcome(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    ABANDONED = "abandoned"  # Counted, but not averaged.


@dataclass(frozen=True, slots=True)
class Result:
    """One scored game of one seat. Those of the computer's seats are not stored."""

    seat: int
    level: str  # The row of the player's statistics that it counts in.
    outcome: Outcome
    score: int = 0
    time_ms: int = 0
    assisted: bool = False
    board: str | None = None  # The leaderboard it counts for, if any.
    best_counts: bool = False  # That board ranks the best score, then time, rather than the sum.
    rated: bool = False  # It moves the rating, against the other seat.
    detail: str = ""  # Shown beside the score, such as the word that was played.
    answers: tuple[str, ...] = ()  # The wrong answers that were typed, for a teacher's report.
    # It moves the rating of this name, which is also a board, as a game against `difficulty`.
    rating_name: str | None = None
    difficulty: float | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """Work for another process: `function(*arguments)` returns the action that `actor` takes.

    The answer is dropped unless the game still asks for an equal job, so the arguments must
    name the position.
    """

    actor: int
    function: Callable[..., Action]
    arguments: tuple[Any, ...]


@dataclass(frozen=True, slots=True)
class Progress:
    """All that a racer's rivals may know. A lower `order` ranks higher; equal ones tie."""

    done: int
    out_of: int
    score: int
    finished: bool
    time_ms: int
    order: tuple[int, ...]
    right: int = 0  # Of the words or puzzles, at the first try.


class Item(NamedTuple):
    """One word or puzzle of a race or of set work. `right` is None until it has been played."""

    label: str
    right: bool | None


class Game(ABC, Generic[StateT]):
    """One game's rules and dealing. States are immutable, and seats count from 0."""

    name: ClassVar[str]
    # The game's `create_room`, with its options.
    create_request: ClassVar[type[CreateRoom]]
    # What a frame may ask for, and what only the server does beyond the three actions above.
    player_actions: ClassVar[tuple[type[Action], ...]]
    server_actions: ClassVar[tuple[type[Action], ...]] = ()
    # What managers can set and upload. Every setting has a default.
    settings_model: ClassVar[type[Model]] = Model
    content_kinds: ClassVar[tuple[ContentKind[Any], ...]] = ()
    # How it is played in events: by `deal_match`, or by `deal_race` and `progress`.
    contest: ClassVar[Literal["match", "race"] | None] = None
    # Results at these levels are kept from clients of release 1.0.0, which would misread them.
    newer_levels: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    async def levels(self, context: DealContext) -> list[LevelInfo]:
        """The levels on offer now."""

    @abstractmethod
    async def deal(self, context: DealContext, request: Any) -> Deal:
        """Set up what an instance of `create_request` asks for."""

    @abstractmethod
    def start(self, setup: Setup, content: Mapping[str, Any]) -> StateT:
        """`content` holds, loaded and by hash, the files that the deal named."""

    @abstractmethod
    def apply(self, state: StateT, actor: int, action: Action, elapsed_ms: int) -> StateT:
        """The state after an action, at that time on the room's clock. Raises `Refusal`.

        Never called once the game is over. The game checks whose turn it is, since some
        actions, such as resigning, need none. An action that arrives after the deadline is
        preceded by `Timeout`.
        """

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> Mapping[str, Any]:
        """All that a seat, or with None a spectator, may see; in plain msgpack values."""

    @abstractmethod
    def to_act(self, state: StateT) -> Sequence[int]:
        """The seats the game waits for: none once it is over, and only then."""

    @abstractmethod
    def results(self, state: StateT) -> Sequence[Result]:
        """The results so far. A later state only ever adds to the end."""

    @abstractmethod
    def leaderboard(self, level: str | None, today: str) -> str | None:
        """The board that `top_ten` shows for a level, or None for ratings. Raises `Refusal`."""

    def deadline(self, state: StateT) -> int | None:
        """When, on the room's clock, `Timeout` is due. It must clear or move the deadline."""
        return None

    def job(self, state: StateT) -> Job | None:
        """What the game waits for a worker to compute: the computer's move, or a hint."""
        return None

    def under_way(self, state: StateT) -> bool:
        """Until it is, a player may cancel the room, with no result."""
        return True

    def question(self, state: StateT) -> tuple[int, str] | None:
        """A seat that is asked something while it may be elsewhere, and what: "asks to resume".

        The game has a deadline while it asks, and none just before.
        """
        return None

    def advice_in(self, state: StateT, action: Action) -> Any | None:
        """What the computer would advise on if a player took this action, for `guard_advice`."""
        return None

    def guard_advice(self, advice: Any, others: Mapping[int, StateT]) -> Mapping[int, Action]:
        """By room, what marks those of the player's unfinished games that the advice assists.

        Raises `Refusal` if one of them may have no help.
        """
        return {}

    def took_back(self, before: StateT, after: StateT) -> bool:
        """Whether an action undid moves, which makes whatever any seat has in flight stale."""
        return False

    def rematch(self, state: StateT, seat: int) -> CreateRoom:
        """The request by which a seat would play this finished game again."""
        raise Refusal(Code.ILLEGAL, "This game has no rematch.")

    async def deal_match(self, context: DealContext, terms: MatchTerms) -> Deal:
        """A tournament game between two seats. Its results name the outcome for both."""
        raise Refusal(Code.BAD_REQUEST, f"There are no matches in {self.name}.")

    async def solo_offer(self, context: DealContext) -> SoloOffer | None:
        """What can be raced, with `deal_race`, or set as work, with `deal_work`."""
        return None

    async def deal_race(self, context: DealContext, terms: SoloTerms, limit_ms: int) -> Deal:
        """One solo deal for every racer: no help, no pause, and a deadline at `limit_ms`."""
        raise Refusal(Code.BAD_REQUEST, f"There are no races in {self.name}.")

    async def deal_work(self, context: DealContext, terms: SoloTerms) -> Sequence[Deal]:
        """The solo rooms that each pupil plays in turn. None can be ended without playing it."""
        raise Refusal(Code.BAD_REQUEST, f"No work can be set in {self.name}.")

    def daily_request(self, day: str) -> CreateRoom | None:
        """What opens that day's deal. It is ranked on `daily_board`, on that day only."""
        return None

    def items(self, state: StateT) -> Sequence[Item]:
        """What a race or set work holds. It gives the answers away, so racers see it last."""
        return ()

    def progress(self, state: StateT) -> Progress:
        raise Refusal(Code.BAD_REQUEST, f"There are no races in {self.name}.")
