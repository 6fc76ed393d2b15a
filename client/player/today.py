"""Today: each game's deal of the day, with the player's rank and streak."""

from datetime import date, timedelta

from humanize import ordinal
from textual.app import ComposeResult
from textual.binding import Binding

from client.games.app import GameApp
from client.games.registry import PACKAGES, game_title
from client.player.leaders import Leaders, daily_boards
from client.shell.menu_page import CardPage
from client.widgets.menu import Entry, Heading, Item, Menu
from client.widgets.text import plain
from protocol.profiles import Daily, DailyDeal, GetDaily
from protocol.rooms import CreateRoom


class TodayScreen(CardPage):
    app: GameApp

    TITLE = "Today"
    HELP = """
        Everyone on this server gets the same puzzles each day, and one try at each. Your rank is
        among those who played it on its day. One that is solved with help is not ranked.

        Your streak counts the days running on which you were ranked. Earlier days can be played
        too, unranked.
    """
    DEFAULT_CSS = "TodayScreen.large .card, TodayScreen Leaders { width: 114; }"
    BINDINGS = [
        Binding("left", "turn(-1)", "Earlier", tooltip="The day before"),
        Binding("right", "turn(1)", "Later", tooltip="The day after"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._daily: Daily | None = None
        self._leaders = Leaders(self, daily_boards())

    def compose_body(self) -> ComposeResult:
        yield from super().compose_body()
        yield self._leaders

    def on_resize(self, _: object) -> None:
        self._leaders.load()

    def on_screen_resume(self) -> None:
        self._leaders.load()
        self._turn_to(self._daily.day if self._daily else None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "turn":
            return True
        daily = self._daily
        return daily is not None and (parameters == (-1,) or daily.day < daily.today)

    def action_turn(self, days: int) -> None:
        if self._daily:
            self._turn_to(str(date.fromisoformat(self._daily.day) + timedelta(days)))

    def _turn_to(self, day: str | None) -> None:
        self.attempt(self._load(day), only="load")

    async def _load(self, day: str | None) -> None:
        self._daily = daily = await self.connection.request(GetDaily(day=day))
        is_today, shown = daily.day == daily.today, date.fromisoformat(daily.day)
        entries: list[Entry] = [Heading(f"{shown:%A} {shown.day} {shown:%B %Y}")]
        entries += [
            Item(game_title(deal.game), deal.game, _note(deal, is_today), deal.open)
            for deal in daily.deals
            if deal.game in PACKAGES
        ]
        self.menu.show(entries)
        self.set_status(plain("" if is_today else "An earlier day is played unranked.", "$muted"))
        self.refresh_bindings()

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if self.is_active and self._daily:
            deal = next(deal for deal in self._daily.deals if deal.game == event.value)
            self.attempt(self.app.play(CreateRoom.model_validate(deal.request)), only="open")


def _note(deal: DailyDeal, is_today: bool) -> str:
    if deal.rank is not None:
        facts = [f"{ordinal(deal.rank)} of {deal.players:,}"]
    elif not deal.open:
        facts = ["Closed just now"]
    else:
        facts = [{"started": "Started", "done": "Played, unranked"}.get(deal.status, "Not played")]
        if is_today and deal.players:
            facts.append(f"{deal.players:,} ranked so far")
    if is_today and deal.streak:
        facts.append(f"{deal.streak}-day streak")
    return " · ".join(facts)
