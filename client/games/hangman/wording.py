"""The word, its tips and the session's figures, as styled text."""

import regex
from textual.content import Content

from client.widgets.text import clock_text, level_name, plain
from protocol.hangman import DOTLESS_I_LANGUAGES, LIVES, HangmanView, Meaning

# Reversed, so that a masked letter is never mistaken for a real X, even without colour.
_MASKED = "reverse $muted"
_FOUND = "bold underline $accent"
_MODES = {"daily": "The day's word", "missed": "Missed words", "work": "Set work"}

HELP = """\
Find the word before the sixth miss. Type a letter and press Enter, or click it. A letter also \
reveals its accented forms. Type as many letters as the word has to guess all of it; a wrong word \
costs one life. Other slips, and repeats, cost nothing. On a phone, tap the box to type the \
whole word.

The tip is a sentence with the word masked by X, or a clue. With two lives left, you see words \
that still fit, and the answer is among them. At the end you see what the word means, and a win \
earns a picture for each meaning. Click one to enlarge it.

A session is ten words. Those that you lose are kept under Practise my missed words.

# Score

An easy word scores 40, plus 10 for each life left, less 5 for each extra tip. Starting with no \
tip adds 50, unless you ask for one. Medium doubles all of these, and hard trebles them.

A word that is lost or given up scores 0. Leaving between words costs nothing. A race has no \
extra tips and no list of words. In set work, a missed word comes round again.

Pictures are from Twemoji, by Twitter and other contributors, under CC BY 4.0.
"""


def capital(character: str, view: HangmanView) -> str:
    """The capital, unless it is longer, as SS is for ß, or is another letter's."""
    # A server of release 1.0.0 names no language.
    if view.get("language", "tr" if "ı" in view["alphabet"] else "") in DOTLESS_I_LANGUAGES:
        character = character.replace("i", "İ")
    elif character == "ı":
        return character
    upper = character.upper()
    return upper if len(upper) == len(character) else character


def letters_of(view: HangmanView) -> list[tuple[str, bool]]:
    """Each character as far as it is known, and whether the player found it."""
    pattern = regex.findall(r"\X", view["pattern"])
    word = regex.findall(r"\X", view["word"]) if view["word"] else pattern
    return [
        (capital(known, view), shown != "_") for known, shown in zip(word, pattern, strict=False)
    ]


def phrase(view: HangmanView, pieces: list[str]) -> Content:
    """The phrase with the word in each gap: XXXX, then LXXE, and at last LOVE."""
    word = Content("").join(
        plain("X", _MASKED) if letter == "_" else plain(letter, _FOUND)
        for letter, _ in letters_of(view)
    )
    return word.join(plain(piece.replace("--", "—")) for piece in pieces)


def phrases(view: HangmanView, all_pieces: list[list[str]]) -> Content:
    return Content("\n\n").join(phrase(view, pieces) for pieces in all_pieces if pieces)


def definition(view: HangmanView, meaning: Meaning) -> str:
    """It names its headword, if that is not the word itself."""
    is_own = meaning["headword"] == view["word"]
    return meaning["definition"] if is_own else f"{meaning['headword']}: {meaning['definition']}"


def definitions(view: HangmanView) -> str:
    lines = [definition(view, meaning) for meaning in view.get("meanings", [])]
    if len(lines) > 1:
        lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)]
    return "\n".join(lines)


def sentences(view: HangmanView) -> list[list[str]]:
    """The phrases of a word that is over, but for those that only repeat a definition."""
    defined = {meaning["definition"] for meaning in view.get("meanings", [])}
    word = view["word"] or ""
    return [pieces for pieces in view["phrases"] if word.join(pieces) not in defined]


def title(view: HangmanView) -> str:
    name = _MODES.get(view.get("mode", ""), level_name(view["level"]))
    return f"{name}, no tip" if view.get("no_tip") else name


def candidates(view: HangmanView) -> Content:
    if not view["candidates"]:
        return Content("")
    heading = plain("It is one of these:\n", "$muted")
    return heading + plain("  ".join(view["candidates"]), "$info")


def _row(label: str, value: str, style: str, width: int = 8) -> Content:
    return plain(f"{label:<{width}} ", "$muted") + plain(value, style)


def figures(view: HangmanView, *, narrow: bool) -> Content:
    """A row each, or two rows in all."""
    again = " AGAIN" if view.get("again") else ""
    heading = plain(f"WORD {view['number']} OF {view['out_of']}{again}", "$muted")
    misses = " ".join("".join(capital(key, view) for key in miss) for miss in view["misses"])
    lives = ("Lives", f"{view['lives']} of {LIVES}", "bold $bad" if view["lives"] <= 2 else "")
    scores = [
        ("Worth" if view["won"] is None else "Score", str(view["worth"]), ""),
        ("Total", str(view["total"]), "bold"),
    ]
    if narrow:
        lines = [[heading, _row(*lives, width=0)], [_row(*score, width=0) for score in scores]]
        return Content("\n").join(map(Content("   ").join, lines))
    rows = [
        ("Level", level_name(view["level"]), ""),
        lives,
        ("Missed", misses or "-", "$bad" if misses else ""),
        *scores,
    ]
    return Content("\n").join([heading, *(_row(*row) for row in rows)])


def clock(left_ms: int, *, narrow: bool) -> Content:
    return _row("Time", clock_text(left_ms + 999), "bold", 0 if narrow else 8)


def ending(view: HangmanView) -> str:
    if view.get("mode") == "daily":
        return "There is a new word tomorrow."
    if view.get("mode") == "work":
        return f"That is all the words, for {view['total']} points."
    found = sum(played["won"] for played in view["played"])
    tally = f"{found} of {len(view['played'])} found, " if view["played"] else ""
    return f"Session over: {tally}{view['total']} points in all."


def played_words(view: HangmanView, latest: int) -> Content:
    if not view["played"]:
        return Content("")
    rows = [
        plain(f"{played['score']:>3}  ", "$good" if played["won"] else "$bad")
        + plain(played["word"])
        for played in view["played"][-latest:]
    ]
    return Content("\n").join([plain("\nLATEST WORDS", "$muted"), *rows])
