"""One race, for its racers and anyone watching: the field, the countdown and the standings."""

import time

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import DataTable, Digits, Static

from client.events import drawings
from client.events.races import wording
from client.events.sheets import sheet_of
from client.events.sidebar import Sidebar
from client.events.ticking import Ticker
from client.games.app import GameApp
from client.games.registry import PACKAGES, game_entry, game_title
from client.shell.dialogs import Confirm
from client.shell.page import Page
from client.widgets.table import Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import clock_text, plain
from protocol import races as wire
from protocol.base import Request

_VIEWS = ("Standings", "Answers")


class RaceScreen(Page):
    TITLE = "Race"
    HELP = """
        Everyone gets the same fresh deal after a countdown. The race ends when all are done or
        the time is up. There are no hints or other help.

        Others see only how far you are. Racers can't chat until the race has ended.

        {}
    """
    DEFAULT_CSS = """
    RaceScreen #course { width: 78; max-width: 100%; height: 100%; padding-top: 1; }
    RaceScreen #headline { height: 2; text-align: center; text-style: bold; }
    RaceScreen Digits { text-align: center; color: $accent; margin-bottom: 1; display: none; }
    RaceScreen.with-sidebar #course { width: 160; padding: 1 1 0 1; }
    RaceScreen.with-sidebar TabRow { margin-bottom: 1; }
    RaceScreen #main { width: 3fr; }
    RaceScreen #main Table { height: 1fr; }
    RaceScreen #podium { height: auto; margin-bottom: 1; text-align: center; text-wrap: nowrap; }
    RaceScreen DataTable { overflow-x: hidden; max-height: 100%; }
    RaceScreen.short #course { padding: 0; }
    RaceScreen.short #headline { height: 1; }
    """
    BINDINGS = [
        Binding("enter", "join", "Join", priority=True),
        Binding("enter", "play", "Your game", priority=True),
        Binding("s", "start", "Start", tooltip="Start the countdown"),
        Binding("x", "withdraw_from_race", "Leave the race"),
        Binding("right,left,tab", "turn", "Answers", key_display="←→", priority=True),
    ]

    WATCHES_EVERYONE = False

    def __init__(self, race_id: int) -> None:
        super().__init__()
        self.race_id = race_id
        self.race: wire.Race | None = None
        self._due_at = 0.0
        self._everyone: list[wire.Standing] = []
        self._items: list[wire.RaceItem] = []
        self._ticker = Ticker(self, self._tick)
        self._podium = Static(id="podium")
        self._tabs = TabRow(_VIEWS)
        self._sidebar = Sidebar()
        self._sheet: Sheet | None = None
        self._said = ""
        self._headline = Static(id="headline")
        self._count = Digits()
        self._table = Table(selectable=True)
        self._numbers: list[int | None] = []

    def compose_body(self) -> ComposeResult:
        self._podium.display = self._tabs.display = False
        with Vertical(id="course"):
            yield from (self._headline, self._count, self._podium)
            yield Horizontal(Vertical(self._tabs, self._table, id="main"), self._sidebar)

    def on_mount(self) -> None:
        self.listen(wire.Race, self.show)

    def on_resize(self, _: events.Resize) -> None:
        self._draw()

    def on_tab_row_changed(self) -> None:
        self._draw()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        number = None if self._tabs.index else self._numbers[event.cursor_row]
        if number and isinstance(self.app, GameApp):
            self.app.open_profile(number)

    def help_text(self) -> str:
        race = self.race
        return self.HELP.format(
            game_entry(race.game).race_help if race and race.game in PACKAGES else ""
        )

    def on_screen_resume(self) -> None:
        self._draw()
        self.attempt(self._watch(), only="watch")

    def on_unmount(self) -> None:
        if not any(isinstance(screen, RaceScreen) for screen in self.app.screen_stack):
            self.app.send_quietly(wire.LeaveRace())

    async def _watch(self) -> None:
        await self.send(wire.WatchRace(race=self.race_id, everyone=self.WATCHES_EVERYONE))

    def show(self, race: wire.Race) -> None:
        if race.race != self.race_id:
            return
        self.race, self._due_at = race, time.monotonic() + race.left_ms / 1000
        if race.status == "finished" and not self._everyone:
            self.attempt(self._load_everyone(), only="everyone")
        # Under a game, drawing would only slow its keys.
        if self.is_current:
            self._draw()

    async def _load_everyone(self) -> None:
        if self.app.server_revision:
            results = await self.connection.request(wire.ShowRaceResults(race=self.race_id))
            self._everyone, self._items = results.rows, results.items
        else:
            standings = await self.connection.request(wire.ListStandings(race=self.race_id))
            self._everyone = standings.rows
        self._draw()

    def _draw(self) -> None:
        if (race := self.race) is None:
            return
        self.title = f"{game_title(race.game)} race"
        self.sub_title = f"{wording.terms(race)} · {wording.field(race)}"
        large = self.app.shape == "large"
        sheets = [self._standings(race), sheet_of(wording.answers(self._items))]
        sheet = sheets[self._tabs.index]
        if sheet != self._sheet:
            self._sheet = sheet
            self._table.show(sheet)
            self._table.grid.focus()
        self._draw_podium(race)
        self._tabs.display = bool(self._items)
        self._sidebar.display = large and bool(self._items)
        self.set_class(self._sidebar.display, "with-sidebar")
        if self._sidebar.display:
            other = 1 - self._tabs.index
            self._sidebar.show({_VIEWS[other]: sheets[other]})
        counting = race.status == "countdown" or (race.status == "playing" and large)
        self._count.display = counting and not self.look.ascii
        self.set_status(plain(self._advice(race), "$muted"))
        self.refresh_bindings()
        self._ticker()

    def _standings(self, race: wire.Race) -> Sheet:
        """With the reader's own row marked, and added if it is not among the leaders."""
        rows, own = list(self._everyone or race.leaders), race.you
        if own and all(row.number != own.number for row in rows):
            rows.append(own)
        self._numbers = [row.number for row in rows]
        marked = next((i for i, row in enumerate(rows) if own and row.number == own.number), None)
        begun = race.status not in ("open", "countdown")
        return sheet_of(wording.standings(rows) if begun else wording.entered(race, rows), marked)

    def _draw_podium(self, race: wire.Race) -> None:
        placed = wording.leaders(self._everyone) if race.status == "finished" else []
        large = self.app.shape == "large"
        has_room = large or not (self.app.short or self._tabs.index)
        self._podium.display = bool(placed) and has_room
        if self._podium.display:
            width = min(self.app.size.width, 120 if self._sidebar.display else 78)
            self._podium.update(drawings.podium(placed, width, step_rows=2 if large else 1))

    def _tick(self) -> int | None:
        if not (self.race and self.is_current):
            return None
        left_ms = max(0, int((self._due_at - time.monotonic()) * 1000))
        headline = self._headline_of(self.race, left_ms)
        if headline != self._said:
            self._said = headline
            self._headline.update(plain(headline), layout=False)
            playing = self.race.status == "playing"
            self._count.update(clock_text(left_ms + 999) if playing else _seconds(left_ms))
        return left_ms

    def _headline_of(self, race: wire.Race, left_ms: int) -> str:
        match race.status:
            case "open":
                return "Waiting for racers"
            case "countdown":
                return f"The race starts in {_seconds(left_ms)}"
            case "playing":
                return f"{clock_text(left_ms + 999)} left"
            case "finished":
                return wording.verdict(race, self._everyone or race.leaders)
        return race.cancelled or "The race was cancelled."

    def _advice(self, race: wire.Race) -> str:
        if race.status == "open":
            if self.check_action("start", ()):
                return "Others join from the lobby. Press s when everyone is in."
            if race.you:
                return f"You are in. {race.host} starts the race, and it opens wherever you are."
            return "Press Enter to join."
        if race.takes_latecomers and self.check_action("join", ()):
            return "Press Enter to join, with the time that is left."
        if race.status == "finished":
            return "Final standings."
        if race.status == "playing" and race.you and race.you.finished:
            return "You are done. The places are final when everyone is, or the time is up."
        return f"The first {len(race.leaders)}." if 0 < len(race.leaders) < race.racers else ""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "turn":
            return bool(self._items)
        if action not in ("join", "play", "start", "withdraw_from_race"):
            return True
        if (race := self.race) is None:
            return False
        racing = race.status == "playing" and race.you is not None and not race.you.finished
        entered = race.status == "open" and race.you is not None
        return {
            "join": race.you is None and (race.status == "open" or race.takes_latecomers),
            "play": racing,
            "start": entered and race.you is not None and race.you.name == race.host,
            "withdraw_from_race": entered or racing,
        }[action]

    def action_turn(self) -> None:
        self._tabs.step(1)

    def action_join(self) -> None:
        self.attempt(self.send(wire.JoinRace(race=self.race_id)))

    def action_start(self) -> None:
        self.attempt(self.send(wire.StartRace(race=self.race_id)), only="start")

    def action_play(self) -> None:
        if self.race and isinstance(self.app, GameApp):
            self.attempt(self.app.return_to_event(self.race.event), only="open")

    def action_withdraw_from_race(self) -> None:
        self.attempt(self._quit(), only="quit")

    async def send(self, request: Request[wire.Race]) -> None:
        self.show(await self.connection.request(request))

    async def _quit(self) -> None:
        is_open = self.race is not None and self.race.status == "open"
        text = "You are ranked on what you have done so far."
        if is_open or await self.ask(Confirm("Stop racing?", text, careful=True)):
            await self.connection.request(wire.WithdrawFromRace(race=self.race_id))
            if is_open:
                self.action_back()


def _seconds(left_ms: int) -> str:
    return str(max(1, -(-left_ms // 1000)))
