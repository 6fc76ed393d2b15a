"""The exports of flashcard programs: Anki's header lines and markup, and Quizlet's one line."""

import html
import re
from typing import NamedTuple

from server.games.hangman.words.letters import clean

_ANKI_SETTING = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches|(?:guid|notetype|deck|tags) column):"
    r"(.*)\n?"
)
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":"}
_LINE_BREAK = re.compile(r"</?(?:br|div|p|li)\b[^<>]*>", re.IGNORECASE)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|\[sound:[^\[\]]*\]")
_ENTITY = re.compile(r"&#?\w{1,10};")
_CLOZE = re.compile(r"\{\{c\d{1,3}::([^{}:]*)(?:::[^{}]*)?\}\}")
_BESIDE_A_TERM = re.compile(r"[\t,]| - ")


class AnkiHeader(NamedTuple):
    """`length` counts characters. The columns that are Anki's own count from 0."""

    length: int = 0
    delimiter: str = ""
    own_columns: frozenset[int] = frozenset()


def anki_header(text: str) -> AnkiHeader:
    settings, length = {}, 0
    while setting := _ANKI_SETTING.match(text, length):
        settings[setting[1]], length = setting[2].strip(" "), setting.end()
    if not settings:
        return AnkiHeader()
    separator = settings.get("separator", "tab")
    delimiter = _ANKI_SEPARATORS.get(separator.lower(), separator)
    columns = [value.strip() for name, value in settings.items() if name.endswith(" column")]
    own = frozenset(int(column) - 1 for column in columns if re.fullmatch("[0-9]{1,3}", column))
    return AnkiHeader(length, delimiter if delimiter in _ANKI_SEPARATORS.values() else "\t", own)


def without_markup(cell: str) -> str:
    if "<" in cell or "[" in cell:
        cell = _MARKUP.sub("", _LINE_BREAK.sub(" ", cell))
    return (
        _ENTITY.sub(lambda entity: clean(html.unescape(entity[0])), cell) if "&" in cell else cell
    )


def with_cloze_opened(cells: list[str]) -> list[str]:
    """A sentence with words marked for hiding becomes two cells: those words, and the sentence."""
    for column, cell in enumerate(cells):
        if "{{" in cell and (hidden := _CLOZE.findall(cell)):
            return [
                *cells[:column],
                ", ".join(hidden),
                _CLOZE.sub(r"\1", cell),
                *cells[column + 2 :],
            ]
    return cells


def quizlet_cards(text: str) -> list[str] | None:
    """The cards, if semicolons stand between them on one line."""
    line = text.strip()
    if "\n" in line or line.count(";") < 1:
        return None
    cards: list[list[str]] = []
    pieces = [piece.strip(" ") for piece in line.split(";") if piece.strip()]
    for piece in pieces:
        if _BESIDE_A_TERM.search(piece) or not cards:
            cards.append([piece])
        else:  # A definition has a semicolon of its own.
            cards[-1].append(piece)
    is_export = len(cards) > 1 and len(cards) * 2 > len(pieces)
    return ["; ".join(card) for card in cards] if is_export else None
