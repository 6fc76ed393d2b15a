"""A tournament as messages. `now_ms` is the server's clock."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from protocol import tournaments as wire
from protocol.codec import Frame
from server.rooms.seating import DELETED_NAME
from server.tournaments.formats import format_of
from server.tournaments.standings import Line
from server.tournaments.state import State
from store.accounts import Account
from store.tournaments import Entrant, Pairing

# Of an arena: the games in a reply, and the finished ones in a push.
_GAMES_SHOWN, _GAMES_PUSHED = 4000, 30

_BY_STATUS = {
    "open": "Waiting for a manager to start.",
    "paused": "Paused by a manager.",
    "finished": "Finished.",
    "cancelled": "Cancelled.",
}


class Missing(NamedTuple):
    """`wait` is the name that `Waits` has for it."""

    entrant: int
    what: str
    ends_ms: int
    wait: Hashable


class Activity(NamedTuple):
    """`text` is for players. With `ends_ms`, on the server's clock, a countdown completes it."""

    text: str
    ends_ms: int | None = None
    room: int | None = None
    racers: tuple[wire.Racer, ...] = ()
    missing: tuple[Missing, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    """`boards` is for the undecided pairings, and `interval` for the time between rounds."""

    state: State
    names: Mapping[int, str]
    boards: Mapping[tuple[int, int], Activity] = field(default_factory=dict)
    interval: Activity | None = None

    @cached_property
    def standings(self) -> list[Line]:
        return format_of(self.state.rules).standings(self.state)


def names_of(state: State, people: Mapping[int, Account]) -> dict[int, str]:
    """By entrant."""
    names, computers = {}, 0
    for entrant in state.entrants:
        if entrant.computer:
            computers += 1
            names[entrant.id] = f"Computer {computers} ({entrant.computer})"
        else:
            account = people.get(entrant.account or 0)
            names[entrant.id] = account.name if account else DELETED_NAME
    return names


def tournament(snapshot: Snapshot, now_ms: int, pairings: list[Pairing]) -> Frame:
    """A `tournament` message with the last of those pairings. They are too many to validate."""
    state, format = snapshot.state, format_of(snapshot.state.rules)
    rounds = state.rounds or format.rounds_for(max(len(state.field), 2))
    to_play = 0 if state.over else rounds - state.round + bool(state.undecided)
    boards = {p.slot: snapshot.boards[p.slot] for p in state.undecided if p.slot in snapshot.boards}
    activity, seconds_left = _overall(snapshot), format.seconds_for(to_play)
    if format.continuous and not state.over and snapshot.interval:
        seconds_left = (left_ms(snapshot.interval.ends_ms, now_ms) or 0) // 1000
    more = format.continuous and len(pairings) > _GAMES_SHOWN
    pairings = pairings[-_GAMES_SHOWN:] if more else pairings
    rows = [
        {
            "round": pairing.round,
            "board": pairing.board,
            "entrants": pairing.entrants,
            "points": list(map(float, points)) or None,
            "games": list(map(float, pairing.games)),
            "room": boards[pairing.slot].room if pairing.slot in boards else None,
            "forfeit": pairing.forfeit,
            "corrected": pairing.corrected,
        }
        for pairing, points in zip(pairings, format.points_shown(state, pairings), strict=True)
    ]
    # It travels apart, since release 1.0.0's bracket has no place for it.
    for_third = format.eliminates and pairings and pairings[-1].slot == (rounds, 2)
    third_place = rows.pop() if for_third else None
    head = wire.Tournament(
        tournament=state.id,
        name=state.name,
        status=state.status,
        summary=format.summary(),
        terms=state.rules,
        created_at=state.created_at,
        round=state.round,
        rounds=rounds,
        waiting=activity.text,
        wait_ms=left_ms(activity.ends_ms, now_ms),
        seconds_left=seconds_left,
        standings=list(_standings(snapshot)),
        pairings=[],
        racers=[racer for live in boards.values() for racer in live.racers],
        missing=[
            wire.Missing(
                entrant=each.entrant, what=each.what, wait_ms=max(each.ends_ms - now_ms, 0)
            )
            for live in boards.values()
            for each in live.missing
        ],
        apart=[
            group or " and ".join(map(snapshot.names.__getitem__, ids))
            for group, ids in state.apart
        ],
        next=pairings[0].board if more else None,
    )
    return {**head.to_frame(), "pairings": rows, "third_place": third_place}


def current_pairings(state: State) -> list[Pairing]:
    """What a watcher is sent."""
    format = format_of(state.rules)
    if format.continuous:
        older = len(state.pairings) - len(state.undecided) - _GAMES_PUSHED
        return [p for p in state.pairings if p.board > older or not (p.points or state.over)]
    return [each for each in state.pairings if format.eliminates or each.round >= state.round]


def places(snapshot: Snapshot) -> dict[int, wire.TournamentPlace]:
    """By account. `wait_ms` is from the clock's zero, so that a running countdown is no change."""
    state = snapshot.state
    latest = [] if format_of(state.rules).continuous else state.pairings_of(state.round)
    pairings = {
        each: p for p in (*(state.draft or latest), *state.undecided) for each in p.entrants
    }
    lines = {line.entrant: line for line in snapshot.standings}
    told = {}
    for entrant in state.entrants:
        if entrant.account is None:
            continue
        pairing, line = pairings.get(entrant.id), lines.get(entrant.id)
        rivals = set(pairing.entrants) - {entrant.id} if pairing and not pairing.points else set()
        meets = rivals and format_of(state.rules).contest == "match" and not state.over
        activity = _own(snapshot, entrant, pairing)
        told[entrant.account] = wire.TournamentPlace(
            tournament=state.id,
            name=state.name,
            status=state.status,
            entry=entrant.status,
            round=state.round,
            rounds=state.rounds,
            rank=line.rank if line else 0,
            players=len(lines),
            points=line.points if line else 0,
            opponent=snapshot.names[rivals.pop()] if meets else None,
            waiting=activity.text,
            wait_ms=activity.ends_ms,
        )
    return told


def _standings(snapshot: Snapshot) -> Iterator[wire.Standing]:
    for line in snapshot.standings:
        entrant = snapshot.state.entrants[line.entrant]
        yield wire.Standing.model_validate(
            {
                "rank": line.rank,
                "entrant": entrant.id,
                "number": entrant.account,
                "name": snapshot.names[entrant.id],
                "status": entrant.status,
                "seed": entrant.seed,
                "points": line.points,
                "place": line.place,
                "prizes": entrant.prizes,
                **line.tie_breaks,
                **line.details,
            }
        )


def _overall(snapshot: Snapshot) -> Activity:
    state = snapshot.state
    if state.status in _BY_STATUS:
        return Activity(_BY_STATUS[state.status])
    if snapshot.interval:
        return snapshot.interval
    if format_of(state.rules).continuous:
        return Activity("The arena is on.")
    if not state.undecided:
        return Activity("The round is over.")
    if format_of(state.rules).contest == "race":
        return snapshot.boards.get((state.round, 1)) or Activity("The race is about to start.")
    left = len(state.undecided)
    return Activity(f"Waiting for {left} pairing{'s' * (left > 1)} to finish.")


def _own(snapshot: Snapshot, entrant: Entrant, pairing: Pairing | None) -> Activity:
    state, overall = snapshot.state, _overall(snapshot)
    continuous = format_of(state.rules).continuous
    due = pairing is not None and not pairing.points and pairing.round <= state.round
    if state.over:
        return overall
    if pairing and due and (live := snapshot.boards.get(pairing.slot)):
        return overall if continuous and live.room else live
    if _knocked_out(state, entrant, pairing):
        return Activity("You are out of the knockout.")
    if entrant.status != "in":
        cause = "You missed a game" if entrant.status == "absent" else "You have withdrawn"
        return Activity(f"{cause}. Join again to be paired.")
    if continuous and state.status == "playing":
        return overall._replace(text=f"Finding an opponent. {overall.text}")
    if due and state.status == "playing" and not snapshot.interval:
        return Activity("Your game is about to start.")
    if pairing and len(pairing.entrants) == 1:
        bye = "a half-point bye" if pairing.points == (0.5,) else "a bye"
        return overall._replace(text=f"You have {bye}. {overall.text}")
    return overall


def _knocked_out(state: State, entrant: Entrant, pairing: Pairing | None) -> bool:
    if not format_of(state.rules).eliminates or state.status == "open":
        return False
    if pairing is None:
        lost = any(_lost(each, entrant.id) for each in state.begun if entrant.id in each.entrants)
        return entrant.status != "withdrawn" and (lost or not state.to_replay)
    for_third = state.rules.third_place and pairing.round == state.rounds - 1
    return _lost(pairing, entrant.id) and not for_third


def _lost(pairing: Pairing, entrant: int) -> bool:
    return bool(pairing.points) and not pairing.points[pairing.entrants.index(entrant)]


def left_ms(ends_ms: int | None, now_ms: int) -> int | None:
    return None if ends_ms is None else max(ends_ms - now_ms, 0)
