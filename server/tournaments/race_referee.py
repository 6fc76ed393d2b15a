"""Sees a round of everyone against everyone played, as one race."""

from protocol.errors import Code, Refusal
from protocol.solo import SoloChoice
from protocol.tournaments import Racer
from server.races.race import Race
from server.tournaments import changes
from server.tournaments.referee import Referee, game_key, why_closed
from server.tournaments.reports import Activity
from server.tournaments.standings import points_by_place
from server.tournaments.state import State
from store.tournaments import Pairing

# The end of a race, worked out afresh, wanders by less than this. That is no news.
_JITTER_MS = 1000


class RaceReferee(Referee):
    _race: Race | None = None
    _due = False
    _ends_ms = 0

    async def recover(self, state: State) -> None:
        races = self.races
        for pairing in state.undecided:
            self._race = await races.find(game_key(state, pairing))
        for race in list(races.live.values()):
            if race.event == state.ref and race is not self._race:
                await races.cancel(race, why_closed(state))

    async def judge(self, state: State) -> State:
        self.boards, self._due = {}, False
        if not state.undecided:
            return state
        pairing, race = state.undecided[0], self._race
        if race is None:
            await self._before_race(state, pairing)
        elif race.status == "cancelled":
            return changes.moved_to(state, "cancelled")
        elif race.status == "finished":
            return self._with_places(state, pairing, race)
        else:
            await self._during_race(state, pairing, race)
        return state

    async def arrange(self, state: State) -> None:
        races, rules = self.races, state.rules
        if not state.undecided:
            if self._race:
                await races.cancel(self._race, why_closed(state))
            self._race = None
        elif self._due:
            pairing = state.undecided[0]
            field = _expected(state, pairing)
            here = sorted(set(field) - set(self.offline(state, field)))
            players = [self.people[state.entrants[each].account or 0] for each in here]
            self._race = await races.start(
                rules.game,
                rules.level or "",
                1000 * rules.limit_seconds,
                players,
                key=game_key(state, pairing),
                event=state.ref,
            )
            await self._during_race(state, pairing, self._race)

    async def add_time(self, state: State, ms: int, entrant: int | None) -> bool:
        if entrant is not None:
            raise Refusal(Code.BAD_REQUEST, "In a race everyone has the same time.")
        if self._race:
            await self.races.add_time(self._race, ms)
        return self._race is not None

    async def call_time(self, state: State) -> State:
        if self._race is None:
            raise Refusal(Code.ILLEGAL, "That race has not started.")
        await self.races.call_time(self._race)
        return state

    async def _before_race(self, state: State, pairing: Pairing) -> None:
        if state.status != "playing":
            return
        try:
            # Nobody is waited for, or taken from another race, for one that can't start.
            await self.races.terms(state.rules.game, SoloChoice(level=state.rules.level))
        except Refusal as refusal:
            self.boards[pairing.slot] = Activity(f"Held up, and trying again: {refusal}")
            return
        if hold_up := self.held_up(state, pairing, _expected(state, pairing)):
            self.boards[pairing.slot] = hold_up
        else:
            self._due = True

    async def _during_race(self, state: State, pairing: Pairing, race: Race) -> None:
        entrants = {state.entrants[each].account: each for each in pairing.entrants}
        racers = tuple(
            Racer.model_validate({**place._asdict(), "entrant": entrants[place.number]})
            for place in race.places()
            if place.number and place.number in entrants
        )
        ends_ms = self.parts.clock.now_ms() + race.left_ms()
        if abs(ends_ms - self._ends_ms) > _JITTER_MS:
            self._ends_ms = ends_ms
        text = "The race starts in" if race.status == "countdown" else "The race ends within"
        self.boards[pairing.slot] = Activity(text, self._ends_ms, racers=racers)
        racing = [state.entrants[racer.entrant] for racer in racers if not racer.finished]
        withdrawn = [entrant for entrant in racing if entrant.status == "withdrawn"]
        for entrant in withdrawn:
            gone = self.offline(state, [entrant.id]) and not self.waits.pending_for_player(
                "gone", 0
            )
            if gone or (withdrawn == racing and not race.has_acted(entrant.account or 0)):
                await self.races.withdraw(entrant.account or 0, state.ref)

    def _with_places(self, state: State, pairing: Pairing, race: Race) -> State:
        """Whoever did nothing at all, or was left out and is still away, is a no-show."""
        ran = [place for place in race.places() if place.took_part and place.number]
        points = points_by_place([place.rank for place in ran])
        earned = {p.number: (each, p.score) for p, each in zip(ran, points, strict=True)}
        started = {place.number for place in race.places()}
        away = self.offline(state, pairing.entrants)
        field = [state.entrants[each] for each in pairing.entrants]
        results = [earned.get(entrant.account, (0.0, 0)) for entrant in field]
        decided = pairing._replace(
            points=tuple(each for each, _ in results), scores=tuple(score for _, score in results)
        )
        return state.with_pairings([decided]).with_absent(
            entrant.id
            for entrant in field
            if entrant.account not in earned and (entrant.account in started or entrant.id in away)
        )


def _expected(state: State, pairing: Pairing) -> list[int]:
    return [each for each in pairing.entrants if state.entrants[each].status == "in"]
