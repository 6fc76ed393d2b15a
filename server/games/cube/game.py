"""The cube, as rooms see it. A room holds a game for two, or one player's run of puzzles."""

from collections.abc import Mapping, Sequence
from typing import Any

from protocol import cube
from protocol.base import Action
from protocol.cube_puzzles import PUZZLES, NextPuzzle
from protocol.errors import Code, Refusal
from protocol.lobby import LevelInfo
from protocol.solo import SoloOffer
from server.games.cube import dealer, jobs, results, rules, view
from server.games.cube.advice import Advice, advice_in, guard
from server.games.cube.engine.levels import check_level
from server.games.cube.position import board_after
from server.games.cube.puzzles import dealer as puzzle_dealer
from server.games.cube.puzzles import results as puzzle_results
from server.games.cube.puzzles import run
from server.games.cube.puzzles.jobs import judge
from server.games.cube.puzzles.run import Run
from server.games.cube.state import Cube, start
from server.games.dealing import Deal, DealContext, MatchTerms, Setup, SoloTerms, daily_board
from server.games.interface import SERVER, Game, Item, Job, Progress, Result

State = Cube | Run


class CubeGame(Game[State]):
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
        NextPuzzle,
    )
    server_actions = (jobs.HintFound, rules.MarkAssisted, run.Judged)
    contest = "match"
    newer_levels = (PUZZLES,)

    async def levels(self, context: DealContext) -> list[LevelInfo]:
        return dealer.levels()

    async def deal(self, context: DealContext, request: cube.CreateCube) -> Deal:
        if (request.puzzle, request.length, request.day) != (None, None, None):
            return await puzzle_dealer.deal(context, request)
        return dealer.deal(request, context.random.getrandbits(48))

    async def deal_match(self, context: DealContext, terms: MatchTerms) -> Deal:
        return dealer.deal_match(terms, context.random.getrandbits(48))

    async def solo_offer(self, context: DealContext) -> SoloOffer:
        return puzzle_dealer.SOLO_OFFER

    async def deal_race(self, context: DealContext, terms: SoloTerms, limit_ms: int) -> Deal:
        return await puzzle_dealer.deal_set(context, terms, limit_ms)

    async def deal_work(self, context: DealContext, terms: SoloTerms) -> Sequence[Deal]:
        return [await puzzle_dealer.deal_set(context, terms, None)]

    def daily_request(self, day: str) -> cube.CreateCube:
        return cube.CreateCube(puzzle="daily", day=day)

    def start(self, setup: Setup, content: Mapping[str, Any]) -> State:
        return run.start(setup) if "puzzles" in setup else start(setup)

    def apply(self, state: State, actor: int, action: Action, elapsed_ms: int) -> State:
        if isinstance(state, Run):
            return run.apply(state, action, elapsed_ms)
        return rules.apply(state, actor, action, elapsed_ms)

    def view(self, state: State, seat: int | None) -> Mapping[str, Any]:
        return puzzle_results.view(state) if isinstance(state, Run) else view.view(state, seat)

    def to_act(self, state: State) -> Sequence[int]:
        if isinstance(state, Run):
            return (0,) if state.ended_ms is None else ()
        return () if state.ending else (state.mover,)

    def results(self, state: State) -> Sequence[Result]:
        return puzzle_results.results(state) if isinstance(state, Run) else results.results(state)

    def leaderboard(self, level: str | None, today: str) -> str | None:
        if level == "daily":
            return daily_board(today)
        if level not in (None, PUZZLES):
            check_level(level)
        return level

    def deadline(self, state: State) -> int | None:
        return state.limit_ms if isinstance(state, Run) else rules.deadline(state)

    def job(self, state: State) -> Job | None:
        if isinstance(state, Run):
            if not state.judging:
                return None
            return Job(SERVER, judge, (board_after(state.moves), state.tried))
        if state.ending:
            return None
        if level := state.terms.computers[state.mover]:
            return Job(state.mover, jobs.computer_move, (state.board, level, state.terms.seed))
        if state.hint and state.hint["cell"] is None:
            return Job(SERVER, jobs.hint, (state.board, state.terms.seed))
        return None

    def under_way(self, state: State) -> bool:
        return isinstance(state, Run) or state.under_way

    def question(self, state: State) -> tuple[int, str] | None:
        if isinstance(state, Cube) and state.offer and state.offer.what == "resume":
            return 1 - state.offer.seat, "asks to resume"
        return None

    def advice_in(self, state: State, action: Action) -> Advice | None:
        return advice_in(state, action)

    def guard_advice(self, advice: Advice, others: Mapping[int, State]) -> dict[int, Action]:
        return guard(advice, others)

    def took_back(self, before: State, after: State) -> bool:
        return isinstance(after, Cube) and len(after.moves) < len(before.moves)

    def rematch(self, state: State, seat: int) -> cube.CreateCube:
        if isinstance(state, Run):
            raise Refusal(Code.ILLEGAL, "A puzzle has no rematch. Open another.")
        return dealer.rematch(state, seat)

    def items(self, state: State) -> Sequence[Item]:
        return puzzle_results.items(state) if isinstance(state, Run) else ()

    def progress(self, state: State) -> Progress:
        if isinstance(state, Run):
            return puzzle_results.progress(state)
        return super().progress(state)


GAME = CubeGame()
