"""Eyes on me: whose screens are covered, and by which manager."""

from collections.abc import Collection
from typing import NamedTuple

from protocol.accounts import Announcement
from protocol.covers import Covers, OwnCover
from server.rooms.registry import RoomRegistry
from server.sessions.presence import Presence
from server.sessions.session import MANAGER, Session
from server.settings import Settings
from store.accounts import Account

_UNCOVERED = OwnCover()


class _Cover(NamedTuple):
    manager: Session
    shown: OwnCover


class ScreenCovers:
    """Nothing is stored: a restart ends every manager's connection, and so every cover."""

    def __init__(self, presence: Presence, settings: Settings, rooms: RoomRegistry) -> None:
        self._presence = presence
        self._settings = settings
        self._rooms = rooms
        # By group id, or None for everyone. The latest is last.
        self._covers: dict[int | None, _Cover] = {}
        # Those who drop out stay here, so that their clocks stay stopped.
        self._covered: dict[int, OwnCover] = {}
        presence.on_arrival.append(self._arrived)
        presence.on_departure.append(self._departed)
        settings.on_groups_changed.append(self._update)

    def put_up(self, manager: Session, group_id: int | None, text: str) -> None:
        self._covers.pop(group_id, None)
        self._covers[group_id] = _Cover(manager, OwnCover(name=manager.account.name, text=text))
        self._update()

    def lift(self, group_ids: Collection[int | None] | None = None) -> None:
        """Those of these groups, or all."""
        for group_id in list(self._covers if group_ids is None else group_ids):
            self._covers.pop(group_id, None)
        self._update()

    def listing(self) -> Covers:
        groups = self._settings.groups.by_id.values()
        names = [group.name for group in groups if group.id in self._covers]
        return Covers(everyone=None in self._covers, groups=names)

    def of(self, player: int) -> OwnCover:
        return self._covered.get(player, _UNCOVERED)

    def _update(self) -> None:
        if not (self._covers or self._covered):
            return
        before = self._covered
        online = (each.number for each in self._presence.accounts() if each.role != MANAGER)
        self._covered = {
            player: cover for player in {*before, *online} if (cover := self._cover_for(player))
        }
        self._rooms.freeze(self._covered.keys())
        for player in before.keys() | self._covered.keys():
            if before.get(player) != self._covered.get(player):
                for session in self._presence.sessions_of(player):
                    self._tell(session)

    def _cover_for(self, player: int) -> OwnCover | None:
        theirs = {None, *(group.id for group in self._settings.groups.of(player))}
        covers = (cover for group, cover in reversed(self._covers.items()) if group in theirs)
        return next((cover.shown for cover in covers), None)

    def _tell(self, session: Session) -> None:
        cover = self.of(session.number)
        if session.revision > 0:
            session.send(cover)
        elif cover.text is not None:
            session.send(Announcement(name=cover.name, text=cover.text))

    def _arrived(self, session: Session) -> None:
        if session.account.role == MANAGER:
            return
        if session.number in self._covered:
            self._tell(session)
        elif self._cover_for(session.number):
            self._update()

    def _departed(self, session: Session, account: Account) -> None:
        if theirs := [group for group, cover in self._covers.items() if cover.manager is session]:
            self.lift(theirs)
