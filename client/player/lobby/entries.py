"""The lobby's lists, as menus' entries. Each item's value is a kind and which one."""

from collections.abc import Mapping

from client.events.races import wording
from client.games.history import with_rating
from client.games.registry import PACKAGES, game_title
from client.player.lobby.actions import ACTIONS
from client.widgets.menu import NO_KEY, Entry, Heading, Item, Remark
from protocol.lobby import Lobby, Person
from protocol.races import RaceSummary
from protocol.rooms import RoomSummary

_NAME_CELLS, _NAME_CELLS_IN_A_LARGE_WINDOW = 18, 26


def games(lobby: Lobby, me: int | None, ratings: Mapping[int, int], large: bool) -> list[Entry]:
    """A large window has room to explain each action, and to list what is empty."""
    cells = _NAME_CELLS_IN_A_LARGE_WINDOW if large else _NAME_CELLS

    def rooms(listed: list[RoomSummary]) -> list[Entry]:
        return [_room(room, me, ratings, cells) for room in listed if room.game in PACKAGES]

    groups: dict[str, list[Entry]] = {
        "Races": [_race(race) for race in lobby.races if race.game in PACKAGES],
        "Waiting for an opponent": rooms(lobby.waiting),
        "Playing now": rooms(lobby.running),
    }
    entries: list[Entry] = [Heading("Play")]
    for name, (_, advice) in ACTIONS.items():
        entries.append(Item(name, ("action", name), advice if large else ""))
    for heading, items in groups.items():
        if items or large:
            entries += [Heading(heading), *(items or [Remark("None just now.")])]
    return entries


def people(lobby: Lobby, me: int | None, ratings: Mapping[int, int], large: bool) -> list[Entry]:
    def item(person: Person) -> Item:
        cells = _NAME_CELLS + 2 if large else _NAME_CELLS - 2
        name = with_rating(person.name, ratings.get(person.number), cells)
        return Item(
            name, ("person", person.number), "playing" if person.playing else "", key=NO_KEY
        )

    others = (person for person in lobby.people if person.number != me)
    items = [item(person) for person in sorted(others, key=lambda each: each.name.casefold())]
    return [*items] or [Remark("Only you, so far.")]


def _race(race: RaceSummary) -> Item:
    stage = "open" if race.status == "open" else "under way"
    note = f"{stage} · {wording.terms(race)} · {wording.field(race)}"
    host = f" · {race.host}" if race.host else ""
    return Item(game_title(race.game), ("race", race.race), note + host)


def _room(room: RoomSummary, me: int | None, ratings: Mapping[int, int], cells: int) -> Item:
    players = [player for player in room.players if player]
    seated = room.status == "waiting" or any(player.number == me for player in players)
    rated = ratings if len(room.players) > 1 else {}
    names = {p.name: with_rating(p.name, rated.get(p.number or 0), cells) for p in players}
    choice = "join" if seated else "watch", room.room
    return Item(game_title(room.game), choice, f"{' v '.join(names.values())} · {room.summary}")
