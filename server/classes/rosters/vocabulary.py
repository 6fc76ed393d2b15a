"""The words of `headings.toml`, ready to be looked up."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import Any

from server.games.registry import LISTED_GAME, LISTED_LEVELS

LONGEST_HEADING = 60

_REMARK = re.compile(r"\[[^\[\]]*\]|\([^()]*\)")


def bare(text: str) -> str:
    """Without case, accents, spaces or punctuation. Empty if it is too long for a heading."""
    if len(text) > LONGEST_HEADING:
        return ""
    folded = unicodedata.normalize("NFKD", text).casefold()
    return re.sub(r"[^\w#]|_", "", folded).replace("#", "no")


def words_of(text: str) -> list[str]:
    """Its runs of letters, each `bare`."""
    composed = unicodedata.normalize("NFC", text[: 4 * LONGEST_HEADING])
    return [bare(word) for word in re.findall(r"[^\W\d_]+", composed)]


def ranks_of(heading: str) -> dict[str, int]:
    """What a heading may mean, each with its rank: the lower, the surer."""
    if not heading or len(heading) > LONGEST_HEADING:
        return {}
    for form in (bare(heading), bare(_REMARK.sub("", heading))):
        if form in _headings():
            return _headings()[form]
    score = _score_heading().fullmatch(bare(heading))
    return {score[1]: 0} if score else {}


@cache
def listed(section: str, name: str) -> frozenset[str]:
    return frozenset(map(bare, _source()[section][name]))


@cache
def _source() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("headings.toml").read_text(encoding="utf-8"))


@cache
def _headings() -> dict[str, dict[str, int]]:
    source = _source()
    blanks = {
        "{whose}": ["", *source["whose"]],
        "{whose!}": source["whose"],
        "{number}": source["headings"]["number"],
    }
    known: dict[str, dict[str, int]] = defaultdict(dict)
    for meaning, ranks in source["columns"].items():
        for rank, headings in enumerate(ranks):
            for blank, words in blanks.items():
                headings = list({h.replace(blank, word) for h in headings for word in words})
            for heading in filter(None, map(bare, headings)):
                known[heading].setdefault(meaning, rank)
    return dict(known)


@cache
def _score_heading() -> re.Pattern[str]:
    around = "|".join([LISTED_GAME, "opening", "level", *sorted(listed("headings", "score"))])
    return re.compile(f"(?:{around})*({'|'.join(LISTED_LEVELS)})(?:{around})*")
