"""Hangman, as rooms see it."""

from collections.abc import Mapping, Sequence
from typing import Any

from protocol.base import Action
from protocol.errors import Code, Refusal
from protocol.hangman import (
    LEVELS,
    NO_TIP,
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
from protocol.solo import SoloOffer, SoloOption
from server.games.dealing import Deal, DealContext, Setup, SoloTerms, daily_board
from server.games.hangman import dealer, rules, setups, view
from server.games.hangman.levels import checked_level, offered_levels
from server.games.hangman.state import Mode, Session
from server.games.hangman.uploads import PICTURES, WORD_FILES
from server.games.interface import Game, Item, Outcome, Progress, Result


class HangmanGame(Game[Session]):
    name = "hangman"
    create_request = CreateHangman
    player_actions = (Guess, AskTip, GiveUp, NextWord, EndSession)
    server_actions = (rules.Misspelt,)
    settings_model = HangmanSettings
    content_kinds = (WORD_FILES, PICTURES)
    contest = "race"

    async def levels(self, context: DealContext) -> list[LevelInfo]:
        return await offered_levels(context)

    async def deal(self, context: DealContext, request: CreateHangman) -> Deal:
        if request.source == "daily":
            return await dealer.deal_daily(context, request.day or context.today)
        if request.day is not None:
            raise Refusal(Code.BAD_REQUEST, 'A day goes with the source "daily".')
        if request.source == "missed":
            return await dealer.deal_missed(context, request.no_tip)
        return await dealer.deal_session(context, request.level, request.no_tip)

    async def solo_offer(self, context: DealContext) -> SoloOffer:
        return SoloOffer(
            game=self.name,
            unit="words",
            levels=[SoloOption(name=level, label=level.capitalize()) for level in LEVELS],
            switches=[SoloOption(name=NO_TIP, label="Start each word with no tip")],
            file_kind=WORD_FILES.name,
        )

    async def deal_race(self, context: DealContext, terms: SoloTerms, limit_ms: int) -> Deal:
        return await dealer.deal_race(context, terms, limit_ms)

    async def deal_work(self, context: DealContext, terms: SoloTerms) -> Sequence[Deal]:
        return [await dealer.deal_work(context, terms)]

    def daily_request(self, day: str) -> CreateRoom:
        return CreateHangman(source="daily", day=day)

    def start(self, setup: Setup, content: Mapping[str, Any]) -> Session:
        return setups.start(setup, content)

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
        if level == "daily":
            return daily_board(today)
        if level and level.removesuffix(f"_{NO_TIP}") in LEVELS:
            return level
        return checked_level(level)

    def rematch(self, state: Session, seat: int) -> CreateRoom:
        if state.terms.mode is Mode.MISSED:
            return CreateHangman(source="missed", no_tip=state.terms.no_tip)
        return CreateHangman(level=state.dealt.scoring.level, no_tip=state.terms.no_tip)

    def items(self, state: Session) -> Sequence[Item]:
        # Every word has its first try before any has a second.
        first_tries = dict(enumerate(result.outcome is Outcome.WIN for result in state.results))
        return [Item(dealt.word, first_tries.get(n)) for n, dealt in enumerate(state.terms.words)]

    def progress(self, state: Session) -> Progress:
        words = len(state.terms.words)
        return Progress(
            done=words - (len(state.order) - len(state.results)),
            out_of=words,
            score=state.total,
            finished=state.is_over,
            time_ms=state.time_ms,
            order=(-state.total, 0, state.time_ms) if state.is_played_out else (-state.total, 1, 0),
            right=sum(result.outcome is Outcome.WIN for result in state.results[:words]),
        )


GAME = HangmanGame()
