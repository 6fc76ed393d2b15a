"""The word as far as it is known: in text, or in a large window, in letters made of blocks."""

from textual.content import Content

from client.games.hangman.wording import capital, letters_of
from client.widgets.big_letters import big_letters, can_draw
from client.widgets.text import plain
from protocol.hangman import HangmanView


def word_line(view: HangmanView, width: int, *, large: bool = False) -> Content:
    """Spaced as widely as fits. After a loss, the letters that were not found stand out."""
    found = "bold $good" if view["won"] else "bold" if view["word"] else "bold $accent"
    missed = "bold $bad" if view["word"] else "bold"
    letters = [(text, found if is_found else missed) for text, is_found in letters_of(view)]
    # By the whole alphabet, so that the word keeps its size as its letters are found.
    has_script = all(can_draw(capital(key, view)) for key in view["alphabet"])
    if large and has_script and (lines := big_letters(letters, width)):
        return Content("\n").join(lines)
    shown = [
        plain(text, f"underline {style}" if view["word"] and style == missed else style)
        for text, style in letters
    ]
    cells = sum(letter.cell_length for letter in shown)
    gap = 2 if cells * 4 <= width else 1 if cells + len(shown) - 1 <= width else 0
    return Content(" " * gap).join(shown)
