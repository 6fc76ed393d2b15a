"""A fourth game, added through the registry alone: take one to three sticks, and the last wins."""

from dataclasses import dataclass, replace
from typing import Literal

from protocol.base import Action, Model, Ok, Request
from protocol.errors import Code, Refusal
from protocol.lobby import LevelInfo
from protocol.rooms import CreateRoom
from server.games.content import ContentKind, Upload
from server.games.dealing import Computer, Deal, Occupant
from server.games.interface import Forfeit, Game, Job, Outcome, Result, Timeout


class CreateNim(CreateRoom):
    game: str = "nim"
    sticks: int = 7
    opponent: Literal["human", "computer", "shared"] = "human"
    limit_ms: int | None = None


class Take(Action):
    type: Literal["take"] = "take"
    sticks: int


class Jot(Action):
    """A note that only its writer sees."""

    type: Literal["jot"] = "jot"
    text: str


@dataclass(frozen=True)
class Pile:
    sticks: int
    limit_ms: int | None
    against_computer: bool
    turn: int = 0
    winner: int | None = None
    notes: tuple[str, str] = ("", "")


def best_take(sticks):
    return Take(sticks=sticks % 4 or 1)


class Nim(Game[Pile]):
    name = "nim"
    create_request = CreateNim
    player_actions = (Take, Jot)

    async def levels(self, context):
        return [LevelInfo(level="plain")]

    async def deal(self, context, request):
        second = {
            "human": Occupant.ANYONE,
            "shared": Occupant.CREATOR,
            "computer": Computer("Nimbot"),
        }
        setup = {
            "sticks": request.sticks,
            "limit_ms": request.limit_ms,
            "against_computer": request.opponent == "computer",
        }
        return Deal(setup, f"{request.sticks} sticks", (Occupant.CREATOR, second[request.opponent]))

    def start(self, setup, content):
        return Pile(**setup)

    def apply(self, state, actor, action, elapsed_ms):
        match action:
            case Timeout():
                return replace(state, winner=1 - state.turn)
            case Forfeit(seat=seat):
                return replace(state, winner=1 - seat)
            case Jot(text=text):
                notes = (text, state.notes[1]) if actor == 0 else (state.notes[0], text)
                return replace(state, notes=notes)
        if actor != state.turn:
            raise Refusal(Code.NOT_YOUR_TURN, "It is not your turn.")
        if not 1 <= action.sticks <= min(3, state.sticks):
            raise Refusal(Code.ILLEGAL, "Take one to three sticks.")
        left = state.sticks - action.sticks
        return replace(state, sticks=left, turn=1 - actor, winner=None if left else actor)

    def view(self, state, seat):
        note = None if seat is None else state.notes[seat]
        return {"sticks": state.sticks, "winner": state.winner, "note": note}

    def to_act(self, state):
        return (state.turn,) if state.winner is None else ()

    def deadline(self, state):
        return state.limit_ms

    def job(self, state):
        return Job(1, best_take, (state.sticks,)) if state.against_computer and state.turn else None

    def results(self, state):
        if state.winner is None:
            return ()
        return (
            Result(state.winner, "plain", Outcome.WIN, score=1, board="plain", rated=True),
            Result(1 - state.winner, "plain", Outcome.LOSS, rated=True),
        )

    def leaderboard(self, level, today):
        return level

    def rematch(self, state, seat):
        return CreateNim()


class NimSettings(Model):
    sticks: int = 7


class SetSticks(Request[Ok]):
    type = "set_nim_sticks"
    sticks: int


class SpareSticks(ContentKind[int]):
    """A file of sticks, drawn as bars, that are added to the pile in a match."""

    name = "sticks"

    async def read(self, context, file, report):
        return Upload(file.name, file.data, [f"It holds {self.load(file.data)} sticks."])

    def load(self, data):
        return data.count(b"|")


class ManagedNim(Nim):
    """With a setting, an upload and tournaments."""

    settings_model = NimSettings
    content_kinds = (SpareSticks(),)
    contest = "match"

    async def deal_match(self, context, terms):
        sticks, kind = context.settings(NimSettings).sticks, self.content_kinds[0]
        for file in context.in_use(kind):
            sticks += await context.load(kind, file)
        return await self.deal(context, CreateNim(sticks=sticks))


async def seat_two(server, **options):
    """ada and bo in a new room, with ada to move."""
    ada, bo = await server.player("ada"), await server.player("bo")
    room = (await ada.ask("create_room", game="nim", **options))["room"]
    await bo.ask("join_room", room=room)
    await ada.state(room, lambda state: state["status"] == "playing")
    return ada, bo, room
