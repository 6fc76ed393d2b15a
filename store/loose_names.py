"""What a name has in common with the ways it is mistyped from a slip."""

import re
import unicodedata

# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'’ʼ`]")
_BETWEEN_WORDS = re.compile(r"[\s,.\-‐–]+")


def loose_key(name: str) -> str:
    """Equal for names that differ only in accents, punctuation and the order of their words."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    words = _BETWEEN_WORDS.split(_ACCENTS_AND_APOSTROPHES.sub("", letters))
    return " ".join(sorted(word for word in words if word))
