"""Tournaments for a player: joining, withdrawing, and going to their games."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from client.events.tournaments import places, tables, wording
from client.events.tournaments.list_page import TournamentsPage
from client.events.tournaments.page import TournamentPage
from client.games.app import GameApp
from client.shell.dialogs import Confirm
from client.widgets.text import plain
from protocol.errors import Code, Refusal
from protocol.rooms import JoinRoom, WatchRoom
from protocol.tournaments import JoinTournament, WithdrawFromTournament


class PlayerTournaments(TournamentsPage):
    HELP = """
        Choose a tournament to join it, to follow it, or to look back at its results.

        Once you have joined, each of your games opens by itself, whichever screen you are on.
    """

    def __init__(self, own_places: places.Places) -> None:
        super().__init__()
        self._places = own_places

    def page_for(self, tournament: int) -> TournamentPage:
        return PlayerTournamentPage(tournament, self._places)


class PlayerTournamentPage(TournamentPage):
    app: GameApp

    HELP = f"""
        Join, and each of your games opens by itself, whichever screen you are on. If you are
        not there for a game you lose it, and are not paired again until you join again.

        A pairing is worth one point in all, shared by its games. A bye is worth a point.
        {tables.TIE_BREAKS_EXPLAINED}

        A race gives a point for taking part, and one for each rival you beat.

        Press Enter on a row to watch that game, or to go back to your own.
    """
    BINDINGS = [
        Binding("j", "join", "Join", tooltip="Enter, or come back"),
        Binding("w", "withdraw", "Withdraw", tooltip="Be paired no more; you can come back"),
        Binding("g", "return", "Your game", tooltip="Go back to your game"),
    ]

    def __init__(self, tournament: int, own_places: places.Places) -> None:
        super().__init__(tournament)
        self._places = own_places

    def second_line(self) -> Content:
        received = self._places.of(self.tournament)
        if self.own is None or received is None or not received.message.rank:
            if self.check_action("join", ()):
                return plain("Press j to join.", "bold $accent")
            return self.verdict()
        lead = plain("You are " if received.message.round else "")
        return lead + places.standing(received.message) + places.opponent(received.message)

    def status_text(self) -> str:
        received = self._places.of(self.tournament)
        return received.waiting if received and self.own else super().status_text()

    async def open_row(self, entrants: Sequence[int]) -> None:
        room = self._room_of(entrants[0])
        if room is None:
            raise Refusal(Code.NOT_FOUND, "There is no game to watch there just now.")
        mine = self.own and room == self._room_of(self.own.entrant)
        await self.app.play(JoinRoom(room=room) if mine else WatchRoom(room=room))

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
        if self.event.status == "open" or await self.ask(question):
            await self.connection.request(WithdrawFromTournament(tournament=self.tournament))

    def _has_game(self, entrant: int) -> bool:
        racing = any(each.entrant == entrant and not each.finished for each in self.event.racers)
        return racing or self._room_of(entrant) is not None

    def _room_of(self, entrant: int) -> int | None:
        playing = tables.pairings_of(self.event, self.event.round)
        return next((pairing.room for pairing in playing if entrant in pairing.entrants), None)
