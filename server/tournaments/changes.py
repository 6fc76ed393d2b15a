"""What happens to a tournament: each gives a new one, or raises `Refusal`."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from protocol.errors import Code, Refusal
from server.errors import found
from server.tournaments.formats import format_of
from server.tournaments.state import Boards, State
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


def without_the_departed(state: State, existing: Collection[int], banned: Collection[int]) -> State:
    """Deleted and banned players are withdrawn."""
    return state.with_entrants(
        each._replace(status="withdrawn", account=each.account if each.account in banned else None)
        for each in state.entrants
        if not each.computer and (each.account in banned or each.account not in existing)
    )


def started(state: State, ratings: Mapping[int, float]) -> State:
    """Seeded by rating and then by order of entry, with computers last."""
    if len(state.active) < 2:
        raise Refusal(Code.ILLEGAL, "A tournament needs at least two players to start.")
    order = sorted(state.active, key=lambda each: -ratings[each.account] if each.account else 0)
    seeded = state.with_entrants(each._replace(seed=seed) for seed, each in enumerate(order, 1))
    rounds = format_of(state.rules).rounds_for(len(order))
    return replace(seeded, status="playing", rounds=rounds)


def drafted(state: State, boards: Boards) -> State:
    active = {entrant.id for entrant in state.active}
    return state.with_pairings(
        Pairing(state.round + 1, number, here)
        for number, board in enumerate(boards, 1)
        if (here := tuple(each for each in board if each in active))
    )


def begun(state: State) -> State:
    """The draft becomes the round in play, and each bye earns its point."""
    byes = [each._replace(points=(1.0,)) for each in state.draft if len(each.entrants) == 1]
    return replace(state.with_pairings(byes), round=state.round + 1)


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
    return moved.without_draft() if moved.over else moved


def paced(state: State, by_hand: bool, break_seconds: float | None) -> State:
    pause = state.rules.break_seconds if break_seconds is None else break_seconds
    return replace(state, terms={**state.terms, "by_hand": by_hand, "break_seconds": pause})


def corrected(
    state: State, number: int, entrant: int, points: float, opponents: float | None
) -> State:
    """It also decides a pairing that is still being played."""
    pairing = pairing_of(state, number, entrant)
    side = pairing.entrants.index(entrant)
    if points % 0.25 or (opponents or 0) % 0.25:
        raise Refusal(Code.BAD_REQUEST, "Points go in quarters, as in 0.75.")
    format = format_of(state.rules)
    shares = format.corrected_points(pairing.points, side, points, opponents)
    shares = shares[: len(pairing.entrants)]
    if format.eliminates:
        _check_bracket(state, pairing, shares)
    forfeit = pairing.forfeit and not all(shares)
    ruling = pairing._replace(points=shares, forfeit=forfeit, corrected=True)
    return state.without_draft().with_pairings([ruling])


def listed(state: State, entrant: int) -> Entrant:
    return found(next((each for each in state.field if each.id == entrant), None), "entrant")


def pairing_of(state: State, number: int, entrant: int) -> Pairing:
    if not 1 <= number <= state.round:
        raise Refusal(Code.NOT_FOUND, f"Round {number} has not been played.")
    for pairing in state.pairings_of(number):
        if entrant in pairing.entrants:
            return pairing
    raise Refusal(Code.NOT_FOUND, f"That player was not paired in round {number}.")


def _admitted(state: State, entrant: Entrant) -> State:
    if entrant not in state.field:
        if len(state.field) >= (most := format_of(state.rules).capacity):
            raise Refusal(Code.FORBIDDEN, f"This tournament takes at most {most} players.")
        if state.status != "open":
            format_of(state.rules).check_late_entry(state)
            entrant = entrant._replace(seed=len(state.field) + 1)
    return state.with_entrants([entrant._replace(status="in")])


def _check_bracket(state: State, pairing: Pairing, shares: tuple[float, ...]) -> None:
    if any(share not in (0, 1) for share in shares):
        raise Refusal(Code.BAD_REQUEST, "In a knockout, give 1 to the player who goes through.")
    if pairing.round < state.round and shares != pairing.points:
        raise Refusal(Code.ILLEGAL, "The next round has begun, so that result has to stand.")
