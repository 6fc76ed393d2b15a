"""Sudoku, as rooms see it."""

from collections.abc import Mapping, Sequence
from typing import Any

from protocol.base import Action
from protocol.lobby import LevelInfo
from protocol.solo import SoloOffer
from protocol.sudoku import (
    Abandon,
    AskHint,
    ClearMarks,
    ColourCells,
    CreateSudoku,
    Enter,
    FillMarks,
    Mark,
    MarkCells,
    Pause,
    RedoMarks,
    Resume,
    UndoMarks,
)
from server.games.dealing import Deal, DealContext, Setup, SoloTerms, daily_board
from server.games.interface import SERVER, Game, Item, Job, Progress, Result
from server.games.sudoku import dealer, results, rules, view
from server.games.sudoku.state import HintFound, Run, start
from server.games.sudoku.teaching import find_hint
from server.games.sudoku.uploads import PUZZLES


class SudokuGame(Game[Run]):
    name = "sudoku"
    create_request = CreateSudoku
    player_actions = (
        Enter,
        Mark,
        ClearMarks,
        FillMarks,
        MarkCells,
        ColourCells,
        UndoMarks,
        RedoMarks,
        AskHint,
        Pause,
        Resume,
        Abandon,
    )
    server_actions = (HintFound,)
    content_kinds = (PUZZLES,)
    contest = "race"

    async def levels(self, context: DealContext) -> list[LevelInfo]:
        return dealer.levels(context)

    async def deal(self, context: DealContext, request: CreateSudoku) -> Deal:
        return await dealer.deal(context, request)

    async def solo_offer(self, context: DealContext) -> SoloOffer:
        return dealer.SOLO_OFFER

    async def deal_race(self, context: DealContext, terms: SoloTerms, limit_ms: int) -> Deal:
        return await dealer.deal_race(context, terms, limit_ms)

    async def deal_work(self, context: DealContext, terms: SoloTerms) -> Sequence[Deal]:
        return await dealer.deal_work(context, terms)

    def daily_request(self, day: str) -> CreateSudoku:
        return CreateSudoku(source="daily", day=day)

    def start(self, setup: Setup, content: Mapping[str, Any]) -> Run:
        return start(setup)

    def apply(self, state: Run, actor: int, action: Action, elapsed_ms: int) -> Run:
        return rules.apply(state, action, elapsed_ms)

    def view(self, state: Run, seat: int | None) -> Mapping[str, Any]:
        return view.view(state, seat)

    def to_act(self, state: Run) -> Sequence[int]:
        return () if state.ending else (0,)

    def deadline(self, state: Run) -> int | None:
        return state.deadline_ms

    def job(self, state: Run) -> Job | None:
        if not state.wants_hint:
            return None
        position = (state.grid, state.terms.solution, state.notes, state.ruled_out)
        return Job(SERVER, find_hint, position)

    def results(self, state: Run) -> Sequence[Result]:
        return results.results(state)

    def leaderboard(self, level: str | None, today: str) -> str:
        return daily_board(today) if level == "daily" else dealer.checked_level(level)

    def items(self, state: Run) -> Sequence[Item]:
        return results.items(state)

    def progress(self, state: Run) -> Progress:
        return results.progress(state)


GAME = SudokuGame()
