"""What a word is, what its letters are, and which key reveals each of them."""

import unicodedata
from collections.abc import Collection
from functools import lru_cache

import regex

from protocol.hangman import DOTLESS_I_LANGUAGES

MAX_LENGTH = 64

_GRAPHEME = regex.compile(r"\X")
_DASH = regex.compile(r"--+|[\u2012-\u2015\u2e3a\u2e3b]")
_CORE = regex.compile(r"[\p{L}\p{N}](?:\S*[\p{L}\p{N}\p{M}]|\p{M}*)")
_ACCENT = regex.compile(r"[\u0300-\u036f]")
_UNSEEN = regex.compile(r"\x1b\[[\d;]*m|[[\p{Cc}\p{Cf}]--[\s\u200c\u200d]]", regex.V1)
_ODD_SPACE = regex.compile(r"[^\S\n\t ]")
_PILED_ACCENTS = regex.compile(r"(\p{M}{8})\p{M}+")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_LIGATURE = regex.compile(r"[\ufb00-\ufb06]")


def clean(text: str) -> str:
    """The text with one spelling for each character, and nothing that a terminal would obey."""
    text = _ODD_SPACE.sub(" ", _UNSEEN.sub("", text)).replace("\u2010", "-").replace("\u2011", "-")
    # Normalising is quadratic in a run of accents, and no language has more than a few.
    text = _PILED_ACCENTS.sub(r"\1", text)
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return unicodedata.normalize("NFC", text)


def runs(text: str) -> list[str]:
    """The text cut at spaces and dashes, with its punctuation still attached."""
    return _DASH.sub(" ", text).split()


def core(run: str) -> str:
    """The run without the punctuation at its ends."""
    found = _CORE.search(run)
    return found[0] if found else ""


def lower(text: str, language: str = "") -> str:
    if language in DOTLESS_I_LANGUAGES:
        text = text.replace("I", "ı")
    # Python lowers the Turkish İ to two characters.
    return text.replace("İ", "i").lower()


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where the core of each run starts and ends."""
    spaced = _DASH.sub(lambda dash: " " * len(dash[0]), text)
    return [found.span() for found in _CORE.finditer(spaced)]


def is_word(word: str) -> bool:
    """Whether it can be played: more than one letter, no `_`, and short enough for a screen."""
    if len(word) > 4 * MAX_LENGTH:
        return False
    if word.isalpha():
        return 1 < len(word) <= MAX_LENGTH
    seen = characters(word)
    return "_" not in word and len(seen) <= MAX_LENGTH and sum(c[0].isalpha() for c in seen) > 1


def is_unspaced(text: str) -> bool:
    """Whether it is mostly in a script that puts no spaces between words."""
    return not text.isascii() and len(_UNSPACED.findall(text)) * 2 > sum(map(str.isalpha, text))


def characters(word: str) -> list[str]:
    """The characters that a player sees: a letter with its accents is one."""
    return list(word) if word.isascii() or word.isalpha() else _GRAPHEME.findall(word)


def length_of(word: str) -> int:
    return len(word) if word.isascii() else len(characters(word))


@lru_cache(maxsize=4096)
def key_for(character: str) -> str | None:
    """The key that reveals it (`e` for `É`), or None for what is shown from the start."""
    letter = lower(character)[0]
    if not letter.isalpha():
        return None
    if letter in "йїўѓќ":  # Letters of their own, though Unicode can take them apart.
        return letter
    base = _ACCENT.sub("", unicodedata.normalize("NFD", letter))
    return base.replace("ς", "σ") if len(base) == 1 else letter


def keys_of(word: str) -> set[str]:
    if word.isascii():
        return set(filter(str.isalpha, word.lower()))
    return {key for character in characters(word) if (key := key_for(character))}


def fold(text: str) -> str:
    """For comparing: no case, no accents, one kind of apostrophe."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


@lru_cache(maxsize=4096)
def script_of(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]


def keyed(word: str) -> str:
    """The word as it is typed on the game's keys: one character for each that a player sees."""
    if word.isascii():
        return word.lower()
    return "".join(key_for(c) or c[0].replace("’", "'") for c in characters(word))


def pattern_of(word: str, tried: Collection[str]) -> str:
    """The word with `_` for each letter still hidden."""
    return "".join(
        [c if (key := key_for(c)) is None or key in tried else "_" for c in characters(word)]
    )
