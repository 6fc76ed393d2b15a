"""What hangman makes of a word file."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field

import msgpack

from server.files.previews import Item

MAX_PHRASES = 5

_PACKED = b"\x00parlour words 1\x00"


@dataclass(frozen=True)
class WordBook:
    """`words` maps each word that could be dealt to its phrases, unmasked and best first.

    `alphabet` is the keys that the words need. An office document has no `encoding`.
    """

    encoding: str | None
    language: str
    alphabet: str
    is_list: bool
    words: Mapping[str, tuple[str, ...]]


@dataclass
class Findings:
    """What a reader kept and left out. `lines` and `notes` are of a list's words."""

    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    left_out: list[Item] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)


def pack(book: WordBook) -> bytes:
    """The form in which a book is stored: it loads at once, and no later reader changes it."""
    numbers: dict[str, int] = {}
    words = {
        word: [numbers.setdefault(phrase, len(numbers)) for phrase in phrases]
        for word, phrases in book.words.items()
    }
    fields = [book.encoding, book.language, book.alphabet, book.is_list, list(numbers), words]
    return _PACKED + zlib.compress(msgpack.packb(fields), 1)


def is_packed(data: bytes) -> bool:
    return data.startswith(_PACKED)


def unpack(data: bytes) -> WordBook:
    fields = msgpack.unpackb(zlib.decompress(data.removeprefix(_PACKED)))
    encoding, language, alphabet, is_list, phrases, numbered = fields
    words = {word: tuple(phrases[n] for n in numbers) for word, numbers in numbered.items()}
    return WordBook(encoding, language, alphabet, is_list, words)
