"""Hangman: its options, actions and view, and the requests by which managers set it."""

from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from pydantic import Field

from protocol.base import Action, Label, Message, Model, Repeatable, Request
from protocol.revisions import Since
from protocol.rooms import CreateRoom

LEVELS = ("easy", "medium", "hard")
LIVES = 6
# Candidates are shown with this many lives left, or fewer.
CANDIDATE_LIVES = 2
# In these, I is the capital of ı, and İ of i.
DOTLESS_I_LANGUAGES = ("tr", "az")
# The switch of a race or of set work, and the end of a top 10's level, as in "easy_no_tip".
NO_TIP = "no_tip"

WordLength = Annotated[int, Field(ge=1, le=999)]


class CreateHangman(CreateRoom):
    """Start a session of ten words. The level is `easy` unless given.

    The `daily` word is today's, or that of `day`. It and the player's `missed` words take no level.
    """

    game: Label = "hangman"
    source: Annotated[Literal["file", "daily", "missed"], Since(1)] = "file"
    day: Annotated[Label | None, Since(1)] = None
    no_tip: Annotated[bool, Since(1)] = False


class Guess(Action):
    """One letter, or as many as the word has, for a guess at the whole of it."""

    type: Literal["guess"] = "guess"
    text: Label


class AskTip(Action):
    """Another phrase, at a small cost in score."""

    assists = True
    type: Literal["tip"] = "tip"


class GiveUp(Action):
    """Lose this word, for a score of 0."""

    type: Literal["give_up"] = "give_up"


class NextWord(Action):
    """Go on, once a word is over."""

    type: Literal["next_word"] = "next_word"


class EndSession(Action):
    """Finish early, at no cost: between words, or before trying anything on a new one."""

    type: Literal["end_session"] = "end_session"


class PlayedWord(TypedDict):
    word: str
    won: bool
    score: int


class Meaning(TypedDict):
    """One sense of the word, or of the `headword` that it is a form of."""

    headword: str
    definition: str
    pictures: list[bytes]


class HangmanView(TypedDict):
    """Tips and `phrases` are cut into pieces at each place where the word stood."""

    level: str
    lengths: str
    number: int
    out_of: int
    alphabet: str
    pattern: str
    lives: int
    hits: Sequence[str]
    misses: Sequence[str]
    tip: list[str]
    more_tips: list[list[str]]
    tips_left: int
    tip_cost: int
    candidates: list[str]
    word: str | None
    won: bool | None
    picture: bytes | None
    phrases: list[list[str]]
    worth: int
    score: int
    total: int
    played: list[PlayedWord]
    deadline_ms: int | None
    # A server of release 1.0.0 sends none of these.
    mode: NotRequired[str]
    language: NotRequired[str]
    no_tip: NotRequired[bool]
    again: NotRequired[bool]
    meanings: NotRequired[list[Meaning]]


class Lengths(Model):
    """The lengths of a level's words. With no `maximum`, there is no limit."""

    minimum: WordLength
    maximum: WordLength | None = None

    def __contains__(self, length: int) -> bool:
        return self.minimum <= length <= (self.maximum or length)

    def __str__(self) -> str:
        if self.maximum is None:
            return f"{self.minimum} letters and up"
        if self.maximum == self.minimum:
            return f"{self.minimum} letters"
        return f"{self.minimum}–{self.maximum} letters"


class HangmanSettings(Model):
    """What managers can set. Without `pictured_first`, all of a book's words are equally likely."""

    easy: Lengths = Lengths(minimum=1, maximum=5)
    medium: Lengths = Lengths(minimum=6, maximum=10)
    hard: Lengths = Lengths(minimum=10)
    pictured_first: bool = True
    less_common: bool = False

    def lengths(self, level: str) -> Lengths:
        return {"easy": self.easy, "medium": self.medium, "hard": self.hard}[level]


class LengthCount(Model):
    """How many words of the word file have one length, and how many of those have a picture."""

    length: int
    words: int
    pictured: int


class HangmanLevels(Message):
    """The settings, and the words that the file in use has of each length."""

    type = "hangman_levels"
    settings: HangmanSettings
    counts: list[LengthCount]

    def count_within(self, lengths: Lengths) -> tuple[int, int]:
        """The words that a range holds, and those of them with a picture."""
        rows = [row for row in self.counts if row.length in lengths]
        return sum(row.words for row in rows), sum(row.pictured for row in rows)


class GetHangmanLevels(Repeatable[HangmanLevels]):
    """For managers: the levels as they are set."""

    type = "hangman_levels"


class SetHangmanLevel(Request[HangmanLevels]):
    """For managers: set a level's minimum, maximum or both. A `maximum` of 0 lifts the limit."""

    type = "set_hangman_level"
    level: Label
    minimum: WordLength | None = None
    maximum: Annotated[int, Field(ge=0, le=999)] | None = None


class SetHangmanDealing(Request[HangmanLevels]):
    """For managers: whether a book's pictured words come first, and only its less common ones."""

    type = "set_hangman_dealing"
    pictured_first: bool | None = None
    less_common: Annotated[bool | None, Since(1)] = None
