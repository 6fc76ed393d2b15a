"""The server's side of `DealContext`."""

import hmac
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

import msgpack

from server.content.library import Library
from server.games.content import ContentKind, StoredFile
from server.games.dealing import SettingsT, Setup
from server.games.interface import Game
from server.runtime.cache import Cache, Stock
from server.runtime.workers import Pool
from server.settings import Settings
from store import journal, memories
from store.database import Database

T = TypeVar("T")


@dataclass(frozen=True)
class Dealing:
    """What every deal draws on."""

    database: Database
    library: Library
    settings: Settings
    random: Random
    secret: bytes
    cache: Cache
    stock: Stock
    pool: Pool

    def context(
        self, game: Game[Any], player: int | None = None, pool: Pool | None = None
    ) -> "ServerDealContext":
        """For one player or for none. Uploads are checked in a `pool` of their own."""
        return ServerDealContext(self, pool or self.pool, game.name, player)


@dataclass(frozen=True)
class ServerDealContext:
    parts: Dealing
    pool: Pool
    game: str
    player: int | None

    @property
    def random(self) -> Random:
        return self.parts.random

    @property
    def today(self) -> str:
        return time.strftime("%Y-%m-%d")

    @property
    def daily_seed(self) -> int:
        return int.from_bytes(hmac.digest(self.parts.secret, self.today.encode(), "sha256")[:7])

    @property
    def blocklist(self) -> frozenset[str]:
        return self.parts.settings.rules.blocklist

    def settings(self, model: type[SettingsT]) -> SettingsT:
        return self.parts.settings.get(self.game, model)

    def in_use(self, kind: ContentKind[Any]) -> Sequence[StoredFile]:
        return self.parts.library.in_use(kind)

    def built_in(self, kind: ContentKind[Any]) -> StoredFile:
        return self.parts.library.built_in[kind.name]

    async def load(self, kind: ContentKind[T], file: StoredFile) -> T:
        loaded: T = await self.parts.library.load(file.hash)
        return loaded

    async def recall(self, key: str) -> Any:
        if self.player is None:
            return None
        value = await self.parts.database.read(memories.recall, self.player, self.game, key)
        return None if value is None else msgpack.unpackb(value, strict_map_key=False)

    async def in_play(self) -> Sequence[Setup]:
        if self.player is None:
            return []
        read = self.parts.database.read(journal.unfinished_setups_of, self.player, self.game)
        return [msgpack.unpackb(setup, strict_map_key=False) for setup in await read]

    def compute(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return self.pool.run(function, *arguments, owner=self.player)

    def compute_once(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        key = (function, arguments)
        return self.parts.cache.get(key, lambda: self.pool.run(function, *arguments))

    def stock_up(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.parts.stock.fill(function, *arguments)

    def take_fresh(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return self.parts.stock.take(function, *arguments)
