"""Slurs and obscenity: kept out of words, tips and candidates, and out of names and chat.

Whole words are matched, so "Scunthorpe" and "Dickens" pass. `extra` is the managers' additions.
`language` is given for the text of a book, where the list is stricter and knows false friends.
"""

import re
import string
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

import regex

_RUN = regex.compile(r"[\p{L}\p{M}\p{N}\p{Cf}@$]+(?:['’-][\p{L}\p{M}\p{N}\p{Cf}@$]+)*")
_PIECE = regex.compile(r"\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})|\p{Lo}+")
_INVISIBLE = regex.compile(r"\p{Cf}")
_ACCENT = re.compile("[\u0300-\u036f]")
_DISGUISES = str.maketrans("013457@$аеіорсух", "oieastasaeiopcyx")
_LONGEST = 64
# Normalising is quadratic in a run of accents.
_LONGEST_RUN = 256


def is_blocked(word: str, extra: frozenset[str] = frozenset(), language: str | None = None) -> bool:
    """Whether the word is blocked, or a part of it is ("word's", "word-word", "Word99")."""
    pattern, innocent = _rules(language)
    added = _additions(extra)
    for spelling in _spellings(word):
        if spelling in innocent:
            continue
        if pattern.fullmatch(spelling[:_LONGEST]):
            return True
        if added and spelling in added:
            return True
    return False


def contains_blocked(
    text: str, extra: frozenset[str] = frozenset(), language: str | None = None
) -> bool:
    return any(is_blocked(run, extra, language) for run in _RUN.findall(text))


def mask_blocked(text: str, extra: frozenset[str] = frozenset()) -> str:
    """The text with each blocked word turned into asterisks."""
    return _RUN.sub(lambda run: "*" * len(run[0]) if is_blocked(run[0], extra) else run[0], text)


def is_added(word: str, extra: frozenset[str]) -> bool:
    """Whether the managers' additions alone block it: quicker, for a word already screened."""
    return bool(extra) and not _additions(extra).isdisjoint(_spellings(word))


def _spellings(word: str) -> Iterator[str]:
    if word.isascii() and word.isalpha() and word.islower():
        yield word
        return
    word = unicodedata.normalize("NFKC", _INVISIBLE.sub("", word)[:_LONGEST_RUN])
    for piece in {word, *re.split(r"['’-]", word), *_PIECE.findall(word)}:
        lower = piece.lower()
        yield lower
        if not lower.isascii():
            yield _ACCENT.sub("", unicodedata.normalize("NFD", lower))
        if re.search("[a-z]", lower):
            # Digits at the end are a number, as in "p155", rather than letters in disguise.
            yield lower.rstrip(string.digits).translate(_DISGUISES)


@lru_cache(maxsize=4)
def _additions(extra: frozenset[str]) -> frozenset[str]:
    words = {unicodedata.normalize("NFKC", word).strip().lower() for word in extra} - {""}
    # A capitalised word may be Turkish, where I is the capital of ı, and İ of i.
    words |= {re.sub("^i(?!\u0307)", "ı", word).replace("i\u0307", "i") for word in words}
    words |= {word.replace("i\u0307", "i") for word in words}
    plurals = {word + ending for word in words for ending in ("s", "es")}
    return frozenset(words | plurals | {word[:-1] + "ies" for word in words if word[-1] == "y"})


@cache
def _rules(language: str | None) -> tuple[re.Pattern[str], frozenset[str]]:
    source = files(__package__).joinpath("blocklist.toml").read_text(encoding="utf-8")
    lists = tomllib.loads(source)
    entries = " ".join([*lists["everywhere"].values(), lists["in_books"].get(language, "")])
    pattern = "|".join(entry.replace("*", r"\w*") for entry in entries.split())
    return re.compile(pattern), frozenset(lists["innocent"].get(language, "").split())
