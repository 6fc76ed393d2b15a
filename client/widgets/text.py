"""Text for screens. A plain `str` given to Textual is read as markup, so users' text never is."""

from rich.cells import cell_len, set_cell_size
from textual.content import Content

from protocol.text import printable

Words = str | Content

STATUS_NAME_CELLS = 16
"""Leaves room in the status row for what is said of that player."""


def plain(words: Words, style: str = "") -> Content:
    """Shown exactly as it is, less any control characters. `style` is like `bold $accent`."""
    if isinstance(words, Content):
        return words.stylize_before(style) if style else words
    safe = "\n".join(printable(line) for line in words.split("\n"))
    return Content.styled(safe, style) if style else Content(safe)


def shortened(text: str, cells: int) -> str:
    """At most that wide, ending in "…" if any is left off. For names, which may be long."""
    if cell_len(text) <= cells:
        return text
    return set_cell_size(text, cells - 1).rstrip() + "…" if cells > 0 else ""


def blocks(drawing: str, colour: str) -> Content:
    """A drawing in block characters, without the seams that many fonts leave above them."""
    inverses = {"█": " ", "▀": "▄"}
    return Content.assemble(
        *(
            (inverses[block], f"$page on {colour}") if block in inverses else (block, colour)
            for block in drawing
        )
    )


def level_name(level: str) -> str:
    """`very-easy` as "Very easy"."""
    return level.replace("-", " ").capitalize()


def clock_text(milliseconds: int) -> str:
    """As 3:07, or 1:03:07."""
    minutes, seconds = divmod(max(milliseconds, 0) // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
