"""What each action does to a session of hangman."""

import unicodedata
from typing import Literal

from protocol.base import Action
from protocol.errors import Code, Refusal
from protocol.hangman import AskTip, EndSession, GiveUp, Guess, NextWord
from server.games.hangman.state import Mode, Session, Turn
from server.games.hangman.words.letters import keyed, keys_of, lower
from server.games.interface import AddTime, Forfeit, NotedRefusal, Outcome, Result, Timeout

# How often a word of set work is dealt to a player who keeps missing it.
MOST_TRIES = 5

_MOST_ANSWERS = 10


class Misspelt(Action):
    """A guess of the wrong length was refused. It is kept for the teacher's report."""

    type: Literal["misspelt"] = "misspelt"
    text: str


def apply(session: Session, action: Action, now_ms: int) -> Session:
    match action:
        case Guess(text=text):
            return _guess(_in_play(session), text, now_ms)
        case AskTip():
            return _take_tip(_in_play(session))
        case GiveUp():
            return _settle(_in_play(session), now_ms, won=False)
        case NextWord() if session.result:
            return session._replace(current=session.current + 1, turn=Turn(now_ms))
        case EndSession() if session.terms.mode in (Mode.WORK, Mode.DAILY):
            raise _illegal("This can't be finished early. Leave, and come back to it.")
        case EndSession() if session.result or not session.turn.is_begun:
            return session._replace(stopped=True, time_ms=now_ms)
        case NextWord() | EndSession():
            raise _illegal("Finish this word, or give it up, first.")
        case Misspelt(text=text):
            return session._replace(turn=_with_answer(session.turn, text))
        case Timeout() | Forfeit():
            return session._replace(
                stopped=True, time_ms=min(now_ms, session.deadline_ms or now_ms)
            )
        case AddTime(ms=ms) if session.deadline_ms is not None:
            return session._replace(deadline_ms=session.deadline_ms + ms)
    raise _illegal("That can't be done in this game.")


def _in_play(session: Session) -> Session:
    if session.result:
        raise _illegal("This word is over. Go on to the next.")
    return session


def _guess(session: Session, text: str, now_ms: int) -> Session:
    word, turn = session.dealt.word, session.turn
    typed = lower(unicodedata.normalize("NFC", " ".join(text.split())), session.dealt.language)
    guess = keyed(typed)
    _check_length(session, guess, typed)
    _check_letters(session, guess)
    hidden = keys_of(word).difference(turn.hits)
    if guess == keyed(word):
        turn = turn._replace(hits=(*turn.hits, *sorted(hidden)))
    elif guess in hidden:
        turn = turn._replace(hits=(*turn.hits, guess))
    else:
        turn = turn._replace(misses=(*turn.misses, guess))
        if len(guess) > 1:
            turn = _with_answer(turn, typed)
    won = hidden.issubset(turn.hits)
    session = session._replace(turn=turn)
    return _settle(session, now_ms, won=won) if won or not turn.lives else session


def _with_answer(turn: Turn, typed: str) -> Turn:
    return turn._replace(answers=(*turn.answers, typed)) if _is_new_answer(turn, typed) else turn


def _is_new_answer(turn: Turn, typed: str) -> bool:
    return typed.isprintable() and typed not in turn.answers and len(turn.answers) < _MOST_ANSWERS


def _check_length(session: Session, guess: str, typed: str) -> None:
    length = len(keyed(session.dealt.word))
    if len(guess) in (1, length):
        return
    message = f"Type one letter, or all {length} to guess the whole word."
    # Two letters typed in haste, or a key held down, are no attempt at spelling it.
    is_attempt = length < 2 * sum(map(str.isalpha, guess)) and len(typed) <= 2 * length
    if is_attempt and _is_new_answer(session.turn, typed):
        raise NotedRefusal(Code.ILLEGAL, message, Misspelt(text=typed))
    raise _illegal(message)


def _check_letters(session: Session, guess: str) -> None:
    """A slip of the fingers costs nothing. No refusal depends on the word's hidden letters."""
    answer = keyed(session.dealt.word)
    shown = "" if len(guess) == 1 else [c for c in answer if not c.isalpha()]
    if not any(map(str.isalpha, guess)) or not all(c.isalpha() or c in shown for c in guess):
        raise _illegal("Only letters count.")
    if any(c.isalpha() and c not in session.dealt.alphabet for c in guess):
        raise _illegal("Use the letters on the screen. Is the keyboard set to another language?")
    if guess in session.turn.hits or guess in session.turn.misses:
        raise _illegal(f'You have already tried "{guess}".')


def _take_tip(session: Session) -> Session:
    if not session.tips_left:
        is_race = session.terms.mode is Mode.RACE
        raise _illegal("A race has no more tips." if is_race else "There are no more tips.")
    return session._replace(turn=session.turn._replace(tips_taken=session.turn.tips_taken + 1))


def _settle(session: Session, now_ms: int, *, won: bool) -> Session:
    score, scoring, mode = session.worth if won else 0, session.dealt.scoring, session.terms.mode
    # The player was shown this word when they lost it.
    was_shown = session.is_repeat or mode is Mode.MISSED
    result = Result(
        seat=0,
        level=scoring.level,
        outcome=Outcome.WIN if won else Outcome.LOSS,
        score=score,
        time_ms=now_ms - session.turn.started_ms,
        assisted=was_shown,
        board=None if was_shown else scoring.board,
        best_counts=mode is Mode.DAILY,
        detail=session.dealt.word,
        answers=session.turn.answers,
    )
    order, place = session.order, session.order[session.current]
    if mode is Mode.WORK and not won and order.count(place) < MOST_TRIES:
        order = (*order, place)
    return session._replace(
        order=order, results=(*session.results, result), total=session.total + score, time_ms=now_ms
    )


def _illegal(message: str) -> Refusal:
    return Refusal(Code.ILLEGAL, message)
