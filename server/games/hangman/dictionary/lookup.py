"""What an English word means. The entries are read on first use, so call this in a worker.

Each line of `entries/` is one sense: `headword | one or two emoji, or - | definition`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import zip_longest
from typing import NamedTuple

from server.games.hangman.dictionary.forms import (
    Part,
    british_spellings,
    is_never_inflected,
    listed_bases,
    regular_bases,
)
from server.games.hangman.pictures.twemoji import picture_id_of

LANGUAGE = "en"

_NO_PICTURE = "-"
_VERB = re.compile(r"(^|[,;] (or |also |and )?| or )to ")
_NOT_AN_ADJECTIVE = re.compile(r"(an?|the|to|someone|something|one) ")
_USES_OF_AN_EVERYDAY_WORD = 5


class Sense(NamedTuple):
    """`pictures` holds the ids of up to two Twemoji, which stand side by side."""

    headword: str
    pictures: tuple[str, ...]
    definition: str


def senses_of(word: str) -> list[Sense]:
    """Of a lower-case word, and of each headword that it is a form of: "rose" has "rise" too."""
    word = word.replace("’", "'").removesuffix("'s")
    for spelling in (word, word.replace("-", "")):
        if senses := _senses(spelling):
            return senses
    return next(filter(None, map(_senses, british_spellings(word))), [])


def is_everyday(headword: str) -> bool:
    """Whether the definitions, which are written for children, often use it."""
    return _uses()[headword] >= _USES_OF_AN_EVERYDAY_WORD


@cache
def entries() -> Mapping[str, list[Sense]]:
    """The senses of each headword, commonest first."""
    found: dict[str, list[Sense]] = {}
    picture_id = cache(picture_id_of)
    for file in files(__package__).joinpath("entries").iterdir():
        if not file.name.endswith(".txt"):
            continue
        for line in file.read_text(encoding="utf-8").splitlines():
            headword, symbols, definition = line.split(" | ")
            pictures = () if symbols == _NO_PICTURE else tuple(map(picture_id, symbols.split()))
            found.setdefault(headword, []).append(Sense(headword, pictures, definition))
    return found


def _senses(word: str) -> list[Sense]:
    own = entries().get(word, [])
    groups = [own, *_inflected(word, is_headword=bool(own))]
    # In turn, so that each headword's commonest sense is among the first that a card shows.
    return list(dict.fromkeys(sense for row in zip_longest(*groups) for sense in row if sense))


def _inflected(word: str, is_headword: bool) -> Iterator[list[Sense]]:
    """The senses of each headword that the word is a form of, those that suit its ending first."""
    listed = listed_bases(word)
    for base, part in listed:
        senses = entries().get(base, [])
        yield [sense for sense in senses if _suits(sense, part)] or senses
    if listed or is_never_inflected(word):
        return
    part, bases = regular_bases(word)
    known = [entries()[base] for base in bases if base in entries()]
    for senses in known:
        if suiting := [sense for sense in senses if _suits(sense, part)]:
            yield suiting if is_headword else suiting + senses
            return
    # "Hooded" is explained by "hood", but "corner" is not by "corn".
    if known and part is Part.VERB and not is_headword:
        yield known[0]


def _suits(sense: Sense, part: Part) -> bool:
    """The entries name no parts of speech, but a definition's wording shows them."""
    if part is Part.VERB:
        return bool(_VERB.search(sense.definition))
    if part is Part.NOUN:
        return not sense.definition.startswith("to ")
    return part is Part.ANY or not _NOT_AN_ADJECTIVE.match(sense.definition)


@cache
def _uses() -> Counter[str]:
    definitions = (sense.definition for senses in entries().values() for sense in senses)
    uses: Counter[str] = Counter()
    for word, count in Counter(re.findall("[a-z]+", " ".join(definitions))).items():
        for headword in {sense.headword for sense in _senses(word)}:
            uses[headword] += count
    return uses
