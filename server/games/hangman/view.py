"""What the player and the spectators see of a session."""

from protocol.hangman import CANDIDATE_LIVES, HangmanView, Meaning
from server.games.hangman.deck.candidates import candidates_for
from server.games.hangman.dictionary.lookup import Sense
from server.games.hangman.pictures.images import picture_png, twemoji_png
from server.games.hangman.state import DealtWord, Mode, Session
from server.games.hangman.words.letters import pattern_of
from server.games.hangman.words.tips import GAP
from server.games.interface import Outcome

_LATEST_PLAYED = 50


def view(session: Session, seat: int | None) -> HangmanView:
    terms, turn, dealt, result = session.terms, session.turn, session.dealt, session.result
    # Where others have the same words, a spectator gets progress only.
    hidden = seat is None and terms.mode in (Mode.RACE, Mode.WORK, Mode.DAILY)
    is_settled = result is not None or (session.stopped and terms.mode is Mode.RACE)
    won = result is not None and result.outcome is Outcome.WIN
    is_revealed = is_settled and not hidden
    tips = [] if hidden else [phrase.split(GAP) for phrase in dealt.phrases]
    senses = dealt.deck.senses_of(dealt.word) if is_revealed else []
    return {
        "mode": terms.mode.value,
        "level": dealt.scoring.level,
        "lengths": terms.lengths,
        "number": session.current + 1,
        "out_of": len(session.order),
        "again": session.is_repeat,
        "language": dealt.language,
        "alphabet": "" if hidden else dealt.alphabet,
        "pattern": "" if hidden else pattern_of(dealt.word, turn.hits),
        "lives": turn.lives,
        "hits": () if hidden else turn.hits,
        "misses": () if hidden else turn.misses,
        "no_tip": terms.no_tip,
        "tip": tips[0] if tips and (session.free_tips or is_settled) else [],
        "more_tips": tips[session.free_tips :][: turn.tips_taken],
        "tips_left": session.tips_left,
        "tip_cost": session.tip_cost,
        "candidates": [] if hidden else _candidates(session),
        "word": dealt.word if is_revealed else None,
        "won": won if is_settled else None,
        "picture": _picture(dealt, senses) if won and is_revealed else None,
        "meanings": _meanings(senses, pictured=won and not isinstance(dealt.picture, bytes)),
        "phrases": tips if is_settled else [],
        "worth": result.score if result else 0 if is_settled else session.worth,
        "score": result.score if result else 0,
        "total": session.total,
        "played": [
            {"word": past.detail, "won": past.outcome is Outcome.WIN, "score": past.score}
            for past in (() if hidden else session.results[-_LATEST_PLAYED:])
        ],
        "deadline_ms": session.deadline_ms,
    }


def _candidates(session: Session) -> list[str]:
    terms, turn, dealt = session.terms, session.turn, session.dealt
    if turn.lives > CANDIDATE_LIVES or terms.mode is Mode.RACE or session.result or session.stopped:
        return []
    tried = turn.hits + turn.misses
    # A game from release 1.0.0 keeps the candidates that it had.
    everywhere = terms.rules == 1
    return candidates_for(
        dealt.word, tried, dealt.deck, terms.blocked, terms.seed, everywhere=everywhere
    )


def _picture(dealt: DealtWord, senses: list[Sense]) -> bytes | None:
    """The one picture that a client of release 1.0.0 can show."""
    if dealt.picture is not None:
        return picture_png(dealt.picture) if isinstance(dealt.picture, str) else dealt.picture
    return next((picture_png(*sense.pictures) for sense in senses if sense.pictures), None)


def _meanings(senses: list[Sense], *, pictured: bool) -> list[Meaning]:
    return [
        {
            "headword": sense.headword,
            "definition": sense.definition,
            "pictures": list(map(twemoji_png, sense.pictures)) if pictured else [],
        }
        for sense in senses
        if sense.definition
    ]
