"""A podium, and words in large letters."""

import unicodedata
from collections.abc import Sequence

from humanize import ordinal
from textual.content import Content

from client.events.rows import Placed
from client.widgets.text import blocks, plain

LETTER_ROWS = 3
PLACE_COLOURS = {1: "$accent", 2: "$info", 3: "$good"}

_NAMES_ON_A_STEP = 3
# Five rows of dots each.
_FONT = {
    "A": ".#. #.# ### #.# #.#", "B": "##. #.# ##. #.# ##.", "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.", "E": "### #.. ##. #.. ###", "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.", "H": "#.# #.# ### #.# #.#", "I": "# # # # #",
    "J": "..# ..# ..# #.# .#.", "K": "#.# #.# ##. #.# #.#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.", "P": "##. #.# ##. #.. #..", "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#", "S": ".## #.. .#. ..# ##.", "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###", "V": "#.# #.# #.# #.# .#.", "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#", "Y": "#.# #.# .#. .#. .#.", "Z": "### ..# .#. #.. ###",
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###", "4": "#.# #.# ### ..# ..#", "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###", "7": "### ..# ..# ..# ..#", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###", " ": ". . . . .", ".": ". . . . #", ":": ". # . # .",
    "-": ".. .. ## .. ..", "'": "# # . . .", "/": "..# ..# .#. #.. #..", "_": "... ... ... ... ###",
    "–": ".. .. ## .. ..", "(": ".# #. #. #. .#", ")": "#. .# .# .# #.",
}  # fmt: skip
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def large(text: str, colour: str, width: int) -> list[Content] | None:
    """`LETTER_ROWS` lines, with no accents; or None if it is too wide, or in another script."""
    marked = unicodedata.normalize("NFD", text.upper())
    letters = [each for each in marked if not unicodedata.combining(each)]
    if not set(letters) <= _FONT.keys():
        return None
    dots = [".".join(row) for row in zip(*(_FONT[each].split() for each in letters), strict=True)]
    if not dots or len(dots[0]) > width:
        return None
    dots.insert(0, "." * len(dots[0]))
    return [
        blocks("".join(_HALVES[a + b] for a, b in zip(upper, lower, strict=True)), colour)
        for upper, lower in zip(dots[::2], dots[1::2], strict=True)
    ]


def centred(line: Content, width: int) -> Content:
    cut = line.truncate(width, ellipsis=True)
    return (" " * ((width - cut.cell_length) // 2) + cut).truncate(width, pad=True)


def podium(winners: Sequence[Placed], width: int, step_rows: int = 1) -> Content:
    """The first three places. Each step is `step_rows` higher than the next."""
    span = min(width // 3, 40)
    steps = [
        _step([each for each in winners if each.place == place], span, (4 - place) * step_rows)
        for place in (2, 1, 3)
    ]
    tallest = max(map(len, steps))
    raised = [[Content(" " * span)] * (tallest - len(step)) + step for step in steps]
    return Content("\n").join(Content("").join(parts) for parts in zip(*raised, strict=True))


def _step(holders: Sequence[Placed], span: int, height: int) -> list[Content]:
    def line(text: str, style: str) -> Content:
        return " " + plain(centred(plain(text), span - 2), style) + " "

    if not holders:
        return []
    names, colour = [each.name for each in holders], PLACE_COLOURS[holders[0].place]
    if len(names) > _NAMES_ON_A_STEP:
        names[_NAMES_ON_A_STEP - 1 :] = [f"and {len(names) - _NAMES_ON_A_STEP + 1} more"]
    notes = {each.note for each in holders}
    face = [""] * height
    face[(height - 1) // 2] = ordinal(holders[0].place)
    return [
        *(line(name, f"bold {colour}") for name in names),
        line(notes.pop() if len(notes) == 1 else "", "$muted"),
        *(line(text, f"$on-accent on {colour}") for text in face),
    ]
