"""The language of a word file, and what the reader knows about it."""

import tomllib
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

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


@cache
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


@cache
def known_nouns(code: str) -> Collection[str]:
    """Some of the language's words for things that can be seen."""
    if code != "en":
        return pictured_words(code)
    return frozenset(files(__package__).joinpath("data/nouns.txt").read_text("utf-8").split())


def detect_language(words: Collection[str], *, is_list: bool = False) -> Language:
    """From the function words of running text; failing that, from the vocabulary and letters."""
    counts = Counter(words)
    letters = Counter("".join(words))
    if sum(letters[letter] for letter in "іїєґўјљњ") * 200 > letters.total():
        return language_for(UNKNOWN)  # Russian's neighbours share many of its function words.
    shares = {
        code: sum(counts[word] for word in language_for(code).function_words) / max(1, len(words))
        for code in _tables()
    }
    best = max(shares, key=shares.__getitem__)
    if shares[best] >= 0.25:
        return language_for(best)
    if not is_list and len(words) > 500 and shares[best] < 0.2:
        return language_for(UNKNOWN)
    return language_for(_from_vocabulary(counts, letters, shares))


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
