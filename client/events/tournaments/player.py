"""Tournaments for a player: joining, withdrawing, and going to their games."""

from humanize import ordinal
from textual.binding import Binding
from textual.content import Content

from client.events.races import wording as race_wording
from client.events.races.screen import RaceScreen
from client.events.series.page import SeriesPage
from client.events.tournaments import places, tables, watching, wording
from client.events.tournaments.list_page import TournamentsPage
from client.events.tournaments.page import LAST_BINDINGS, TournamentPage
from client.games.app import GameApp
from client.games.registry import game_title
from client.shell.dialogs import Confirm
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import plain
from protocol.races import ListRaces, RaceSummary
from protocol.tournaments import JoinTournament, Pairing, WithdrawFromTournament


class PlayerTournaments(TournamentsPage):
    HELP = """
        Choose a tournament to join it, to follow it, or to look back at its results. The races
        that you can join are here too, and those that you were in.

        Once you have joined, each of your games opens by itself, whichever screen you are on.
    """

    def __init__(self, own_places: places.Places) -> None:
        super().__init__()
        self._places = own_places

    def first_entries(self) -> list[Entry]:
        races = [
            Item(event.name, event.event, "You are in" if event.entered else "You can join")
            for event in self._places.events
            if event.event.startswith("race:")
        ]
        return [Heading("Races"), *races] if races else []

    async def last_entries(self) -> list[Entry]:
        if not self.app.server_revision:
            return []
        races = (await self.connection.request(ListRaces(mine=True))).races
        items = [
            Item(f"{game_title(race.game)} race", f"race:{race.race}", _note(race, race.place))
            for race in races
            if race.place
        ]
        return [Heading("Your races"), *items] if items else []

    def page_for(self, event: str) -> Page:
        return page_of(event, self._places)


def page_of(event: str, own_places: places.Places) -> Page:
    kind, _, number = event.partition(":")
    if kind == "tournament":
        return PlayerTournamentPage(int(number), own_places)
    return RaceScreen(int(number)) if kind == "race" else SeriesPage(int(number))


def _note(race: RaceSummary, place: int) -> str:
    day = wording.date(race.created_at) if race.created_at else ""
    notes = [f"{ordinal(place)} of {race.racers}", race_wording.terms(race), day]
    return " · ".join(filter(None, notes))


class PlayerTournamentPage(TournamentPage):
    app: GameApp

    HELP = f"""
        Join, and each of your games opens by itself, whichever screen you are on. If you are
        not there for a game you lose it, and are not paired again until you join again.

        A pairing is worth one point in all, shared by its games. A bye is worth a point.
        {tables.TIE_BREAKS_EXPLAINED}

        {tables.ARENA_EXPLAINED} Games unfinished at the end don't count for it.

        A race gives a point for taking part, and one for each rival you beat.

        Choose a pairing or a player to see their games, in play or finished.
    """
    BINDINGS = [
        Binding("j", "join", "Join", tooltip="Enter, or come back"),
        Binding("g", "return", "Your game", tooltip="Go back to your game"),
        Binding("w", "withdraw", "Withdraw", tooltip="Be paired no more; you can come back"),
        *LAST_BINDINGS,
    ]

    def __init__(self, tournament: int, own_places: places.Places) -> None:
        super().__init__(tournament)
        self._places = own_places

    def on_mount(self) -> None:
        self._places.listeners.append(self.ticker)

    def on_unmount(self) -> None:
        self._places.listeners.remove(self.ticker)

    def second_line(self) -> Content:
        received = self._places.of(self.tournament)
        if self.own is None or received is None or not received.message.rank:
            if self.check_action("join", ()):
                by_touch = self.app.touch or self.app.narrow
                words = "You are not entered yet." if by_touch else "Press j to join."
                return plain(words, "bold $accent")
            return self.verdict()
        lead = plain("You are " if received.message.points else "")
        return lead + places.standing(received.message) + places.opponent(received.message)

    def status_text(self) -> str:
        received = self._places.of(self.tournament)
        return received.waiting if received and self.own else super().status_text()

    def countdown_ms(self) -> int | None:
        received = self._places.of(self.tournament)
        return received.left_ms if received and self.own else super().countdown_ms()

    async def open_row(self, entrant: int, pairing: Pairing | None) -> None:
        if not self.event.round or self.event.terms.format == "race":
            if number := next(r.number for r in self.event.standings if r.entrant == entrant):
                self.app.open_profile(number)
        elif pairing := pairing or await watching.choose_pairing(
            self, self.tournament, entrant, profile=True
        ):
            await watching.choose_game(self, self.event, pairing)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if not self.received or action not in ("join", "withdraw", "return"):
            return super().check_action(action, parameters)
        event, own = self.event, self.own
        if wording.is_over(event.status):
            return False
        if action == "return":
            return own is not None and self._has_game(own.entrant)
        if action == "withdraw":
            return own is not None and own.status == "in"
        if own is None:
            return event.status == "open" or event.terms.format != "knockout"
        return own.status != "in"

    def action_join(self) -> None:
        self.attempt(self.connection.request(JoinTournament(tournament=self.tournament)))

    def action_withdraw(self) -> None:
        self.attempt(self._withdraw(), only="order")

    def action_return(self) -> None:
        self.attempt(self.app.return_to_event(f"tournament:{self.tournament}"), only="order")

    async def _withdraw(self) -> None:
        text = (
            "A game that is in play goes on, but you lose the rest of its pairing. "
            "You keep your points, and can join again."
        )
        question = Confirm("Withdraw?", text, yes="Withdraw", no="Stay", careful=True)
        if (
            self.event.status == "open"
            or self.event.terms.format == "arena"
            or await self.ask(question)
        ):
            await self.connection.request(WithdrawFromTournament(tournament=self.tournament))

    def _has_game(self, entrant: int) -> bool:
        racing = any(each.entrant == entrant and not each.finished for each in self.event.racers)
        return racing or self._room_of(entrant) is not None

    def _room_of(self, entrant: int) -> int | None:
        playing = (pairing for pairing in tables.every_pairing(self.event) if pairing.room)
        return next((pairing.room for pairing in playing if entrant in pairing.entrants), None)
