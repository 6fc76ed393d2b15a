"""What managers set while the server runs: stored, and read from memory."""

import asyncio
from typing import Any, Literal, TypeVar

from protocol.base import Model
from protocol.errors import Code, Refusal
from store import settings
from store.database import Database

ModelT = TypeVar("ModelT", bound=Model)

SERVER_RULES = "house_rules"


class ServerRules(Model):
    registration: Literal["open", "code", "closed"] = "open"
    join_code: str = ""
    closed_games: frozenset[str] = frozenset()
    chat: bool = True
    shared_computers: bool = False
    blocklist: frozenset[str] = frozenset()


class Settings:
    """One model under each name: `SERVER_RULES`, and each game's settings under its own."""

    def __init__(self, database: Database, stored: dict[str, str]) -> None:
        self._database = database
        self._stored = stored
        self._parsed: dict[str, Any] = {}
        self._changing = asyncio.Lock()

    @property
    def rules(self) -> ServerRules:
        return self.get(SERVER_RULES, ServerRules)

    def require_game_open(self, game: str, player: int | None = None) -> None:
        if game in self.rules.closed_games:
            raise Refusal(Code.FORBIDDEN, f"A manager has closed {game} for now.")

    def get(self, name: str, model: type[ModelT]) -> ModelT:
        if name not in self._parsed:
            self._parsed[name] = model.model_validate_json(self._stored.get(name, "{}"))
        value: ModelT = self._parsed[name]
        return value

    async def change(self, name: str, model: type[ModelT], /, **fields: Any) -> ModelT:
        """Set these fields and keep the rest."""
        async with self._changing:
            value = model.model_validate({**dict(self.get(name, model)), **fields})
            await self._database.write(settings.put, name, value.model_dump_json())
            self._parsed[name] = value
        return value

    async def restore_defaults(self, name: str) -> None:
        async with self._changing:
            await self._database.write(settings.put, name, None)
            self._stored.pop(name, None)
            self._parsed.pop(name, None)
