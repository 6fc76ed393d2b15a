"""Words that managers' commands and screens share."""

import time
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from protocol.chat import LoggedLine
from protocol.covers import Covers
from protocol.directions import Directions
from protocol.errors import Refusal
from protocol.groups import GroupsArchived
from protocol.local import ServerCard
from protocol.managing import Member, Online, Rules, Visitor
from protocol.rooms import RoomSummary
from protocol.text import name_key
from protocol.uploads import KeptFile

REGISTRATION = {"open": "Open to anyone", "code": "Needs the join code", "closed": "Closed"}
DELETING_A_GROUP = "Its assignments and its own report go. Its players stay, with their results."


def when(unix_time: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(unix_time))


def on_or_off(on: bool) -> str:
    return "On" if on else "Off"


def openness(is_open: bool) -> str:
    return "Open" if is_open else "Closed"


def own_or_usual(own: bool | None, usual: bool, say: Callable[[bool], str]) -> str:
    return f"As everyone else: {say(usual).lower()}" if own is None else say(own)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def archived(done: GroupsArchived) -> str:
    staying = f" Still in other groups: {done.staying:,}." if done.staying else ""
    return f"Archived. Off the lists: {count(done.leavers, 'leaver')}.{staying}"


def said(line: LoggedLine) -> str:
    return f"(deleted) {line.text}" if line.deleted else line.text


def covered(covers: Covers) -> str:
    """Empty if no screen is."""
    return "everyone" if covers.everyone else ", ".join(covers.groups)


def is_covered(covers: Covers, group: str | None) -> bool:
    return covers.everyone if group is None else name_key(group) in map(name_key, covers.groups)


def ways_to_join(directions: Directions | ServerCard | None) -> dict[str, str]:
    """Each way's likeliest address. There are none on a server for its own machine only."""
    if directions is None:
        return {}
    ways = {
        "In a browser": directions.web_urls,
        "Over SSH": directions.ssh_commands,
        "With Parlour": [f"parlour {address}" for address in directions.addresses],
    }
    return {how: places[0] for how, places in ways.items() if places}


def groups_of(member: Member) -> str:
    """A leaver has only `group`, as has everyone on a server of release 1.0.0."""
    return ", ".join(member.groups) or member.group or ""


def registration(rules: Rules) -> str:
    described = REGISTRATION.get(rules.registration, rules.registration)
    return f"{described}: {rules.join_code}" if rules.registration == "code" else described


def about_file(path: Path, refusal: Refusal) -> str:
    return refusal.message if path.name in refusal.message else f"{path.name}: {refusal}"


def account_status(member: Member) -> str:
    marks = {
        "manager": member.role == "manager",
        "online": member.online,
        "muted": member.muted,
        "banned": member.banned,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


def doing(visitor: Visitor) -> str:
    activities = [
        *(_game(room, visitor.number) for room in visitor.playing),
        *(f"Watching {room.game}" for room in visitor.watching),
    ]
    return "; ".join(activities) or "In the menus"


def online_summary(online: Online) -> str:
    games = ", ".join(f"{game} {count:,}" for game, count in sorted(online.games.items()))
    return f"{online.total:,} online. " + (f"Games in play: {games}." if games else "No games.")


def file_status(file: KeptFile) -> str:
    return "in use" if file.in_use else "default" if file.default else ""


def file_chosen(file: KeptFile) -> str:
    return f"{file.name} is {'now in use' if file.in_use else 'put aside'}."


def invalid(error: ValidationError) -> str:
    """Why a request could not be made of what was typed. The value, maybe a secret, stays out."""
    problem = error.errors(include_input=False)[0]
    reason = problem["msg"].replace("Input should", "should").replace("String should", "should")
    return f"The {str(problem['loc'][0]).replace('_', ' ')} {reason}."


def _game(room: RoomSummary, number: int) -> str:
    others = ", ".join(player.name for player in room.players if player and player.number != number)
    company = " (waiting)" if room.status == "waiting" else f" with {others}" if others else ""
    return f"{room.game.capitalize()}{company}: {room.summary}"
