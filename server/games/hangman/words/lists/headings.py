"""Titles, and the headings of a list's parts."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

from server.games.hangman.words.languages import language_for
from server.games.hangman.words.letters import lower
from server.games.hangman.words.lists.row import Row

_LONGEST_HEADING = 80
_TITLE_ROWS = 3


def known(kind: str) -> frozenset[str]:
    """A list of `headings.toml`."""
    return _lists()[kind]


def tokens_of(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", lower(text[:_LONGEST_HEADING]))


def is_part(text: str) -> bool:
    """Such as "Week 3", "List B spellings" or "Monday 3 May"."""
    if text.isalpha():
        return False
    tokens = tokens_of(text)
    has_number = any(map(str.isdigit, tokens))
    if has_number and not known("dates").isdisjoint(tokens):
        return True
    return any(
        first in known("parts")
        and (second.isdigit() or second in known("numbers") or _is_letter(second, tokens, text))
        for first, second in pairwise(tokens)
    )


def is_date(text: str) -> bool:
    tokens = tokens_of(text)
    return len(tokens) == 1 and tokens[0] in known("dates")


def headings_among(rows: Sequence[Row]) -> set[int]:
    """The places of the rows that are titles or headings, by their words and where they stand."""
    colons = sum(row.first.endswith(":") for row in rows)
    found = {
        place
        for place, row in enumerate(rows)
        if not row.only_words and _is_named(row, place, colons * 2 <= len(rows) or len(rows) < 3)
    }
    for rule in (_above_numbers, _dates, _above_blocks, _at_the_top, _remarks):
        rest = [place for place in range(len(rows)) if place not in found]
        found.update(rest[place] for place in rule([rows[place] for place in rest]))
    return found


def _is_letter(token: str, tokens: list[str], text: str) -> bool:
    """The B of "List B", which the a of "set a trap" is not."""
    return len(token) == 1 and text[0].isupper() and (token != "a" or len(tokens) == 2)


def _is_named(row: Row, place: int, colon_is_telling: bool) -> bool:
    text = row.first
    if text.startswith(("# ", "## ", "### ", "//", "```")):
        return True
    if row.numbered or (text.isalpha() and not row.opens and place >= _TITLE_ROWS):
        return False
    tokens, is_capital = tokens_of(text), text[0].isupper()
    if not tokens:
        return False
    is_form = tokens[0] in known("fields") and is_capital and place < _TITLE_ROWS
    if not row.is_lone:
        return row.is_typed and (is_part(text) or is_form or (is_capital and _is_title(tokens)))
    if (colon_is_telling and text.endswith(":")) or is_part(text) or (is_form and "_" in text):
        return True
    if len(tokens) == 1:
        return tokens[0] in known("titles") and (place == 0 or (row.opens and is_capital))
    return _is_title(tokens) or (is_capital and not known("titles").isdisjoint(tokens))


def _is_title(tokens: list[str]) -> bool:
    others = known("parts") | known("fields") | language_for("en").function_words | {"s"}
    named = [token for token in tokens if token not in others]
    return bool(named) and all(token in known("titles") for token in named)


def _above_numbers(rows: Sequence[Row]) -> list[int]:
    """In a numbered list, what has no number and comes before one."""
    numbered = [place for place, row in enumerate(rows) if row.numbered]
    if len(numbered) * 2 < len(rows) or len(numbered) < 2:
        return []
    before = {*range(numbered[0]), *(place - 1 for place in numbered[1:])}.difference(numbered)
    return [place for place in before if rows[place].is_lone and not rows[place].is_lower_word]


def _dates(rows: Sequence[Row]) -> list[int]:
    """Days head a list's parts if it begins with one, and each has other words under it."""
    if not any(is_date(row.first) for row in rows[:_TITLE_ROWS]):
        return []
    dates = [
        place
        for place, row in enumerate(rows)
        if row.is_lone and not row.numbered and not row.only_words and is_date(row.first)
    ]
    if not dates or any(row.is_lower_word for row in rows[: dates[0]]):
        return []
    has_words = all(later - place > 1 for place, later in pairwise([*dates, len(rows)]))
    return dates if has_words and (len(dates) > 1 or not rows[dates[0] + 1].is_lone) else []


def _above_blocks(rows: Sequence[Row]) -> list[int]:
    """Capitalised lines that each begin a block of lower-case words, or of words with clues."""
    starts = [place for place, row in enumerate(rows) if row.opens]
    found = [
        start
        for start, end in pairwise([*starts, len(rows)])
        if _could_be_title(rows[start])
        and end - start > 1
        and all(row.first[0].islower() or not row.is_lone for row in rows[start + 1 : end])
    ]
    return found if len(found) > 1 and len(found) * 2 >= len(starts) else []


def _at_the_top(rows: Sequence[Row]) -> list[int]:
    """Capitalised first lines that are unlike the rest."""
    found = []
    for place, row in enumerate(rows[: min(_TITLE_ROWS, len(rows) - 1)]):
        if not _could_be_title(row):
            break
        rest = rows[place + 1 : place + 100]
        is_set_apart = rest[0].opens and sum(other.opens for other in rest) * 2 <= len(rest)
        are_lower = sum(other.first[0].islower() for other in rest) > 0.6 * len(rest)
        have_more = sum(not other.is_lone or other.only_words for other in rest) > 0.8 * len(rest)
        words = len(row.first.split())
        is_unlike = (are_lower and words > 1) or (is_set_apart and (are_lower or words > 1))
        if not (is_unlike or (have_more and (are_lower or is_set_apart or words > 1))):
            break
        found.append(place)
    return found


def _remarks(rows: Sequence[Row]) -> list[int]:
    """Such as "Test on Friday", among words that are in lower case or have clues."""
    found = [n for n, row in enumerate(rows) if row.first.count(" ") > 1 and _could_be_title(row)]
    others = (row.first[0].islower() or not row.is_lone for row in rows)
    return found if found and sum(others) >= 0.6 * len(rows) else []


def _could_be_title(row: Row) -> bool:
    return row.is_lone and not row.numbered and not row.only_words and row.first[0].isupper()


@cache
def _lists() -> Mapping[str, frozenset[str]]:
    source = files(__package__).joinpath("headings.toml").read_text(encoding="utf-8")
    return {kind: frozenset(words.split()) for kind, words in tomllib.loads(source).items()}
