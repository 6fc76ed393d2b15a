"""Hangman, as rooms see it."""

from collections.abc import Mapping, Sequence
from typing import Any

from protocol.base import Action
from protocol.hangman import (
    AskTip,
    CreateHangman,
    EndSession,
    GiveUp,
    Guess,
    HangmanSettings,
    NextWord,
)
from protocol.lobby import LevelInfo
from protocol.rooms import CreateRoom
from server.games.dealing import Deal, DealContext, Setup, SoloTerms
from server.games.hangman import dealer, rules, view
from server.games.hangman.levels import checked_level
from server.games.hangman.state import Session, start
from server.games.hangman.uploads import PICTURES, WORD_FILES
from server.games.interface import Game, Progress, Result


class HangmanGame(Game[Session]):
    name = "hangman"
    create_request = CreateHangman
    player_actions = (Guess, AskTip, GiveUp, NextWord, EndSession)
    settings_model = HangmanSettings
    content_kinds = (WORD_FILES, PICTURES)
    contest = "race"

    async def levels(self, context: DealContext) -> list[LevelInfo]:
        return await dealer.levels(context)

    async def deal(self, context: DealContext, request: CreateHangman) -> Deal:
        return await dealer.deal(context, request.level)

    async def deal_race(self, context: DealContext, terms: SoloTerms | str, limit_ms: int) -> Deal:
        return await dealer.deal(
            context, terms if isinstance(terms, str) else terms.level, limit_ms
        )

    def start(self, setup: Setup, content: Mapping[str, Any]) -> Session:
        return start(setup, content)

    def apply(self, state: Session, actor: int, action: Action, elapsed_ms: int) -> Session:
        return rules.apply(state, action, elapsed_ms)

    def view(self, state: Session, seat: int | None) -> Mapping[str, Any]:
        return view.view(state, seat)

    def to_act(self, state: Session) -> Sequence[int]:
        return () if state.is_over else (0,)

    def deadline(self, state: Session) -> int | None:
        return None if state.is_over else state.deadline_ms

    def results(self, state: Session) -> Sequence[Result]:
        return state.results

    def leaderboard(self, level: str | None, today: str) -> str:
        return checked_level(level)

    def rematch(self, state: Session, seat: int) -> CreateRoom:
        return CreateHangman(level=state.terms.level)

    def progress(self, state: Session) -> Progress:
        return Progress(
            done=len(state.results),
            out_of=len(state.terms.words),
            score=state.total,
            finished=state.is_over,
            time_ms=state.time_ms,
            order=(-state.total, state.time_ms),
        )


GAME = HangmanGame()
