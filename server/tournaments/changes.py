"""What happens to a tournament: each gives a new one, or raises `Refusal`."""

import math
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from protocol.errors import Code, Refusal
from server.errors import found
from server.tournaments.formats import format_of
from server.tournaments.state import Boards, State
from store.groups import Directory
from store.tournaments import Entrant, Pairing


def entered(state: State, accounts: Iterable[int]) -> State:
    """Newcomers start with no points, and those who come back have the points they left with."""
    for account in accounts:
        state = _admitted(state, state.entrant_of(account) or Entrant(len(state.entrants), account))
    return state


def with_computers(state: State, level: str, count: int) -> State:
    for _ in range(count):
        state = _admitted(state, Entrant(len(state.entrants), None, level))
    return state


def withdrawn(state: State, entrant: int) -> State:
    return state.with_status([listed(state, entrant).id], "withdrawn")


def without_the_deleted(state: State, existing: Collection[int]) -> State:
    """As the store has it once their accounts have gone."""
    gone = (each for each in state.entrants if each.account and each.account not in existing)
    return state.with_entrants(each._replace(account=None) for each in gone)


def without_the_departed(state: State, existing: Collection[int], banned: Collection[int]) -> State:
    """Deleted and banned players are withdrawn, and a banned one can win nothing."""
    state = without_the_deleted(state, existing)
    gone = [each for each in state.entrants if not each.computer and each.account is None]
    barred = [each for each in state.entrants if each.account in banned]
    state = state.with_entrants(each._replace(prizes=False) for each in barred)
    return state.with_status((each.id for each in (*gone, *barred)), "withdrawn")


def with_groups(state: State, groups: Directory) -> State:
    """The groups that are kept apart, with the members who have entered by now.

    One that has been renamed or deleted keeps the entrants that it had.
    """

    def entered_from(name: str | None, before: tuple[int, ...]) -> tuple[int, ...]:
        if name is None or (group := groups.find(name)) is None:
            return before
        return tuple(each.id for each in state.entrants if each.account in group.members)

    apart = tuple((name, entered_from(name, ids)) for name, ids in state.apart)
    return state if apart == state.apart else replace(state.without_draft(), apart=apart)


def started(state: State, ratings: Mapping[int, float]) -> State:
    """After any seeds that were set: by rating, then by order of entry, with computers last."""
    format = format_of(state.rules)
    if len(state.active) < 2 and not format.continuous:
        raise Refusal(Code.ILLEGAL, "A tournament needs at least two players to start.")
    order = sorted(
        state.field, key=lambda each: (each.seed or math.inf, -ratings.get(each.account or 0, 0))
    )
    seeds = enumerate(format.seeded(state, order), 1)
    seeded = state.with_entrants(each._replace(seed=seed) for seed, each in seeds)
    return replace(seeded, status="playing", rounds=format.rounds_for(len(state.active)))


def drafted(state: State, boards: Boards) -> State:
    """Those with a half-point bye follow the boards."""
    active, coming = {entrant.id for entrant in state.active}, state.round + 1
    resting = [entrant.id for entrant in state.active if entrant.half_bye == coming]
    paired = [
        Pairing(coming, number, here, replay=state.replays)
        for number, board in enumerate(boards, 1)
        if (here := tuple(each for each in board if each in active))
    ]
    halves = [
        Pairing(coming, number, (entrant,), points=(0.5,))
        for number, entrant in enumerate(resting, len(boards) + 1)
    ]
    return state.with_pairings(paired + halves)


def begun(state: State) -> State:
    """The draft becomes the round in play, and each bye earns its point."""
    byes = [each for each in state.draft if len(each.entrants) == 1 and not each.points]
    paid = state.with_pairings(each._replace(points=(1.0,)) for each in byes)
    return replace(paid, round=state.round + 1, held=False, fixed=())


def with_places(state: State) -> State:
    """They are stored, so that a series need not work out each of its tournaments again."""
    lines = format_of(state.rules).standings(state)
    return state.with_entrants(state.entrants[e.entrant]._replace(place=e.place) for e in lines)


def after_game(state: State, pairing: Pairing, seat_0_score: float) -> Pairing:
    """With its next game played, and with its points if that game settles it."""
    games = (*pairing.games, 1 - seat_0_score if len(pairing.games) % 2 else seat_0_score)
    share = format_of(state.rules).share_after(games)
    return pairing._replace(games=games, points=() if share is None else (share, 1 - share))


def forfeited(state: State, pairing: Pairing, missing: Collection[int]) -> Pairing:
    present = [entrant not in missing for entrant in pairing.entrants]
    points = format_of(state.rules).forfeit_points(pairing.games, present)
    return pairing._replace(points=points, forfeit=not pairing.games)


def moved_to(state: State, status: str) -> State:
    """Paused, playing again, finished or cancelled."""
    if state.status == "open" and status != "cancelled":
        raise Refusal(Code.ILLEGAL, "That tournament has not started.")
    moved = replace(state, status=status)
    return replace(moved.without_draft(), to_replay=()) if moved.over else moved


def listed(state: State, entrant: int) -> Entrant:
    return found(next((each for each in state.field if each.id == entrant), None), "entrant")


def _admitted(state: State, entrant: Entrant) -> State:
    if entrant not in state.field:
        if len(state.field) >= (most := format_of(state.rules).capacity):
            raise Refusal(Code.FORBIDDEN, f"This tournament takes at most {most} players.")
        if state.status != "open":
            format_of(state.rules).check_late_entry(state)
            entrant = entrant._replace(seed=len(state.field) + 1)
    return state.with_entrants([entrant._replace(status="in")])
