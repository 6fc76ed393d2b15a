"""Changes to groups. Each runs in a transaction, and returns what the audit log should say."""

import time
from collections.abc import Mapping, Sequence

from protocol.errors import Code, Refusal
from protocol.groups import AddToGroup, ArchiveGroups, SetGroup
from protocol.text import name_key, printable
from server.sessions.session import MANAGER
from server.settings import group_named
from store import accounts, groups
from store.accounts import Account
from store.groups import Group
from store.transaction import Transaction

_NAMES_SHOWN = 10
_SWITCHES = {"on": True, "off": False, "server": None}
_SWITCHED = {"on": "on", "off": "off", "server": "as the server has it"}


def require_current(group: Group) -> Group:
    if group.archived_at is not None:
        raise Refusal(Code.ILLEGAL, f"{group.name} is archived. Bring it back first.")
    return group


def create(connection: Transaction, name: str) -> str:
    holder = groups.directory(connection).find(name)
    if holder and holder.archived_at is None:
        raise _taken(holder.name)
    groups.ensure(connection, name)
    return f"created the group {name}"


def rename(connection: Transaction, old_name: str, name: str) -> str:
    group = _find(connection, old_name)
    if not groups.rename(connection, group.id, name):
        raise _taken(name)
    return f"renamed the group {group.name} to {name}"


def delete(connection: Transaction, name: str) -> str:
    group = _find(connection, name)
    groups.delete_group(connection, group.id)
    return f"deleted the group {group.name}"


def add(connection: Transaction, name: str, request: AddToGroup) -> str:
    named = _players(connection, request.names)
    numbers = {account.number for account in named}
    if request.source is None:
        if request.move or not named:
            wanted = "which group they move from" if request.move else "which players to add"
            raise Refusal(Code.BAD_REQUEST, f"Say {wanted}.")
        groups.add(connection, groups.ensure(connection, name), numbers)
        return f"added {_some_names(named)} to {name}"
    source = _find(connection, request.source)
    target = groups.ensure(connection, name)
    if not request.move:
        groups.add(connection, target, numbers | source.members)
        others = f" and {_some_names(named)}" if named else ""
        return f"added everyone in {source.name}{others} to {name}"
    _require_members(source, named)
    groups.move(connection, source.id, target, numbers or source.members)
    return f"moved {_some_names(named) or 'everyone'} from {source.name} to {name}"


def remove(connection: Transaction, name: str, names: Sequence[str]) -> str:
    group, named = _find(connection, name), _players(connection, names)
    if not named:
        raise Refusal(Code.BAD_REQUEST, "Say which players to take out.")
    _require_members(group, named)
    groups.remove(connection, group.id, [account.number for account in named])
    return f"took {_some_names(named)} out of {group.name}"


def set_own(connection: Transaction, request: SetGroup, file_names: Mapping[str, str]) -> str:
    group = _find(connection, request.group)
    games = {**group.games, **{game: _SWITCHES[now] for game, now in request.games.items()}}
    files = {**group.files, **request.files}
    groups.change(
        connection,
        group.id,
        chat=_SWITCHES[request.chat] if request.chat else group.chat,
        games={game: is_open for game, is_open in games.items() if is_open is not None},
        files={kind: file for kind, file in files.items() if file is not None},
    )
    switched = {**request.games, **({"chat": request.chat} if request.chat else {})}
    changes = [f"{what} {_SWITCHED[now]}" for what, now in switched.items()]
    changes += (f"{kind} {file_names.get(kind, _SWITCHED['server'])}" for kind in request.files)
    return f"set for {group.name}: {', '.join(changes)}"


def archive(connection: Transaction, request: ArchiveGroups) -> str:
    directory = groups.directory(connection)
    chosen = [group_named(directory, name) for name in request.groups]
    for group in chosen:
        archived_at = (group.archived_at or int(time.time())) if request.archived else None
        groups.change(connection, group.id, archived_at=archived_at)
    if request.archived and request.all_leave:
        leavers = frozenset().union(*(group.members for group in chosen))
        for other in groups.directory(connection).by_id.values():
            if other.archived_at is None and (leaving := other.members & leavers):
                groups.remove(connection, other.id, leaving)
    names = ", ".join(group.name for group in chosen)
    return f"{'archived' if request.archived else 'brought back'} {names}"


def _find(connection: Transaction, name: str) -> Group:
    return group_named(groups.directory(connection), name)


def _players(connection: Transaction, names: Sequence[str]) -> list[Account]:
    found = {name: accounts.find(connection, name_key(name)) for name in names}
    if unknown := [printable(name) for name, account in found.items() if account is None]:
        raise Refusal(
            Code.NOT_FOUND, f"Nobody here is called {' or '.join(unknown[:_NAMES_SHOWN])}."
        )
    players = [account for account in found.values() if account]
    for account in players:
        if account.role == MANAGER:
            raise Refusal(Code.FORBIDDEN, f"{account.name} is a manager. Groups are of players.")
    return players


def _require_members(group: Group, named: Sequence[Account]) -> None:
    if outside := [account for account in named if account.number not in group.members]:
        raise Refusal(Code.NOT_FOUND, f"Not in {group.name}: {_some_names(outside)}.")


def _some_names(players: Sequence[Account]) -> str:
    shown = ", ".join(account.name for account in players[:_NAMES_SHOWN])
    more = len(players) - _NAMES_SHOWN
    return f"{shown} and {more:,} more" if more > 0 else shown


def _taken(name: str) -> Refusal:
    return Refusal(Code.NAME_TAKEN, f"There is a group called {name} already.")
