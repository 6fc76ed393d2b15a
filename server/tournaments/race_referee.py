"""Sees a round of everyone against everyone played, as one race."""

from protocol.errors import Code, Refusal
from protocol.tournaments import Racer
from server.races.director import RaceDirector
from server.races.parts import EventParts
from server.races.race import Race
from server.tournaments import changes
from server.tournaments.event import Event
from server.tournaments.referee import Referee, game_key, why_closed
from server.tournaments.situation import Activity
from server.tournaments.standings import points_by_place
from server.tournaments.waits import Waits
from store.tournaments import Pairing

# The end of a race, worked out afresh, wanders by less than this. That is no news.
_JITTER_MS = 1000


class RaceReferee(Referee):
    def __init__(self, parts: EventParts, races: RaceDirector, waits: Waits) -> None:
        super().__init__(parts, races, waits)
        self._race: Race | None = None
        self._due = False
        self._ends_ms = 0

    async def recover(self, event: Event) -> None:
        races = self.races
        for pairing in event.undecided:
            self._race = await races.find(game_key(event, pairing))
        for race in list(races.live.values()):
            if race.event == event.tag and race is not self._race:
                await races.cancel(race, why_closed(event))

    async def judge(self, event: Event) -> Event:
        self.boards, self._due = {}, False
        if not event.undecided:
            return event
        pairing, race = event.undecided[0], self._race
        if race is None:
            self._before_race(event, pairing)
        elif race.status == "cancelled":
            return changes.cancelled(event)
        elif race.status == "finished":
            return self._with_places(event, pairing, race)
        else:
            await self._during_race(event, pairing, race)
        return event

    async def arrange(self, event: Event) -> None:
        races, rules = self.races, event.rules
        if not event.undecided:
            if self._race:
                await races.cancel(self._race, why_closed(event))
            self._race = None
        elif self._due:
            pairing = event.undecided[0]
            field = _expected(event, pairing)
            here = sorted(set(field) - set(self.offline(event, field)))
            players = [self.people[event.entrants[each].account or 0] for each in here]
            for player in players:
                await races.withdraw(player.number)
            self._race = await races.start(
                rules.game,
                rules.level or "",
                1000 * rules.limit_seconds,
                players,
                key=game_key(event, pairing),
                event=event.tag,
            )
            await self._during_race(event, pairing, self._race)

    async def add_time(self, event: Event, ms: int, entrant: int | None) -> bool:
        if entrant is not None:
            raise Refusal(Code.BAD_REQUEST, "In a race everyone has the same time.")
        if self._race:
            await self.races.add_time(self._race, ms)
        return self._race is not None

    def _before_race(self, event: Event, pairing: Pairing) -> None:
        if event.status != "playing":
            return
        if hold_up := self.held_up(event, pairing, _expected(event, pairing)):
            self.boards[pairing.board] = hold_up
        else:
            self._due = True

    async def _during_race(self, event: Event, pairing: Pairing, race: Race) -> None:
        entrants = {event.entrants[each].account: each for each in pairing.entrants}
        racers = tuple(
            Racer.model_validate({**place._asdict(), "entrant": entrants[place.number]})
            for place in race.places()
            if place.number and place.number in entrants
        )
        ends_ms = self.parts.clock.now_ms() + race.left_ms()
        if abs(ends_ms - self._ends_ms) > _JITTER_MS:
            self._ends_ms = ends_ms
        text = "The race starts in" if race.status == "countdown" else "The race ends within"
        self.boards[pairing.board] = Activity(text, self._ends_ms, racers=racers)
        for racer in racers:
            entrant = event.entrants[racer.entrant]
            gone = entrant.status == "withdrawn" and self.offline(event, [entrant.id])
            if gone and not racer.finished and not self.waits.pending_for_player("gone", 0):
                await self.races.withdraw(entrant.account or 0)

    def _with_places(self, event: Event, pairing: Pairing, race: Race) -> Event:
        """Whoever did nothing at all, or was left out and is still away, is a no-show."""
        ran = [place for place in race.places() if place.took_part and place.number]
        points = points_by_place([place.rank for place in ran])
        earned = {p.number: (each, p.score) for p, each in zip(ran, points, strict=True)}
        started = {place.number for place in race.places()}
        away = self.offline(event, pairing.entrants)
        field = [event.entrants[each] for each in pairing.entrants]
        results = [earned.get(entrant.account, (0.0, 0)) for entrant in field]
        decided = pairing._replace(
            points=tuple(each for each, _ in results), scores=tuple(score for _, score in results)
        )
        return event.with_pairings([decided]).with_absent(
            entrant.id
            for entrant in field
            if entrant.account not in earned and (entrant.account in started or entrant.id in away)
        )


def _expected(event: Event, pairing: Pairing) -> list[int]:
    return [each for each in pairing.entrants if event.entrants[each].status == "in"]
