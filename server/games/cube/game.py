"""The cube, as rooms see it."""

from collections.abc import Mapping, Sequence
from typing import Any

from protocol import cube
from protocol.base import Action
from protocol.lobby import LevelInfo
from server.games.cube import dealer, jobs, results, rules, view
from server.games.cube.engine.levels import check_level
from server.games.cube.state import Cube, start
from server.games.dealing import Deal, DealContext, MatchTerms, Setup
from server.games.interface import SERVER, Game, Job, Result


class CubeGame(Game[Cube]):
    name = "cube"
    create_request = cube.CreateCube
    player_actions = (
        cube.Place,
        cube.Resign,
        cube.Offer,
        cube.Accept,
        cube.Decline,
        cube.Undo,
        cube.AskHint,
        cube.ShowThreats,
    )
    server_actions = (jobs.HintFound, rules.MarkAssisted)
    contest = "match"

    async def levels(self, context: DealContext) -> list[LevelInfo]:
        return dealer.levels()

    async def deal(self, context: DealContext, request: cube.CreateCube) -> Deal:
        return dealer.deal(request, context.random.getrandbits(48))

    async def deal_match(self, context: DealContext, terms: MatchTerms) -> Deal:
        return dealer.deal_match(terms, context.random.getrandbits(48))

    def start(self, setup: Setup, content: Mapping[str, Any]) -> Cube:
        return start(setup)

    def apply(self, state: Cube, actor: int, action: Action, elapsed_ms: int) -> Cube:
        return rules.apply(state, actor, action, elapsed_ms)

    def view(self, state: Cube, seat: int | None) -> Mapping[str, Any]:
        return view.view(state, seat)

    def to_act(self, state: Cube) -> Sequence[int]:
        return () if state.ending else (state.mover,)

    def results(self, state: Cube) -> Sequence[Result]:
        return results.results(state)

    def leaderboard(self, level: str | None, today: str) -> str | None:
        if level is not None:
            check_level(level)
        return level

    def deadline(self, state: Cube) -> int | None:
        return rules.deadline(state)

    def job(self, state: Cube) -> Job | None:
        if state.ending:
            return None
        if level := state.terms.computers[state.mover]:
            return Job(state.mover, jobs.computer_move, (state.board, level, state.terms.seed))
        if state.hint and state.hint["cell"] is None:
            return Job(SERVER, jobs.hint, (state.board, state.terms.seed))
        return None

    def under_way(self, state: Cube) -> bool:
        return state.under_way

    def question(self, state: Cube) -> tuple[int, str] | None:
        if state.offer and state.offer.what == "resume":
            return 1 - state.offer.seat, "asks to resume"
        return None

    def took_back(self, before: Cube, after: Cube) -> bool:
        return len(after.moves) < len(before.moves)

    def rematch(self, state: Cube, seat: int) -> cube.CreateCube:
        return dealer.rematch(state, seat)


GAME = CubeGame()
