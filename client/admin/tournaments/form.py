"""Creating a tournament. Every row has a good default, so a name is enough."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from client.admin.tournaments.choice import LABEL_COLUMNS, Choice
from client.admin.tournaments.page import ManagedTournamentPage
from client.events.tournaments import wording
from client.shell.dialogs import button
from client.shell.page import Page
from client.widgets.text import level_name, plain
from protocol import tournaments as wire
from protocol.lobby import GameInfo, ListGames

_FORMATS = {
    "swiss": "Swiss: equal scores meet",
    "round-robin": "Round robin: everyone meets everyone",
    "knockout": "Knockout: the loser is out",
}
_CLOCKS = ((1, 0), (2, 1), (3, 2), (5, 3), (10, 5))
_BREAKS = (5, 15, 30, 60, 120, 300)
_NO_SHOWS = (30, 60, 120, 300, 600)
_BY_HAND = "by hand"


class NewTournament(Page):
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
    NewTournament #form {{ width: 68; height: 20; padding-top: 1; }}
    NewTournament .row {{ height: 1; }}
    NewTournament .row > Static {{ width: {LABEL_COLUMNS}; color: $muted; }}
    NewTournament .row > Input {{ width: 1fr; padding-left: 3; }}
    NewTournament .gap {{ margin-top: 1; }}
    NewTournament #plan {{ height: 3; margin-top: 1; }}
    """
    BINDINGS = [
        Binding("enter", "create", "Create", priority=True),
        Binding("down", "app.focus_next", "Move", key_display="↑↓"),
        Binding("up", "app.focus_previous", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._games: dict[str, GameInfo] = {}
        self._plan: wire.Plan | None = None
        self._creating = False
        self._name_field = Input(placeholder="Club night", max_length=wire.MAX_NAME, compact=True)
        self._players = Input(restrict="[0-9]*", max_length=3, compact=True)
        self._game = Choice("Game", {None: ""})
        self._format = Choice("Format", _FORMATS)
        self._rounds = Choice("Rounds", {None: "Suggested", **{n: str(n) for n in range(1, 16)}})
        self._clock = Choice(
            "Clock", {c: f"{c[0]}+{c[1]}: {c[0]} min, and {c[1]} s a move" for c in _CLOCKS}, (3, 2)
        )
        self._pairing = Choice("A pairing is", {2: "Two games, sides swapped", 1: "One game"})
        self._level = Choice("Level", {None: ""})
        self._limit = Choice("Each race", {60 * m: f"{m} min" for m in (3, 5, 10, 15, 20, 30)}, 600)
        self._pace = Choice("Rounds start", {None: ""})
        self._no_show = Choice("A no-show forfeits", {None: ""})
        self._estimate = Static(id="plan")

    def compose_body(self) -> ComposeResult:
        self._level.display = self._limit.display = False
        with Vertical(id="form"):
            yield Horizontal(Static("Name"), self._name_field, classes="row")
            yield self._game.add_class("gap")
            yield from (self._format, self._rounds, self._clock, self._pairing)
            yield from (self._level, self._limit, self._pace.add_class("gap"), self._no_show)
            yield Horizontal(Static("Players expected"), self._players, classes="row gap")
            yield self._estimate
            yield Horizontal(button("Create", "create"), id="buttons")

    def on_mount(self) -> None:
        self.attempt(self._begin())

    def on_choice_changed(self) -> None:
        self.attempt(self._replan(), only="plan")

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input is self._players and self._plan:
            self.attempt(self._replan(), only="plan")

    def action_create(self) -> None:
        if not self._creating:
            self._creating = True
            self.attempt(self._create())

    async def _begin(self) -> None:
        games = (await self.connection.request(ListGames())).games
        self._games = {info.game: info for info in games}
        self._game.offer({game: level_name(game) for game in self._games})
        await self._replan()

    async def _create(self) -> None:
        try:
            if not self._games:
                await self._begin()
            name = self._name_field.value.strip() or self._name_field.placeholder
            request = wire.CreateTournament(name=name, terms=await self._terms())
            event = await self.connection.request(request)
            self.app.switch_screen(ManagedTournamentPage(event.tournament))
        finally:
            self._creating = False

    async def _terms(self) -> wire.Terms:
        if self._plan is None or self._plan.terms.game != self._game.value:
            defaults = wire.PlanTournament(terms=wire.Terms(game=self._game.value))
            self._take_defaults(await self.connection.request(defaults))
        races, by_hand = self._level.display, self._pace.value == _BY_HAND
        return wire.Terms(
            game=self._game.value,
            format="race" if races else self._format.value,
            rounds=self._rounds.value,
            games=self._pairing.value,
            clock_seconds=60 * self._clock.value[0],
            increment_seconds=self._clock.value[1],
            level=self._level.value if races else None,
            limit_seconds=self._limit.value,
            break_seconds=None if by_hand else self._pace.value,
            no_show_seconds=self._no_show.value,
            by_hand=by_hand,
        )

    def _take_defaults(self, plan: wire.Plan) -> None:
        """The server says how a game is contested, and what its own waits are."""
        terms, races = plan.terms, plan.terms.format == "race"
        for row in (self._format, self._clock, self._pairing):
            row.display = not races
        self._level.display = self._limit.display = races
        levels = [info.level for info in self._games[terms.game].levels if info.available]
        self._level.value = terms.level
        self._level.offer({level: level_name(level) for level in levels})
        if self._plan is None:
            self._players.value = str(plan.players) if plan.players > 2 else "8"
            self._pace.value, self._no_show.value = terms.break_seconds, terms.no_show_seconds
            breaks = sorted({*_BREAKS, terms.break_seconds or 0})
            self._pace.offer(
                {**{s: f"After a break of {_span(s)}" for s in breaks}, _BY_HAND: "By hand"}
            )
            waits = sorted({*_NO_SHOWS, terms.no_show_seconds or 0})
            self._no_show.offer({seconds: f"After {_span(seconds)}" for seconds in waits})
        self._plan = plan

    async def _replan(self) -> None:
        if not self._games:
            return
        terms = await self._terms()
        players = min(max(int(self._players.value or 0), 2), wire.MAX_ENTRANTS)
        plan = await self.connection.request(wire.PlanTournament(terms=terms, players=players))
        self._rounds.display = terms.format in ("swiss", "race")
        size = f"{wording.counted(plan.rounds, 'round')} for {plan.players} players. "
        ending = plain(f"Started now, it should end {wording.should_end(plan.seconds)}.", "bold")
        self._estimate.update(plain(size) + "\n" + ending + "\n" + plain(plan.advice, "$accent"))


def _span(seconds: float) -> str:
    return f"{seconds:g} s" if seconds % 60 or not seconds else f"{seconds / 60:g} min"
