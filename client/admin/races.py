"""A manager's races on screen: start one for everyone, and follow or steer any."""

from textual.binding import Binding

from client.events.races import wording
from client.events.races.questions import choose_race
from client.events.races.screen import RaceScreen
from client.games.registry import game_title
from client.shell.dialogs import Confirm
from client.shell.menu_page import CardPage
from client.widgets.menu import Entry, Heading, Item, Menu
from protocol.races import AddRaceTime, CancelRace, FinishRace, ListRaces, RaceEveryone

_EVERYONE = "everyone"
_MORE_SECONDS = 60


class RacesScreen(CardPage):
    TITLE = "Races"
    HELP = """
        A race for everyone takes each player who is online, and in no other race or tournament
        game, straight to its countdown. Their other games are kept. Managers are left out.

        Choose a race to see its standings, give it more time, finish it or cancel it.
    """

    def on_screen_resume(self) -> None:
        self.attempt(self._load(), only="load")

    async def _load(self) -> None:
        races = (await self.connection.request(ListRaces())).races
        entries: list[Entry] = [Item("Start a race for everyone online", _EVERYONE)]
        if races:
            entries.append(Heading("Latest races"))
        for race in races:
            note = f"{wording.terms(race)} · {wording.field(race)} · {race.status}"
            entries.append(Item(game_title(race.game), race.race, note))
        self.menu.show(entries)

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if event.value == _EVERYONE:
            self.attempt(self._race_everyone(), only="start")
        elif self.is_active:
            self.app.push_screen(ManagedRace(event.value))

    async def _race_everyone(self) -> None:
        if (terms := await choose_race(self)) is None:
            return
        text = "Every player who is online leaves what they are doing. Their games are kept."
        if await self.ask(Confirm("Start the race now?", text, yes="Start")):
            race = await self.connection.request(RaceEveryone(**terms.model_dump()))
            self.app.push_screen(ManagedRace(race.race))


class ManagedRace(RaceScreen):
    BINDINGS = [
        Binding("t", "extend", "Add a minute"),
        Binding("f", "finish", "Finish now", tooltip="Call time; the places stand"),
        Binding("c", "call_off", "Cancel", tooltip="Stop the race with no places"),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        status = self.race.status if self.race else None
        return {
            "join": False,
            "start": status == "open",
            "extend": status == "playing",
            "finish": status == "playing",
            "call_off": status in ("open", "countdown", "playing"),
        }.get(action, super().check_action(action, parameters))

    def action_extend(self) -> None:
        self.attempt(self.send(AddRaceTime(race=self.race_id, seconds=_MORE_SECONDS)))

    def action_finish(self) -> None:
        question = Confirm("Finish the race now?", "The places stand as they are.", careful=True)
        self.attempt(self._send_if_confirmed(question, FinishRace(race=self.race_id)))

    def action_call_off(self) -> None:
        question = Confirm("Cancel the race?", "It ends with no places.", careful=True)
        self.attempt(self._send_if_confirmed(question, CancelRace(race=self.race_id)))

    async def _send_if_confirmed(self, question: Confirm, request: FinishRace | CancelRace) -> None:
        if await self.ask(question):
            await self.connection.request(request)
