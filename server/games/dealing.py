"""How a game is set up, and what the server lends it for that."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random
from typing import Any, Protocol, TypeVar

from protocol.base import Model
from server.games.content import ContentKind, StoredFile

T = TypeVar("T")
SettingsT = TypeVar("SettingsT", bound=Model)

# All that was dealt, the scoring rules and a rules version, in plain msgpack values. It is
# stored, and must stay replayable by every later version.
Setup = Mapping[str, Any]


class Occupant(Enum):
    CREATOR = auto()  # In two seats, the creator shares the board with someone beside them.
    ANYONE = auto()


@dataclass(frozen=True)
class Computer:
    """A seat whose actions come from the game's jobs."""

    name: str


@dataclass(frozen=True)
class Deal:
    setup: Setup
    summary: str  # For lists of rooms: "Medium", "3+2, rated". It gives nothing away.
    seats: tuple[Occupant | Computer, ...] = (Occupant.CREATOR,)
    content: tuple[str, ...] = ()  # Hashes of the files that `start` needs.
    remember: Mapping[str, Any] = field(default_factory=dict)  # For `DealContext.recall`.
    once: str | None = None  # A player who is dealt this name again gets their first room.
    watchable: bool = True


@dataclass(frozen=True)
class MatchTerms:
    """By seat: the time on its clock, and the level of the computer that holds it, or None."""

    base_ms: tuple[int, int]
    increment_ms: int
    computers: tuple[str | None, str | None] = (None, None)


@dataclass(frozen=True)
class SoloTerms:
    """What was chosen for a race or for set work. The game decides whatever is None."""

    level: str | None = None
    count: int | None = None
    file: StoredFile | None = None  # In place of the files in use.
    switches: frozenset[str] = frozenset()
    players: tuple[int, ...] = ()  # Who will get it, for `DealContext.met`.


def daily_board(day: str) -> str:
    """Where a game ranks those who played a day's deal on that day."""
    return f"daily:{day}"


class DealContext(Protocol):
    """The world outside a game, as its dealer sees it."""

    @property
    def random(self) -> Random: ...

    @property
    def today(self) -> str:
        """The server's date, as 2026-01-31."""

    def seed_of(self, day: str) -> int:
        """Fixed for that date on this server, and not to be guessed. Refuses a day to come."""

    @property
    def blocklist(self) -> frozenset[str]:
        """The words that managers added."""

    def settings(self, model: type[SettingsT]) -> SettingsT:
        """The game's `settings_model`, as managers have set it."""

    def in_use(self, kind: ContentKind[Any]) -> Sequence[StoredFile]:
        """The chosen files of a kind, or else the built-in one, if there is one."""

    def built_in(self, kind: ContentKind[Any]) -> StoredFile: ...

    async def load(self, kind: ContentKind[T], file: StoredFile) -> T: ...

    async def recall(self, key: str) -> Any:
        """What an earlier deal remembered for this player; None if nothing, or no one player."""

    async def in_play(self) -> Sequence[Setup]:
        """The setups of this player's unfinished rooms of this game."""

    async def met(self, players: Sequence[int]) -> Mapping[str, int]:
        """For each `Result.detail` in this game, how many of these players have had it."""

    async def lost(self) -> Mapping[str, Sequence[StoredFile]]:
        """Each `Result.detail` that this player lost when they last had it, latest first.

        At most a hundred, each with the files of the room in which it was lost.
        """

    async def rating(self, name: str) -> float:
        """This player's rating of that `Result.rating_name`."""

    def compute(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        """`function(*arguments)`, in a worker process."""

    def compute_once(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        """Like `compute`, but recent answers are kept. The arguments are hashable."""

    def stock_up(self, function: Callable[..., Any], *arguments: Any) -> None:
        """Start making a few of `function(*arguments, seed)`, so `take_fresh` need not wait."""

    def take_fresh(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        """A `function(*arguments, seed)` that nobody has had."""
