"""The loser is out. Seeds count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from protocol.errors import Code, Refusal
from server.tournaments import match
from server.tournaments.formats.base import Format, seated
from server.tournaments.standings import TieBreaks
from server.tournaments.state import Boards, State
from store.tournaments import Entrant, Pairing

Slot = tuple[int, int]


class Knockout(Format):
    """The game for third place is on the second board of the last round."""

    title = "knockout"
    eliminates = by_schedule = keeps_apart = True

    def settled(self) -> dict[str, Any]:
        return {"rounds": None}

    def rounds_for(self, players: int) -> int:
        return (players - 1).bit_length()

    def seeded(self, state: State, order: list[Entrant]) -> list[Entrant]:
        """Lower seeds change places, by as little as they can, to keep the first round apart."""
        order, last = list(order), 2 ** self.rounds_for(len(order)) - 1
        lower_half = range((last + 1) // 2, len(order))

        def fits(place: int, entrant: Entrant) -> bool:
            return not state.are_apart(order[last - place].id, entrant.id)

        for place in lower_half:
            for other in sorted(lower_half, key=lambda each: abs(each - place)):
                if fits(place, order[other]) and fits(other, order[place]):
                    order[place], order[other] = order[other], order[place]
                    break
        return order

    def next_boards(self, state: State) -> Boards:
        if state.round > 0:
            return self._boards(state, state.round + 1)
        order = bracket(state.rounds)
        return seated(state, [order[i : i + 2] for i in range(0, len(order), 2)])

    def advice(self, players: int) -> str:
        return "Tied pairings play on, which takes longer."

    def check_late_entry(self, state: State) -> None:
        raise Refusal(Code.FORBIDDEN, "The bracket is drawn, so this knockout takes no late entry.")

    def share_after(self, games: Sequence[float]) -> float | None:
        extra, share = len(games) - self.terms.games, sum(games) / len(games)
        if extra > match.TIE_BREAK_GAMES:
            moved_second = len(games) % 2 == 0
            return float(moved_second) if games[-1] == 0.5 else games[-1]
        return None if extra < 0 or extra % 2 or share == 0.5 else float(share > 0.5)

    def forfeit_points(self, games: Sequence[float], present: Sequence[bool]) -> tuple[float, ...]:
        return tuple(map(float, present))

    def after_correction(self, state: State, before: Pairing, after: Pairing) -> State:
        """Whatever the old winner went on to is undone, which may reopen a finished knockout."""
        if any(share not in (0, 1) for share in after.points):
            raise Refusal(Code.BAD_REQUEST, "In a knockout, give 1 to the player who goes through.")
        if after.points == before.points:
            return state
        winners = [each for each, won in zip(after.entrants, after.points, strict=True) if won]
        state = state.with_status(
            [w for w in winners if state.entrants[w].status == "absent"], "in"
        )
        undone, slots = set(), {after.slot}
        for _ in range(after.round, state.round):
            slots = {later for slot in slots for later in self._fed_by(state, slot)}
            undone |= slots
        if not undone:
            return state
        if state.status == "cancelled":
            raise Refusal(Code.ILLEGAL, "That knockout was cancelled, so it can't be played again.")
        return replace(
            state,
            status="playing" if state.over else state.status,
            pairings=tuple(each for each in state.pairings if each.slot not in undone),
            to_replay=tuple(sorted(undone.union(state.to_replay))),
            replays=state.replays + 1,
        )

    def with_replays(self, state: State) -> State:
        for slot in state.to_replay:
            open_slots = [*state.to_replay, *(pairing.slot for pairing in state.undecided)]
            if any(slot in self._fed_by(state, earlier) for earlier in open_slots):
                continue
            boards = dict(enumerate(self._boards(state, slot[0]), 1))
            here = tuple(e for e in boards.get(slot[1], ()) if state.entrants[e].status == "in")
            points = (1.0,) if len(here) == 1 else ()
            state = replace(state, to_replay=tuple(s for s in state.to_replay if s != slot))
            if here:
                again = Pairing(*slot, here, points=points, replay=state.replays)
                state = state.with_pairings([again])
        return state

    def points(self, state: State) -> Mapping[int, float]:
        """Rounds won, of which the game for third place is not one."""
        third = self.tie_breaks(state)
        return {
            entrant: points - third.get(entrant, {}).get("third_place", 0)
            for entrant, points in state.totals("points").items()
        }

    def tie_breaks(self, state: State) -> TieBreaks:
        return {
            entrant: {"third_place": points}
            for pairing in state.begun
            if pairing.slot == (state.rounds, 2)
            for entrant, points in zip(pairing.entrants, pairing.points, strict=False)
        }

    def _boards(self, state: State, number: int) -> Boards:
        boards: list[tuple[int, ...]] = [()] * 2 ** (state.rounds - number)
        losers: tuple[int, ...] = ()
        for pairing in state.pairings_of(number - 1):
            for entrant, won in zip(pairing.entrants, pairing.points, strict=False):
                if won:
                    boards[(pairing.board - 1) // 2] += (entrant,)
                else:
                    losers += (entrant,)
        for_third = self.terms.third_place and number == state.rounds and len(losers) == 2
        return [*boards, losers] if for_third else boards

    def _fed_by(self, state: State, slot: Slot) -> list[Slot]:
        number, board = slot[0] + 1, (slot[1] + 1) // 2
        for_third = self.terms.third_place and number == state.rounds
        return [(number, board), (number, 2)] if for_third else [(number, board)]


def bracket(rounds: int) -> list[int]:
    """The seeds down a knockout's first round, so that the best meet as late as they can."""
    order = [1]
    for _ in range(rounds):
        order = [seed for upper in order for seed in (upper, 2 * len(order) + 1 - upper)]
    return order
