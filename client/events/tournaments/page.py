"""One tournament, live: its standings, each round, and its bracket."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import DataTable, Static

from client.events.projector.screen import Projector
from client.events.rows import Rows
from client.events.sheets import sheet_of
from client.events.sidebar import Sidebar
from client.events.ticking import Ticker
from client.events.tournaments import tables, wording
from client.events.tournaments.bracket import bracket
from client.events.tournaments.places import Received
from client.games.history import ratings_of
from client.shell.chat import ChatDialog, Transcript
from client.shell.page import Page
from client.widgets.table import Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import plain
from protocol import tournaments as wire
from protocol.chat import ChatLine

_ROUND_TABS, _NARROW_ROUND_TABS = 6, 3
# A page lists them after its own, which matter more where few fit.
LAST_BINDINGS = [
    Binding("c", "chat", "Chat", tooltip="Chat with those who have this tournament open"),
    Binding("p", "project", "Projector", tooltip="Show it to the room"),
]


class TournamentPage(Page):
    """What players and managers share. A subclass says what choosing a row does."""

    TITLE = "Tournament"
    DEFAULT_CSS = """
    TournamentPage #sheet { width: 100%; max-width: 160; height: 100%; padding: 0 1; }
    TournamentPage #main { width: 3fr; }
    TournamentPage #about { height: 2; margin: 1 0; text-wrap: nowrap; text-overflow: ellipsis; }
    TournamentPage #main Table, TournamentPage #tree { height: 1fr; margin-top: 1; }
    TournamentPage DataTable { max-height: 100%; }
    TournamentPage #tree > Static { text-wrap: nowrap; }
    TournamentPage #said { height: 1fr; }
    TournamentPage.narrow #sheet { padding: 0; }
    TournamentPage.narrow #about { height: 4; margin: 0 1; text-wrap: wrap; }
    TournamentPage.short #about, TournamentPage.short #main Table,
    TournamentPage.short #tree, TournamentPage.narrow #main Table { margin: 0; }
    """
    BINDINGS = [
        Binding("right,tab", "turn(1)", "Tables", key_display="←→", priority=True),
        Binding("left,shift+tab", "turn(-1)", show=False, priority=True),
    ]

    def __init__(self, tournament: int) -> None:
        super().__init__()
        self.tournament = tournament
        self.received: Received[wire.Tournament] | None = None
        # "Standings", "Bracket", or a round's number.
        self.view: str | int = "Standings"
        self._views: list[str | int] = []
        self._rows: Rows | None = None
        self._ratings: dict[int, int] = {}
        self._said: tuple[Content, str] | None = None
        self._about = Static(id="about")
        self._tabs = TabRow()
        self._table = Table("Nobody has entered yet.", selectable=True)
        self._drawing = Static()
        self._tree = VerticalScroll(self._drawing, id="tree")
        self._transcript = Transcript(self, None, tournament=tournament)
        self._chat = Static()
        self._sidebar = Sidebar(
            Static("CHAT  c", classes="heading chat"),
            VerticalScroll(self._chat, id="said", classes="chat", can_focus=False),
        )
        self.ticker = Ticker(self, self._tick)

    @property
    def event(self) -> wire.Tournament:
        """Only once `received` is set."""
        assert self.received is not None
        return self.received.message

    @property
    def own(self) -> wire.Standing | None:
        number = self.app.player.number if self.app.player else 0
        rows = self.event.standings if self.received else ()
        return next((row for row in rows if row.number == number), None)

    def second_line(self) -> Content:
        """What goes under the terms."""
        raise NotImplementedError

    def verdict(self) -> Content:
        winners = ", ".join(row.name for row in tables.podium(self.event) if row.place == 1)
        return plain(winners and f"Won by {winners}.", "bold")

    def status_text(self) -> str:
        return self.received.waiting if self.received else ""

    def countdown_ms(self) -> int | None:
        return self.received.left_ms if self.received else None

    async def open_row(self, entrant: int, pairing: wire.Pairing | None) -> None:
        """`pairing` is None in the standings and in a race."""
        raise NotImplementedError

    def compose_body(self) -> ComposeResult:
        self._tree.display = False
        with Vertical(id="sheet"):
            yield self._about
            with Horizontal():
                yield Vertical(self._tabs, self._table, self._tree, id="main")
                yield self._sidebar

    def on_mount(self) -> None:
        self.listen(wire.Tournament, self.show)
        self._transcript.on_new_line.append(self._show_chat)
        self._transcript.on_change.append(self._draw_chat)
        self._transcript.follow()
        self.query(".chat").set(display=self.app.server_revision > 0)
        self._draw_chat()
        self.attempt(self._watch(), only="watch")

    def on_unmount(self) -> None:
        self.app.send_quietly(wire.LeaveTournament())

    def on_screen_resume(self) -> None:
        self._draw()

    def on_resize(self, _: events.Resize) -> None:
        self._draw()

    def show(self, event: wire.Tournament) -> None:
        if event.tournament != self.tournament:
            return
        before = self.event if self.received else None
        # A push leaves out the earlier rounds, so those already fetched are kept.
        first = min((pairing.round for pairing in event.pairings), default=1)
        kept = [pairing for pairing in (before.pairings if before else ()) if pairing.round < first]
        self.received = Received(event.model_copy(update={"pairings": [*kept, *event.pairings]}))
        if before and before.round != event.round and self.view == before.round:
            self.view = event.round
        if before is None or _when_rated(before) != _when_rated(event):
            self.attempt(self._fetch_ratings(), only="ratings")
        if self.is_current:
            self._draw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "turn":
            return len(self._views) > 1
        if action == "chat":
            return self.app.server_revision > 0
        return self.received is not None or action in ("back", "help")

    def action_turn(self, by: int) -> None:
        views = self._every_view()
        self.turn_to(views[(views.index(self.view) + by) % len(views)])

    def action_project(self) -> None:
        if self.received and self.is_active:
            self.app.push_screen(Projector(f"tournament:{self.tournament}"))

    def action_chat(self) -> None:
        if self.is_active:
            self.attempt(self._transcript.catch_up())
            self.app.push_screen(ChatDialog(self._transcript))

    def on_tab_row_changed(self, event: TabRow.Changed) -> None:
        self.turn_to(self._views[event.tabs.index])

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        rows, index = self._rows, event.cursor_row
        if rows and self.is_active and index < len(rows.entrants):
            pairing = rows.pairings[index] if rows.pairings else None
            self.attempt(self.open_row(rows.entrants[index][0], pairing), only="order")

    def _show_chat(self, line: ChatLine) -> None:
        if self.is_active and not self._sidebar.display:
            self.flash(f"{line.name}: {line.text}", "ink")

    def _draw_chat(self) -> None:
        lines = self._transcript.lines
        self._chat.update(self._transcript.written(lines) or plain("Nothing said yet.", "$muted"))
        self.query_one("#said").scroll_end(animate=False)

    async def _watch(self) -> None:
        self.show(await self.connection.request(wire.WatchTournament(tournament=self.tournament)))
        if self._sidebar.display and self.app.server_revision:
            await self._transcript.catch_up()

    async def _fetch_ratings(self) -> None:
        if self.event.terms.format != "race":
            numbers = (row.number for row in self.event.standings)
            self._ratings = await ratings_of(self.app, self.event.terms.game, numbers)
            self._draw()

    async def _fetch_every_round(self) -> None:
        self.show(await self.connection.request(wire.ShowTournament(tournament=self.tournament)))

    def turn_to(self, view: str | int) -> None:
        self.view = view
        self._table.grid.move_cursor(row=0)
        if isinstance(view, int) and view < self.event.round:
            self.attempt(self._fetch_every_round(), only="fetch")
        self._draw()

    def _every_view(self) -> list[str | int]:
        drawn = self.event.terms.format == "knockout" and self.event.round
        return [
            "Standings",
            *(["Bracket"] if drawn else []),
            *range(tables.latest_round(self.event), 0, -1),
        ]

    def _draw(self) -> None:
        if not (self.received and self.is_current):
            return
        event, views = self.event, self._every_view()
        if self.view not in views:
            self.view = event.round or "Standings"
        self.title = event.name
        self._draw_tabs(views)
        self._tree.display = self.view == "Bracket"
        self._table.display = not self._tree.display
        self._sidebar.display = self.app.shape == "large" and not self._tree.display
        if self._sidebar.display:
            self._sidebar.show(self._other_table(event))
        if self._tree.display:
            width, height = self.app.size
            self._drawing.update(bracket(event, min(width, 160) - 3, height - 9))
            self._tree.focus()
        else:
            self._draw_table(event)
        self.ticker()
        self.refresh_bindings()

    def _draw_tabs(self, views: list[str | int]) -> None:
        """The rounds run from the newest, and scroll when there are too many."""
        numbers = [view for view in views if isinstance(view, int)]
        at = numbers.index(self.view) if isinstance(self.view, int) else 0
        most = _NARROW_ROUND_TABS if self.app.narrow else _ROUND_TABS
        start = max(min(at - most // 2, len(numbers) - most), 0)
        self._views = [*views[: len(views) - len(numbers)], *numbers[start : start + most]]
        self._tabs.show([self._title_of(view) for view in self._views])
        self._tabs.index = self._views.index(self.view)

    def _title_of(self, view: str | int) -> str:
        if isinstance(view, str):
            return "Players" if self.event.status == "open" else view
        if self.event.terms.format == "arena":
            return "Games"
        if self.app.narrow:
            return "Next" if view > self.event.round else f" R{view} "
        return "Next round" if view > self.event.round else f"Round {view}"

    def _draw_table(self, event: wire.Tournament) -> None:
        is_round = isinstance(self.view, int)
        rows = (
            tables.one_round(event, int(self.view))
            if is_round
            else tables.standings(event, self._ratings)
        )
        if rows != self._rows:
            self._rows = rows
            self._table.empty = "" if is_round else "Nobody has entered yet."
            self._table.show(self._sheet_of(rows))
        self._table.grid.focus()

    def _other_table(self, event: wire.Tournament) -> dict[str, Sheet]:
        """The standings beside a round, and the latest round beside the standings."""
        if isinstance(self.view, int):
            return {"Standings": self._sheet_of(tables.standings(event))}
        number = tables.latest_round(event)
        return {self._title_of(number): self._sheet_of(tables.one_round(event, number))}

    def _sheet_of(self, rows: Rows) -> Sheet:
        own = self.own.entrant if self.own else None
        marked = next((i for i, each in enumerate(rows.entrants) if own in each), None)
        return sheet_of(rows, marked)

    def _tick(self) -> int | None:
        if not (self.received and self.is_current):
            return None
        terms = plain(f"{self.event.summary} · {wording.stage(self.event)}", "$muted")
        said = terms + "\n" + self.second_line(), self.status_text()
        if said != self._said:
            self._said = said
            self._about.update(said[0], layout=False)
            self.set_status(said[1])
        return self.countdown_ms()


def _when_rated(event: wire.Tournament) -> tuple[str, int, int]:
    """Ratings are fetched again when this changes."""
    return event.status, event.round, len(event.standings)
