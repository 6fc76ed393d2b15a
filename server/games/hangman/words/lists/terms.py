"""What a piece of a list looks like: a word or term, several of them, or a sentence."""

import re

import regex

from server.games.hangman.words.languages import function_word_share
from server.games.hangman.words.letters import is_unspaced, word_spans

MOST_WORDS_IN_A_TERM = 6

_LONGEST_TERM = 100
_LONGEST_UNSPACED_WORD = 12
_FULL_STOPS = (".", "!", "?", "…", "。", "！", "？")
_BETWEEN_WORDS = re.compile(r"[,;\t|、，；•·]| / ")
_NOTE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MARKER = regex.compile(
    r"\s*+(?:\(?\d{1,6}[.):]\s*+|\d{1,6} ++|[a-z][.)] ++|[-*•·–☐□] ++)(?=\p{L})"
)


def without_marker(text: str) -> str:
    """Without the number or bullet before it."""
    marker = _MARKER.match(text)
    return text[marker.end() :] if marker else text


def has_letters(text: str) -> bool:
    return text.isalpha() or any(map(str.isalpha, text))


def pieces_of(cell: str) -> list[str]:
    """The words or terms of a cell that holds several."""
    if cell.isalpha():
        return [cell]
    pieces = _BETWEEN_WORDS.split(
        _NOTE.sub(" ", cell) if has_letters(_NOTE.sub("", cell)) else cell
    )
    return [" ".join(without_marker(piece).split()) for piece in pieces if has_letters(piece)]


def bare(piece: str) -> str:
    """Without the punctuation at its ends."""
    if piece.isalpha():
        return piece
    spans = word_spans(piece)
    return piece[spans[0][0] : spans[-1][1]] if spans else ""


def is_sentence(text: str) -> bool:
    is_long = text.count(" ") > 1 or is_unspaced(text)
    return is_long and text.rstrip("\"”’')").endswith(_FULL_STOPS)


def is_term(text: str, most_words: int = 3) -> bool:
    if len(text) > _LONGEST_TERM or len(text.split()) > most_words or is_sentence(text):
        return False
    return len(text) <= _LONGEST_UNSPACED_WORD or not is_unspaced(text)


def are_terms(text: str, fewest: int) -> bool:
    """Whether it is so many words or more, set apart by commas, and mostly single ones."""
    pieces = pieces_of(text)
    single = sum(" " not in piece for piece in pieces)
    return len(pieces) >= fewest and all(map(is_term, pieces)) and single * 2 >= len(pieces)


def are_spaced_words(text: str) -> bool:
    """Whether it is three words or more with only spaces between, and no phrase."""
    words = text.split()
    is_plain = len(words) > 2 and all(re.sub("['’-]", "", word).isalpha() for word in words)
    return is_plain and not is_unspaced(text) and function_word_share(text.lower().split()) < 0.2
