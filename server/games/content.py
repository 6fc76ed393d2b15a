"""The kinds of file that a game takes from managers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from protocol.previews import Reading
from server.files.previews import AS_GUESSED, Contents

if TYPE_CHECKING:
    from server.games.dealing import DealContext

T = TypeVar("T")


@dataclass(frozen=True)
class UserFile:
    """A file as it was sent, and how its sender wants it read."""

    name: str
    data: bytes
    reading: Reading = AS_GUESSED


@dataclass(frozen=True)
class Upload:
    """A checked file: the bytes to keep, and what to tell the manager before it takes effect."""

    name: str
    data: bytes
    preview: Sequence[str]
    contents: Contents | None = None


@dataclass(frozen=True)
class StoredFile:
    """A file in use."""

    hash: str
    name: str


class ContentKind(ABC, Generic[T]):
    """A kind of file that managers upload. Files are immutable and addressed by hash."""

    name: ClassVar[str]
    # Whether choosing a file puts the others of its kind aside.
    exclusive: ClassVar[bool] = False

    @abstractmethod
    async def read(
        self, context: "DealContext", file: UserFile, report: Callable[[int, int], None]
    ) -> Upload:
        """Raises `Refusal` with the cause. Long work calls `report(done, total)`."""

    @abstractmethod
    def load(self, data: bytes) -> T:
        """Read an `Upload`'s bytes. Runs in a worker process, and is cached."""

    def built_in(self) -> bytes | None:
        """The file that is in use while no other of this kind is."""
        return None
