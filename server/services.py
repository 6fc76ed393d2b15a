"""The parts of a running server, put together."""

import platform
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import Any

from protocol.errors import Refusal
from server.accounts import identity
from server.accounts.devices import Devices
from server.accounts.sign_in import Authenticator
from server.classes.assignments import Assignments
from server.classes.covers import ScreenCovers
from server.classes.progress import WorkProgress
from server.config import Config
from server.content.context import Dealing
from server.content.library import Library
from server.errors import CannotStart
from server.files.decoding import read_limited
from server.games.content import UserFile
from server.games.interface import Game
from server.games.registry import GAMES
from server.lobby.chat import Chats, Events
from server.lobby.invitations import Invitations
from server.lobby.lists import LobbyLists
from server.lobby.opening import RoomOpener
from server.lobby.pairing import QuickPairing
from server.managing.people import People
from server.managing.resets import Resets
from server.managing.uploads import Uploads
from server.moderation.audit import Audit
from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.rooms.registry import RoomRegistry
from server.runtime.cache import Cache, Stock
from server.runtime.clock import Clock
from server.runtime.tasks import Tasks
from server.runtime.workers import MakeExecutor, Workers, process_executor
from server.sessions.pace import Pace
from server.sessions.presence import Presence
from server.sessions.session import Session
from server.settings import Settings
from server.tournaments.director import TournamentDirector
from store import settings
from store.database import Database


class Services:
    def __init__(
        self,
        config: Config,
        database: Database,
        stored: dict[str, str],
        games: Sequence[Game[Any]],
        make_executor: MakeExecutor,
    ) -> None:
        self.config = config
        self.name = config.server.name or platform.node().partition(".")[0] or "Parlour"
        self.identity = identity.Identity.from_setting(stored[identity.SETTING])
        self.database = database
        self.clock = Clock()
        self.tasks = Tasks()
        self.audit = Audit(database, self.tasks)
        self.workers = Workers(config.server.search_workers, make_executor)
        self.cache = Cache(self.tasks, 64)
        self.settings = Settings(database, stored)
        self.presence = Presence()
        self.authenticator = Authenticator(
            database,
            self.settings,
            self.workers.passwords,
            self.clock,
            config.limits.new_accounts_per_minute,
        )
        self.devices = Devices(database, self.settings, self.presence)
        self.pace = Pace(limited=config.limits.messages_per_second > 0)
        kinds = [kind for game in games for kind in game.content_kinds]
        self.library = Library(database, kinds, self.workers.dealing, self.tasks)
        self.rooms = RoomRegistry(
            games,
            database,
            self.library,
            self.clock,
            self.tasks,
            self.workers.search,
            claim_ms=round(config.rooms.claim_seconds * 1000),
            stored_megabytes=config.limits.stored_megabytes_per_day,
        )
        self.dealing = Dealing(
            database,
            self.library,
            self.settings,
            Random(),
            self.identity.pem.encode(),
            self.cache,
            Stock(self.tasks, self.workers.dealing),
            self.workers.dealing,
        )
        self.presence.on_arrival.append(self._bring_into_events)
        limits = config.limits
        shared = database, self.rooms, self.dealing, self.settings, self.presence
        events = EventParts(*shared, self.clock, self.tasks, self.pace, self.audit)
        self.races = RaceDirector(events, config.races.countdown_seconds)
        self.tournaments = TournamentDirector(events, self.races, config.tournaments)
        self.opener = RoomOpener(*shared, limits.rooms_per_player)
        self.invitations = Invitations(self.rooms, self.presence)
        self.lobby = LobbyLists(self.rooms, self.races, self.presence, self.tasks)
        self.pairing = QuickPairing(self.opener, self.lobby.waiting.rooms)
        self.chat = Chats(
            self.settings,
            self.presence,
            self.rooms,
            Events(self.races.is_racing, self.tournaments.watchers),
            self.lobby.topic,
            self.tasks,
            limits.chat_lines_per_minute,
        )
        self.settings.on_groups_changed.append(self.chat.clear_where_off)
        self.assignments = Assignments(*shared)
        self.progress = WorkProgress(database, self.rooms, self.presence)
        self.covers = ScreenCovers(self.presence, self.settings, self.rooms)
        self.uploads = Uploads(self.presence, limits.request_bytes)
        self.people = People(
            database, self.settings, self.presence, self.rooms, self.races, self.tasks, self.audit
        )
        self.resets = Resets(database, self.settings, self.library, self.races, self.people)

    async def start(self) -> None:
        self.tasks.start(self.clock.keep_ticking())
        self.tasks.start(self.devices.keep_renewing())
        await self.settings.reload_groups()
        await self.library.open()
        if self.config.content.word_file:
            await self._make_default("words", Path(self.config.content.word_file))
        await self.rooms.resume_timed_rooms()
        await self.races.resume()
        await self.tournaments.resume()

    async def close(self) -> None:
        await self.tasks.close()
        await self.rooms.close()
        self.workers.close()

    async def _make_default(self, kind_name: str, path: Path) -> None:
        kind = self.library.kinds[kind_name]
        game = next(game for game in self.rooms.games.values() if kind in game.content_kinds)
        try:
            data = read_limited(path)
            upload = await kind.read(
                self.dealing.context(game), UserFile(path.name, data), lambda done, total: None
            )
        except Refusal as refusal:
            raise CannotStart(f"the word file {path.name} can't be used. {refusal}") from refusal
        self.library.defaults[kind.name] = await self.library.add(kind, upload)

    def _bring_into_events(self, session: Session) -> None:
        for room in self.rooms.event_rooms_of(session.number):
            self.rooms.bring_in(room, [session])


@asynccontextmanager
async def open_services(
    config: Config,
    store_path: Path,
    games: Sequence[Game[Any]] = GAMES,
    make_executor: MakeExecutor = process_executor,
) -> AsyncIterator[Services]:
    """Raises `CannotStart` or `StoreError`."""
    database = Database(store_path)
    try:
        stored = await database.read(settings.everything)
        if identity.SETTING not in stored:
            stored[identity.SETTING] = identity.new_identity().to_setting()
            await database.write(settings.put, identity.SETTING, stored[identity.SETTING])
        services = Services(config, database, stored, games, make_executor)
        try:
            await services.start()
            yield services
        finally:
            await services.close()
    finally:
        await database.close()
