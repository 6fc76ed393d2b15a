"""What a session of hangman is at one moment."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from protocol.hangman import LIVES
from server.games.hangman.deck.deck import Deck
from server.games.hangman.words.tips import with_gaps
from server.games.interface import Result


class Mode(StrEnum):
    SESSION = "session"
    RACE = "race"
    WORK = "work"
    DAILY = "daily"
    MISSED = "missed"


class Scoring(NamedTuple):
    """What a word of one level earns, and the leaderboard that it counts for."""

    level: str
    board: str | None
    for_winning: int
    per_life: int
    per_tip: int
    for_no_tip: int = 0


@dataclass(frozen=True)
class DealtWord:
    """`picture` is a manager's PNG, or the id of a Twemoji that release 1.0.0 chose."""

    word: str
    tips: tuple[str, ...]
    picture: str | bytes | None
    alphabet: str
    language: str
    scoring: Scoring
    deck: Deck

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """The tips, with gaps for the word."""
        return tuple(with_gaps(tip, self.word, self.language) for tip in self.tips)


class Terms(NamedTuple):
    """What was dealt, which no action changes."""

    rules: int
    mode: Mode
    lengths: str
    words: tuple[DealtWord, ...]
    no_tip: bool
    blocked: frozenset[str]
    seed: int


class Turn(NamedTuple):
    """The play on one word.

    `misses` holds keys and whole-word guesses; `answers`, each wrong spelling as it was typed.
    """

    started_ms: int = 0
    hits: tuple[str, ...] = ()
    misses: tuple[str, ...] = ()
    tips_taken: int = 0
    answers: tuple[str, ...] = ()

    @property
    def lives(self) -> int:
        return LIVES - len(self.misses)

    @property
    def is_begun(self) -> bool:
        return bool(self.hits or self.misses or self.tips_taken)


class Session(NamedTuple):
    terms: Terms
    deadline_ms: int | None
    order: tuple[int, ...]  # Places in `terms.words`. In set work, a missed word joins the end.
    current: int = 0  # The place in `order` of the word in play.
    turn: Turn = Turn()
    results: tuple[Result, ...] = ()  # One for each word that is over.
    total: int = 0
    stopped: bool = False
    time_ms: int = 0  # When the last word was settled, or the session stopped.

    @property
    def dealt(self) -> DealtWord:
        return self.terms.words[self.order[self.current]]

    @property
    def is_repeat(self) -> bool:
        return self.current >= len(self.terms.words)

    @property
    def result(self) -> Result | None:
        """How the current word ended; None while it is in play."""
        return self.results[self.current] if self.current < len(self.results) else None

    @property
    def is_played_out(self) -> bool:
        return len(self.results) == len(self.order)

    @property
    def is_over(self) -> bool:
        return self.stopped or self.is_played_out

    @property
    def free_tips(self) -> int:
        return 0 if self.terms.no_tip else 1

    @property
    def tips_left(self) -> int:
        if self.terms.mode is Mode.RACE or self.result or self.stopped:
            return 0
        return max(0, len(self.dealt.tips) - self.free_tips - self.turn.tips_taken)

    @property
    def tip_cost(self) -> int:
        scoring = self.dealt.scoring
        return scoring.per_tip if self.free_tips or self.turn.tips_taken else scoring.for_no_tip

    @property
    def worth(self) -> int:
        """The score that winning the word now would bring."""
        scoring, shown = self.dealt.scoring, self.free_tips + self.turn.tips_taken
        for_tips = -scoring.per_tip * (shown - 1) if shown else scoring.for_no_tip
        return scoring.for_winning + scoring.per_life * self.turn.lives + for_tips
