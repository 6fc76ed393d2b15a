"""A tournament as messages. `now_ms` is the server's clock."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from protocol import tournaments as wire
from server.rooms.seating import DELETED_NAME
from server.tournaments.formats import format_of
from server.tournaments.standings import Line, ranked
from server.tournaments.state import State
from store.accounts import Account
from store.tournaments import Entrant, Pairing

_BY_STATUS = {
    "open": "Waiting for a manager to start.",
    "paused": "Paused by a manager.",
    "finished": "Finished.",
    "cancelled": "Cancelled.",
}


class Activity(NamedTuple):
    """`text` is for players. With `ends_ms`, on the server's clock, a countdown completes it."""

    text: str
    ends_ms: int | None = None
    room: int | None = None
    racers: tuple[wire.Racer, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    """`boards` is for the undecided pairings, and `interval` for the time between rounds."""

    state: State
    names: Mapping[int, str]
    boards: Mapping[int, Activity] = field(default_factory=dict)
    interval: Activity | None = None

    @cached_property
    def standings(self) -> list[Line]:
        return ranked(self.state, format_of(self.state.rules).tie_breaks(self.state))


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


def tournament(snapshot: Snapshot, now_ms: int, every_round: bool) -> wire.Tournament:
    state, format = snapshot.state, format_of(snapshot.state.rules)
    rounds = state.rounds or format.rounds_for(max(len(state.field), 2))
    to_play = 0 if state.over else rounds - state.round + bool(state.undecided)
    first = 1 if every_round or format.eliminates else state.round
    boards = {each.board: snapshot.boards.get(each.board) for each in state.undecided}
    activity = _overall(snapshot)

    def shown(pairing: Pairing) -> wire.Pairing:
        live = boards.get(pairing.board) if pairing.round == state.round else None
        return wire.Pairing(
            round=pairing.round,
            board=pairing.board,
            entrants=list(pairing.entrants),
            points=list(pairing.points) or None,
            games=list(pairing.games),
            room=live.room if live else None,
            forfeit=pairing.forfeit,
            corrected=pairing.corrected,
        )

    return wire.Tournament(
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
        seconds_left=format.seconds_for(to_play),
        standings=list(_standings(snapshot)),
        pairings=[shown(pairing) for pairing in state.pairings if pairing.round >= first],
        racers=[racer for live in boards.values() if live for racer in live.racers],
    )


def places(snapshot: Snapshot) -> dict[int, wire.TournamentPlace]:
    """By account. `wait_ms` is from the clock's zero, so that a running countdown is no change."""
    state = snapshot.state
    pairings = {
        each: p for p in state.draft or state.pairings_of(state.round) for each in p.entrants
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
                **line.tie_breaks,
            }
        )


def _overall(snapshot: Snapshot) -> Activity:
    state = snapshot.state
    if state.status in _BY_STATUS:
        return Activity(_BY_STATUS[state.status])
    if snapshot.interval:
        return snapshot.interval
    if not state.undecided:
        return Activity("The round is over.")
    if format_of(state.rules).contest == "race":
        return snapshot.boards.get(1) or Activity("The race is about to start.")
    left = len(state.undecided)
    return Activity(f"Waiting for {left} pairing{'s' * (left > 1)} to finish.")


def _own(snapshot: Snapshot, entrant: Entrant, pairing: Pairing | None) -> Activity:
    state, overall = snapshot.state, _overall(snapshot)
    if state.over:
        return overall
    if pairing in state.undecided and (live := snapshot.boards.get(pairing.board)):
        return live
    if _knocked_out(state, entrant, pairing):
        return Activity("You are out of the knockout.")
    if entrant.status != "in":
        cause = "You missed a game" if entrant.status == "absent" else "You have withdrawn"
        return Activity(f"{cause}. Join again to be paired.")
    if pairing in state.undecided and state.status == "playing" and not snapshot.interval:
        return Activity("Your game is about to start.")
    if pairing and len(pairing.entrants) == 1:
        return overall._replace(text=f"You have a bye. {overall.text}")
    return overall


def _knocked_out(state: State, entrant: Entrant, pairing: Pairing | None) -> bool:
    if not format_of(state.rules).eliminates or state.status == "open":
        return False
    if pairing is None:
        return entrant.status != "withdrawn"
    return bool(pairing.points) and not pairing.points[pairing.entrants.index(entrant.id)]


def left_ms(ends_ms: int | None, now_ms: int) -> int | None:
    return None if ends_ms is None else max(ends_ms - now_ms, 0)
