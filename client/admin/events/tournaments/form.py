"""Creating or editing a tournament. Every row has a good default, so a name is enough."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from client.admin.events.tournaments.choice import LABEL_COLUMNS, Choice
from client.admin.events.tournaments.page import ManagedTournamentPage
from client.events.tournaments import wording
from client.shell.dialogs import button
from client.shell.page import Page
from client.widgets.text import level_name, plain
from protocol import tournaments as wire
from protocol.lobby import GameInfo, ListGames
from protocol.organising import EditTournament
from protocol.races import Earlier

_FORMATS = {
    "swiss": "Swiss: equal scores meet",
    "round-robin": "Round robin: everyone meets everyone",
    "knockout": "Knockout: the loser is out",
    "arena": "Arena: play on for a set time",
}
_CLOCKS = ((1, 0), (2, 1), (3, 2), (5, 3), (10, 5))
_BREAKS = (5, 15, 30, 60, 120, 300)
_NO_SHOWS = (30, 60, 120, 300, 600)
_MINUTES = (3, 5, 10, 15, 20, 30, 45, 60, 90, 120)
_ARENA_SECONDS = 30 * 60
_BY_HAND = "by hand"


class TournamentForm(Page):
    """It starts from the terms of `like`, which with `editing` it changes."""

    TITLE = "New tournament"
    HELP = """
        A name is enough: type one and press Enter. Players then join from their menu, or you
        enter them, and you start it when the room is ready.

        Players expected only feeds the estimate. Suggested rounds are settled when you start,
        by how many have entered. The estimate supposes that every round uses its clocks up.

        The first move is a large advantage, so two games with sides swapped are fairer than one.
        Games for one player are raced: everyone gets the same deal.
    """
    DEFAULT_CSS = f"""
    TournamentForm #form {{ width: 68; height: 20; padding-top: 1; }}
    TournamentForm .row {{ height: 1; }}
    TournamentForm .row > Static {{ width: {LABEL_COLUMNS}; color: $muted; }}
    TournamentForm .row > Input {{ width: 1fr; padding-left: 3; }}
    TournamentForm .gap {{ margin-top: 1; }}
    TournamentForm #plan {{ height: 3; margin-top: 1; }}
    """
    BINDINGS = [
        Binding("enter", "submit", "Done", priority=True),
        Binding("down", "app.focus_next", "Move", key_display="↑↓", priority=True),
        Binding("up", "app.focus_previous", show=False, priority=True),
    ]

    def __init__(
        self,
        like: wire.Tournament | None = None,
        *,
        editing: bool = False,
        earlier: Earlier | None = None,
    ) -> None:
        super().__init__()
        self._like, self._earlier = like, earlier
        self._editing = like if editing else None
        self._games: dict[str, GameInfo] = {}
        self._defaults: wire.Terms | None = None
        self._busy = False
        name = like.name if like else ""
        self._name_field = Input(name, "Club night", max_length=wire.MAX_NAME, compact=True)
        self._players = Input(restrict="[0-9]*", max_length=3, compact=True)
        self._expected = Horizontal(Static("Players expected"), self._players, classes="row gap")
        self._game = Choice("Game", {None: ""})
        self._format = Choice("Format", _FORMATS)
        rounds = {n: str(n) for n in range(1, wire.MAX_ROUNDS + 1)}
        self._rounds = Choice("Rounds", {None: "Suggested", **rounds})
        self._clock = Choice("Clock", {None: ""})
        self._pairing = Choice("A pairing is", {2: "Two games, sides swapped", 1: "One game"})
        self._third = Choice("Third place is", {False: "Shared", True: "Played for"})
        self._level = Choice("Level", {None: ""})
        self._limit = Choice("Each race", {None: ""})
        self._length = Choice("It lasts", {None: ""})
        self._pace = Choice("Rounds start", {None: ""})
        self._no_show = Choice("A no-show forfeits", {None: ""})
        self._estimate = Static(id="plan")

    def compose_body(self) -> ComposeResult:
        if self._editing:
            self.title = f"Edit {self._editing.name}"
        if self._earlier:
            self.sub_title = f"For the top {self._earlier.top}"
        for row in (self._third, self._level, self._limit, self._length):
            row.display = False
        with Vertical(id="form"):
            yield Horizontal(Static("Name"), self._name_field, classes="row")
            yield self._game.add_class("gap")
            yield from (self._format, self._rounds, self._length, self._clock, self._pairing)
            yield from (self._third, self._level, self._limit)
            yield from (self._pace.add_class("gap"), self._no_show)
            yield from (self._expected, self._estimate)
            yield Horizontal(button("Save" if self._editing else "Create", "submit"), id="buttons")

    def on_mount(self) -> None:
        self.attempt(self._begin(), only="load")

    def on_choice_changed(self) -> None:
        self.attempt(self._replan(), only="plan")

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._players and self._defaults:
            self.attempt(self._replan(), only="plan")

    def action_submit(self) -> None:
        if not self._busy:
            self._busy = True
            self.attempt(self._submit())

    async def _begin(self) -> None:
        games = (await self.connection.request(ListGames())).games
        self._games = {info.game: info for info in games}
        self._game.value = self._like.terms.game if self._like else None
        self._game.offer({game: level_name(game) for game in self._games})
        if not self.app.server_revision:
            self._format.offer({name: text for name, text in _FORMATS.items() if name != "arena"})
        await self._replan()

    async def _submit(self) -> None:
        try:
            if not self._games:
                await self._begin()
            name = self._name_field.value.strip() or self._name_field.placeholder
            terms = await self._terms()
            if self._editing:
                number = self._editing.tournament
                await self.connection.request(
                    EditTournament(tournament=number, name=name, terms=terms)
                )
                self.action_back()
            else:
                request = wire.CreateTournament(name=name, terms=terms, earlier=self._earlier)
                event = await self.connection.request(request)
                self.app.switch_screen(ManagedTournamentPage(event.tournament))
        finally:
            self._busy = False

    async def _terms(self) -> wire.Terms:
        if self._defaults is None or self._defaults.game != self._game.value:
            request = wire.PlanTournament(terms=wire.Terms(game=self._game.value))
            self._take_defaults(await self.connection.request(request))
        races = self._games[self._game.value].contest == "race"
        format: wire.Format = "race" if races else self._format.value
        by_hand = self._pace.value == _BY_HAND
        waits = {"break_seconds": None if by_hand else self._pace.value}
        waits["no_show_seconds"] = self._no_show.value
        if format == "arena":
            # It has shorter waits of its own, which the form does not show.
            kept = self._like.terms if self._like and self._like.terms.format == format else None
            waits = {name: getattr(kept, name, None) for name in waits}
        return wire.Terms(
            game=self._game.value,
            format=format,
            rounds=self._rounds.value,
            games=self._pairing.value,
            clock_seconds=self._clock.value[0],
            increment_seconds=self._clock.value[1],
            level=self._level.value if races else None,
            limit_seconds=(self._length if format == "arena" else self._limit).value,
            by_hand=by_hand,
            third_place=self._third.value,
            **waits,
        )

    def _take_defaults(self, plan: wire.Plan) -> None:
        """The server says how a game is contested, and what its own waits are."""
        first, terms = self._defaults is None, plan.terms
        self._defaults = terms
        if first:
            terms = self._like.terms if self._like else terms
            expected = self._earlier.top if self._earlier else plan.players
            expected = len(self._like.standings) if self._like else expected
            self._players.value = str(expected) if expected > 2 else "8"
            self._start_from(terms, plan.terms if terms.format == "arena" else terms)
        levels = [info.level for info in self._games[terms.game].levels if info.available]
        self._level.value = terms.level
        self._level.offer({level: level_name(level) for level in levels} or {None: ""})

    def _start_from(self, terms: wire.Terms, waits: wire.Terms) -> None:
        """Each row offers the usual values, and that of these terms."""
        arena, clock = terms.format == "arena", (terms.clock_seconds, terms.increment_seconds)
        if terms.format in _FORMATS:
            self._format.value = terms.format
        self._rounds.value, self._third.value = terms.rounds, terms.third_place
        self._pairing.value, self._clock.value = waits.games, clock
        clocks = sorted({*((60 * minutes, extra) for minutes, extra in _CLOCKS), clock})
        self._clock.offer(
            {c: f"{c[0] / 60:g}+{c[1]}: {_span(c[0])}, and {c[1]} s a move" for c in clocks}
        )
        self._limit.value = waits.limit_seconds
        self._length.value = terms.limit_seconds if arena else _ARENA_SECONDS
        for row in (self._limit, self._length):
            row.offer({s: _span(s) for s in sorted({*(60 * m for m in _MINUTES), row.value})})
        self._pace.value = _BY_HAND if waits.by_hand else waits.break_seconds
        breaks = sorted({*_BREAKS, waits.break_seconds or 0})
        self._pace.offer(
            {**{s: f"After a break of {_span(s)}" for s in breaks}, _BY_HAND: "By hand"}
        )
        self._no_show.value = waits.no_show_seconds
        no_shows = sorted({*_NO_SHOWS, waits.no_show_seconds or 0})
        self._no_show.offer({seconds: f"After {_span(seconds)}" for seconds in no_shows})

    def _show_rows(self, format: str | None) -> None:
        free = not self._editing or self._editing.status == "open"
        races, arena = format == "race", format == "arena"
        shown = {
            self._game: free,
            self._format: free and not races,
            self._rounds: format in ("swiss", "race"),
            self._length: arena,
            self._clock: not races,
            self._pairing: free and not races and not arena,
            self._third: format == "knockout" and self.app.server_revision > 0,
            self._level: races,
            self._limit: races,
            self._pace: not arena,
            self._no_show: not arena,
            self._expected: free,
            self._estimate: free,
        }
        for row, wanted in shown.items():
            row.display = wanted
            row.refresh()

    async def _replan(self) -> None:
        if not self._games:
            return
        terms = await self._terms()
        self._show_rows(terms.format)
        players = min(max(int(self._players.value or 0), 2), wire.MAX_ENTRANTS)
        plan = await self.connection.request(wire.PlanTournament(terms=terms, players=players))
        size = f"{wording.size(terms, plan.players, plan.rounds)}."
        ending = plain(f"Started now, it should end {wording.should_end(plan.seconds)}.", "bold")
        self._estimate.update(plain(size) + "\n" + ending + "\n" + plain(plan.advice, "$accent"))


def _span(seconds: float) -> str:
    return f"{seconds:g} s" if seconds % 60 or not seconds else f"{seconds / 60:g} min"
