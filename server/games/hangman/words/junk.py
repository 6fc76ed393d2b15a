"""What is never dealt or shown in a tip, and what is dealt only when there is nothing better."""

import re

import regex

from server.games.hangman.words.languages import Language
from server.moderation.blocklist import contains_blocked, is_blocked

_ROMAN = re.compile(r"(?=..)m{0,3}(cm|cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,4})")
_ADDRESS = re.compile(
    r"://|^www\.|\w@\w|\w\.(com|org|net|edu|gov|info|io|uk|de|fr|es|ru|html?|txt)\b"
)
_PLAIN = regex.compile(r"\p{L}[\p{L}\p{M}\p{N}\u200c\u200d]*(?:['’·&-][\p{L}\p{M}\p{N}]+)*")
_DRAWN_OUT = re.compile(r"(\w)\1\1|\b(\w)-\2")
_NAME_PARTICLES = frozenset({"de", "du", "la", "le", "von", "van", "der"})


def why_banned(word: str, language: Language) -> str | None:
    """Of a word, or of a term of several."""
    if _ROMAN.fullmatch(word) and word not in language.not_numerals:
        return "it is a roman numeral"
    if word.isalpha():
        return "it is blocked" if is_blocked(word, language=language.code) else None
    if _ADDRESS.search(word):
        return "it is an address"
    return "it is blocked" if contains_blocked(word, language=language.code) else None


def is_dull(word: str, language: Language) -> bool:
    """A function word, a contraction of some, an abbreviation, or a slip such as "yes,sir"."""
    word = word.replace("’", "'")
    if word in language.function_words or word in language.abbreviations or word in _NAME_PARTICLES:
        return True
    if not _PLAIN.fullmatch(word) or (_DRAWN_OUT.search(word) and language.code != "de"):
        return True
    parts = re.split("['-]", word)
    if len(parts) == 1:
        return False
    return parts[-1] == "ll" or all(
        len(part) == 1 or part in language.function_words for part in parts
    )
