"""One line of a word list."""

from dataclasses import dataclass, field

from server.games.hangman.words.lists.terms import has_letters


@dataclass(slots=True)
class Row:
    """Its cells, at least one of which has letters, and how it stood in the file."""

    line: int
    cells: list[str]
    numbered: bool = False  # It had a number or a bullet.
    opens: bool = False  # It follows a blank line, or is the first.
    only_words: bool = False  # Every cell is a word, whatever the columns hold in other rows.
    is_typed: bool = False  # It was cut at a colon or a dash, say, and not at a delimiter.
    is_loose: bool = False  # It was cut at something that sentences have too.
    has_clue: bool = False  # It was cut in two at a sign, as "lion: A big cat" is.
    first: str = field(init=False)  # The first cell with letters.
    is_lone: bool = field(init=False)  # No other cell has any.

    def __post_init__(self) -> None:
        filled = list(filter(has_letters, self.cells))
        self.first, self.is_lone = filled[0], len(filled) == 1

    @property
    def is_lower_word(self) -> bool:
        return self.first[0].islower() and " " not in self.first

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""
