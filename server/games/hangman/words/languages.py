"""The language of a word file, and what the reader knows about it."""

import tomllib
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from server.games.hangman.dictionary.lookup import senses_of
from server.games.hangman.pictures.table import pictured_words
from server.games.hangman.words.letters import fold

UNKNOWN = "und"

_TELLTALE_LETTERS = {"de": "äöüß", "fr": "àâçèéêëîïôùûœ", "es": "áéíñóúü"}


@dataclass(frozen=True)
class Language:
    """The fields are explained in `data/languages.toml`."""

    code: str
    stemmer: str
    alphabet: str
    function_words: frozenset[str]
    abbreviations: frozenset[str]
    determiners: frozenset[str]
    not_numerals: frozenset[str]
    names: frozenset[str]
    name_cues: frozenset[str]
    irregular: tuple[tuple[str, ...], ...]

    @property
    def capitalises_nouns(self) -> bool:
        return self.code == "de"


@cache
def _tables() -> Mapping[str, Mapping[str, str]]:
    source = files(__package__).joinpath("data/languages.toml").read_text(encoding="utf-8")
    return tomllib.loads(source)


@lru_cache(maxsize=64)
def language_for(code: str) -> Language:
    table = _tables().get(code, {})

    def listed(key: str, always: str = "") -> frozenset[str]:
        return frozenset(f"{table.get(key, '')} {always}".split())

    return Language(
        code=code,
        stemmer=table.get("stemmer", ""),
        alphabet=table.get("alphabet", ""),
        function_words=listed("function_words"),
        abbreviations=listed("abbreviations", "mr mrs dr prof st"),
        determiners=listed("determiners"),
        not_numerals=listed("not_numerals", "mix"),
        names=listed("names"),
        name_cues=listed("name_cues"),
        irregular=tuple(tuple(fold(forms).split("/")) for forms in sorted(listed("irregular"))),
    )


@lru_cache(maxsize=64)
def known_nouns(code: str) -> Collection[str]:
    """Some of the language's words for things that can be seen."""
    if code != "en":
        return pictured_words(code)
    return frozenset(files(__package__).joinpath("data/nouns.txt").read_text("utf-8").split())


def language_names() -> dict[str, str]:
    """Of those that a manager is offered, by code."""
    return {**{code: table["name"] for code, table in _tables().items()}, UNKNOWN: "Another"}


def function_word_share(words: Collection[str]) -> float:
    """In the language that has the most of them."""
    return max(_function_word_shares(Counter(words)).values())


def detect_language(words: Collection[str], *, is_list: bool = False) -> Language:
    """From the function words of running text; failing that, from the vocabulary and letters."""
    counts = Counter(words)
    letters = Counter("".join(words))
    if sum(letters[letter] for letter in "іїєґўјљњ") * 200 > letters.total():
        return language_for(UNKNOWN)  # Russian's neighbours share many of its function words.
    if (letters["ı"] + letters["ğ"]) * 200 > letters.total():
        return language_for("tr")
    shares = _function_word_shares(counts)
    if is_list:
        return language_for(_of_a_list(counts, letters, shares))
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= 0.25:
        return language_for(best)
    if len(words) > 500 and shares[best] < 0.2:
        return language_for(UNKNOWN)
    return language_for(_from_vocabulary(counts, letters, shares))


def _function_word_shares(counts: Counter[str]) -> dict[str, float]:
    total = max(1, counts.total())
    return {
        code: sum(counts[word] for word in language_for(code).function_words & counts.keys())
        / total
        for code in _tables()
    }


def _of_a_list(counts: Counter[str], letters: Counter[str], shares: dict[str, float]) -> str:
    """English only if the dictionary agrees, since it would explain "pain" and "chat" wrongly."""
    english = language_for("en").function_words
    known = sum(word in english or bool(senses_of(word)) for word in counts) / max(1, len(counts))
    best = max(shares, key=shares.__getitem__)
    if shares[best] < 0.25:
        best = _from_vocabulary(counts, letters, shares)
    if best == "en":
        return UNKNOWN if len(counts) >= 5 and known < 0.25 else best
    foreign = len(counts.keys() & known_nouns(best)) / max(1, len(counts))
    return "en" if known >= 0.8 and foreign < 0.6 else best


def _from_vocabulary(counts: Counter[str], letters: Counter[str], shares: dict[str, float]) -> str:
    foreign = {letter for letter in letters if letter.isalpha() and not letter.isascii()}
    if sum(letters[letter] for letter in language_for("ru").alphabet) * 2 > letters.total():
        return "ru"
    scores = {}
    for code in ("en", "de", "fr", "es"):
        known = len(counts.keys() & known_nouns(code)) / max(1, len(counts))
        fits = bool(foreign) and foreign <= set(_TELLTALE_LETTERS.get(code, ""))
        scores[code] = known + shares[code] + 0.1 * fits
    best = max(scores, key=scores.__getitem__)
    if scores[best] >= 0.1:
        return best
    return "en" if sum(letters[letter] for letter in foreign) * 100 < letters.total() else UNKNOWN
