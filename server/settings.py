"""What managers set while the server runs: stored, and read from memory."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

from protocol.base import Model
from protocol.errors import Code, Refusal
from protocol.text import printable
from store import groups, settings
from store.database import Database
from store.groups import Directory, Group
from store.transaction import Transaction

ModelT = TypeVar("ModelT", bound=Model)
P = ParamSpec("P")
T = TypeVar("T")

SERVER_RULES = "house_rules"


class ServerRules(Model):
    registration: Literal["open", "code", "closed"] = "open"
    join_code: str = ""
    closed_games: frozenset[str] = frozenset()
    chat: bool = True
    shared_computers: bool = False
    blocklist: frozenset[str] = frozenset()


class Settings:
    """One model under each name: `SERVER_RULES`, and each game's settings under its own.

    A group's setting overrides the server's. Where a player's groups differ, the stricter holds.
    """

    def __init__(self, database: Database, stored: dict[str, str]) -> None:
        self._database = database
        self._stored = stored
        self._parsed: dict[str, Any] = {}
        self._changing = asyncio.Lock()
        self.groups = Directory()
        self.on_groups_changed: list[Callable[[], None]] = []

    @property
    def rules(self) -> ServerRules:
        return self.get(SERVER_RULES, ServerRules)

    def group_named(self, name: str) -> Group:
        return group_named(self.groups, name)

    def group_if_named(self, name: str | None) -> Group | None:
        return None if name is None else self.group_named(name)

    async def change_groups(
        self, function: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """As `Database.write`, for a write that changes groups or their members."""

        def work(connection: Transaction) -> tuple[T, Directory]:
            return function(connection, *args, **kwargs), groups.directory(connection)

        result, self.groups = await self._database.write(work)
        for callback in self.on_groups_changed:
            callback()
        return result

    async def reload_groups(self) -> None:
        await self.change_groups(lambda connection: None)

    def is_game_open(self, game: str, player: int | None = None) -> bool:
        own = (group.games.get(game) for group in self.groups.of(player))
        return _strictest(own, game not in self.rules.closed_games)

    def is_chat_on(self, player: int | None = None) -> bool:
        return _strictest((group.chat for group in self.groups.of(player)), self.rules.chat)

    def require_game_open(self, game: str, player: int | None = None) -> None:
        if not self.is_game_open(game, player):
            raise Refusal(Code.FORBIDDEN, f"A manager has closed {game} for now.")

    def get(self, name: str, model: type[ModelT]) -> ModelT:
        if name not in self._parsed:
            self._parsed[name] = model.model_validate_json(self._stored.get(name, "{}"))
        value: ModelT = self._parsed[name]
        return value

    async def change(self, name: str, model: type[ModelT], /, **fields: Any) -> ModelT:
        """Set these fields and keep the rest."""
        return await self.change_with(name, model, fields, lambda connection, before, after: None)

    async def change_with(
        self,
        name: str,
        model: type[ModelT],
        fields: Mapping[str, Any],
        also: Callable[[Transaction, ModelT, ModelT], None],
    ) -> ModelT:
        """`also` is given the old value and the new, and writes in the same commit."""
        async with self._changing:
            before = self.get(name, model)
            value = model.model_validate({**dict(before), **fields})

            def work(connection: Transaction) -> None:
                settings.put(connection, name, value.model_dump_json())
                also(connection, before, value)

            await self._database.write(work)
            self._parsed[name] = value
        return value

    async def restore_defaults(self, name: str) -> None:
        async with self._changing:
            await self._database.write(settings.put, name, None)
            self._stored.pop(name, None)
            self._parsed.pop(name, None)


def group_named(directory: Directory, name: str) -> Group:
    if (group := directory.find(name)) is not None:
        return group
    names = [each.name for each in directory.by_id.values() if each.archived_at is None]
    others = f" The groups are {', '.join(names[:20])}." if names else ""
    raise Refusal(Code.NOT_FOUND, f"There is no group called {printable(name)}.{others}")


def _strictest(own: Iterable[bool | None], otherwise: bool) -> bool:
    decided = [allowed for allowed in own if allowed is not None]
    return all(decided) if decided else otherwise
