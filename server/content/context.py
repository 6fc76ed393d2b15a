"""The server's side of `DealContext`."""

import hmac
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import Any, TypeVar

import msgpack

from protocol.errors import Code, Refusal
from protocol.solo import SoloChoice, SoloOption
from server.content.library import Library
from server.errors import found
from server.games.content import ContentKind, StoredFile
from server.games.dealing import SettingsT, Setup, SoloTerms
from server.games.interface import Game
from server.runtime import clock
from server.runtime.cache import Cache, Stock
from server.runtime.workers import Pool
from server.settings import Settings
from store import journal, leaderboards, ledger, memories
from store.database import Database
from store.groups import Group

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
        self,
        game: Game[Any],
        player: int | None = None,
        pool: Pool | None = None,
        group: Group | None = None,
    ) -> "ServerDealContext":
        """For one player, a group or nobody. Uploads are checked in a `pool` of their own."""
        groups = (group,) if group else self.settings.groups.of(player)
        return ServerDealContext(self, pool or self.pool, game.name, player, groups)

    async def solo_terms(
        self, game: Game[Any], choice: SoloChoice, players: Sequence[int] = ()
    ) -> SoloTerms:
        """Refuses a choice that the game does not offer."""
        offer = await game.solo_offer(self.context(game))
        if offer is None:
            raise Refusal(Code.BAD_REQUEST, f"Nothing in {game.name} can be raced or set as work.")
        _require_offered("level", [choice.level] if choice.level else [], offer.levels)
        _require_offered("switch", choice.switches, offer.switches)
        stored = None
        if choice.file is not None:
            file = found(self.library.files.get(choice.file), "file")
            if file.kind != offer.file_kind:
                raise Refusal(Code.BAD_REQUEST, f"{file.name} is not a file for {game.name}.")
            stored = StoredFile(file.hash, file.name)
        switches = frozenset(choice.switches)
        return SoloTerms(choice.level, choice.count, stored, switches, tuple(players))


def _require_offered(what: str, chosen: Sequence[str], options: Sequence[SoloOption]) -> None:
    names = [option.name for option in options]
    if not set(chosen) <= set(names):
        raise Refusal(Code.BAD_REQUEST, f"A {what} is one of: {', '.join(names) or 'none'}.")


@dataclass(frozen=True)
class ServerDealContext:
    parts: Dealing
    pool: Pool
    game: str
    player: int | None
    groups: Sequence[Group]

    @property
    def random(self) -> Random:
        return self.parts.random

    @property
    def today(self) -> str:
        return clock.today()

    def seed_of(self, day: str) -> int:
        try:
            is_past = date.fromisoformat(day).isoformat() == day <= self.today
        except ValueError:
            is_past = False
        if not is_past:
            raise Refusal(Code.BAD_REQUEST, f"Give a day up to today, written as {self.today}.")
        return int.from_bytes(hmac.digest(self.parts.secret, day.encode(), "sha256")[:7])

    @property
    def blocklist(self) -> frozenset[str]:
        return self.parts.settings.rules.blocklist

    def settings(self, model: type[SettingsT]) -> SettingsT:
        return self.parts.settings.get(self.game, model)

    def in_use(self, kind: ContentKind[Any]) -> Sequence[StoredFile]:
        library = self.parts.library
        # The latest group that a player joined decides, so that a club's file is not hidden.
        for group in reversed(self.groups):
            if file := library.files.get(group.files.get(kind.name, "")):
                own = StoredFile(file.hash, file.name)
                if kind.exclusive:
                    return [own]
                return [own, *(other for other in library.in_use(kind) if other.name != own.name)]
        return library.in_use(kind)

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

    async def met(self, players: Sequence[int]) -> Mapping[str, int]:
        return await self.parts.database.read(ledger.met, self.game, players)

    async def lost(self) -> Mapping[str, Sequence[StoredFile]]:
        lost = await self.parts.database.read(
            journal.lost_with_content, self.player or 0, self.game
        )
        files = self.parts.library.files
        return {
            detail: [StoredFile(h, files[h].name) for h in hashes]
            for detail, hashes in lost.items()
        }

    async def rating(self, name: str) -> float:
        read = self.parts.database.read
        return (await read(leaderboards.rating_of, self.game, self.player or 0, name)).value

    def compute(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return self.pool.run(function, *arguments, owner=self.player)

    def compute_once(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        key = (function, arguments)
        return self.parts.cache.get(key, lambda: self.pool.run(function, *arguments))

    def stock_up(self, function: Callable[..., Any], *arguments: Any) -> None:
        self.parts.stock.fill(function, *arguments)

    def take_fresh(self, function: Callable[..., T], *arguments: Any) -> Awaitable[T]:
        return self.parts.stock.take(function, *arguments)
