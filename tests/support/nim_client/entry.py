"""The fourth game's side in the client."""

from textual.binding import Binding
from textual.widgets import Static

from client.games.registry import GameEntry, Leaderboard
from client.games.screen import GameScreen, LiveBoard
from client.widgets.table import Sheet
from tests.support.nim import CreateNim, Take


class NimScreen(GameScreen):
    TITLE = "Nim"
    BINDINGS = [Binding(str(count), f"take({count})", f"Take {count}") for count in (1, 2, 3)]

    def compose_board(self):
        yield Static(id="pile")

    def show_state(self, previous):
        self.query_one("#pile").update(f"Sticks left: {self.state.view['sticks']}")

    def status_text(self):
        return "You win." if self.state.view["winner"] == self.state.seat else ""

    def action_take(self, sticks):
        self.act(Take(sticks=sticks))


class LiveNim(LiveBoard):
    def compose(self):
        yield Static()

    def show(self, state):
        self.query_one(Static).update(f"The room sees {state.view['sticks']} sticks")


async def choose(page, info):
    return CreateNim(opponent="computer")


def statistics(totals):
    return Sheet(("Pile", "Games"), [(f"A {t.level} pile", t.games) for t in totals.tallies])


ENTRY = GameEntry(
    title="Nim",
    blurb="Take the last stick",
    screen=NimScreen,
    choose=choose,
    live_board=LiveNim,
    statistics=statistics,
    boards=[Leaderboard("Wins", "plain", "Piles won")],
)
