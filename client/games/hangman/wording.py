"""The word, its tips and the session's figures, as styled text."""

import regex
from textual.content import Content

from client.widgets.text import clock_text, level_name, plain
from protocol.hangman import LIVES, HangmanView

# Reversed, so that a masked letter is never mistaken for a real X, even without colour.
_MASKED = "reverse $muted"
_FOUND = "bold underline $accent"

HELP = """\
Find the word before the sixth miss. Type a letter and press Enter, or click it. A letter also \
reveals its accented forms. Type as many letters as the word has to guess all of it; a wrong word \
costs one life. Other slips, and repeats, cost nothing.

The tip is a sentence from the word file, with the word masked by X. With two lives left, you see \
words that still fit, and the answer is among them. A win earns a picture of the word, if there \
is one. A session is ten words.

# Score

  Easy    40, plus 10 for each life left, less  5 for each extra tip
  Medium  80, plus 20 for each life left, less 10 for each extra tip
  Hard   120, plus 30 for each life left, less 15 for each extra tip

A word that is lost or given up scores 0. Leaving between words costs nothing. A race has no \
extra tips and no list of words.

Pictures are from Twemoji, by Twitter and other contributors, under CC BY 4.0.
"""


def capital(character: str) -> str:
    """The capital, unless it is longer, as SS is for ß."""
    upper = character.upper()
    return upper if len(upper) == len(character) else character


def _letters(view: HangmanView) -> list[tuple[str, bool]]:
    """Each character as far as it is known, and whether the player found it."""
    pattern = regex.findall(r"\X", view["pattern"])
    word = regex.findall(r"\X", view["word"]) if view["word"] else pattern
    return [(capital(known), shown != "_") for known, shown in zip(word, pattern, strict=False)]


def word_line(view: HangmanView, width: int) -> Content:
    """Spaced as widely as fits. After a loss, the letters that were not found stand out."""
    found, missed = "bold $good" if view["won"] else "bold $accent", "bold underline $bad"
    letters = [
        plain(letter, found if was_found else missed if view["word"] else "bold")
        for letter, was_found in _letters(view)
    ]
    cells = sum(letter.cell_length for letter in letters)
    gap = 2 if cells * 4 <= width else 1 if cells + len(letters) - 1 <= width else 0
    return Content(" " * gap).join(letters)


def phrase(view: HangmanView, pieces: list[str]) -> Content:
    """The phrase with the word in each gap: XXXX, then LXXE, and at last LOVE."""
    word = Content("").join(
        plain("X", _MASKED) if letter == "_" else plain(letter, _FOUND)
        for letter, _ in _letters(view)
    )
    return word.join(plain(piece.replace("--", "—")) for piece in pieces)


def phrases(view: HangmanView, all_pieces: list[list[str]]) -> Content:
    return Content("\n\n").join(phrase(view, pieces) for pieces in all_pieces if pieces)


def candidates(view: HangmanView) -> Content:
    if not view["candidates"]:
        return Content("")
    heading = plain("It is one of these:\n", "$muted")
    return heading + plain("  ".join(view["candidates"]), "$info")


def _row(label: str, value: str, style: str = "") -> Content:
    return plain(f"{label:<9}", "$muted") + plain(value, style)


def figures(view: HangmanView, elapsed_ms: int) -> Content:
    rows = [
        plain(f"WORD {view['number']} OF {view['out_of']}", "$muted"),
        _row("Level", level_name(view["level"])),
        _row("Lives", f"{view['lives']} of {LIVES}", "bold $bad" if view["lives"] <= 2 else ""),
        _row(
            "Missed",
            " ".join(map(capital, view["misses"])) or "-",
            "$bad" if view["misses"] else "",
        ),
        _row("Worth" if view["won"] is None else "Score", str(view["worth"])),
        _row("Total", str(view["total"]), "bold"),
    ]
    if view["deadline_ms"] is not None:
        rows.append(_row("Time", clock_text(view["deadline_ms"] - elapsed_ms + 999), "bold"))
    return Content("\n").join(rows)


def played_words(view: HangmanView, latest: int) -> Content:
    if not view["played"]:
        return Content("")
    rows = [
        plain(f"{played['score']:>3}  ", "$good" if played["won"] else "$bad")
        + plain(played["word"])
        for played in view["played"][-latest:]
    ]
    return Content("\n").join([plain("\nLATEST WORDS", "$muted"), *rows])
