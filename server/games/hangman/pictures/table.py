"""Pictures of the words that the dictionary lacks. A word with no sure picture has none."""

import unicodedata
from collections.abc import Collection, Mapping
from functools import cache
from importlib.resources import files
from itertools import chain
from types import MappingProxyType

import emoji

from server.games.hangman.pictures.twemoji import picture_id_of

LANGUAGES = ("en", "de", "fr", "es", "ru")
_LEAVE_OUT = "-"


def picture_for(word: str, language: str) -> str | None:
    """The id of the picture that shows `word`, or None if it has none in that language."""
    if language not in LANGUAGES:
        return None
    return _table(language).get(_spelling(word))


def pictured_words(language: str) -> Collection[str]:
    """Every word of the language that has a picture, in lower case."""
    return _table(language).keys() if language in LANGUAGES else ()


@cache
def _table(language: str) -> Mapping[str, str]:
    symbols = {} if language == "en" else _exact_names(language)
    for symbol, *words in _rows(language):
        for word in words:
            if symbol == _LEAVE_OUT:
                symbols.pop(word, None)
            else:
                symbols[word] = symbol
    ids = {symbol: picture_id_of(symbol) for symbol in set(symbols.values())}
    return MappingProxyType({word: ids[symbol] for word, symbol in symbols.items()})


def _exact_names(language: str) -> dict[str, str]:
    """The one-word names of the emoji that suit a classroom."""
    emoji.config.load_language(language)
    names = {}
    for symbol in chain.from_iterable(_rows("suitable")):
        name = _spelling(emoji.EMOJI_DATA.get(symbol, {}).get(language, "").strip(":"))
        if name.replace("-", "").isalpha():
            names[name] = symbol
    return names


def _spelling(word: str) -> str:
    # Russian books print ё or е as they please.
    return unicodedata.normalize("NFC", word).lower().replace("ё", "е")


def _rows(name: str) -> list[list[str]]:
    text = (files(__package__) / "words" / f"{name}.txt").read_text(encoding="utf-8")
    return [line.split() for line in text.splitlines() if line and not line.startswith("#")]
