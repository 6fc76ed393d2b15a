"""The ways in which other programs write a puzzle on one line. Only its givens are kept."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits

from server.games.sudoku.logic.geometry import BLANK
from server.games.sudoku.puzzles.rows import Found, as_grid, fits, of_length, whole_grids

_EXCHANGE_SIGNS = digits + ascii_uppercase + ascii_lowercase[:24]
_NOT_PLAIN = "it is not a plain 9×9 sudoku"


def grids_in_line(line: str) -> Iterator[Found]:
    """In any notation, or written out."""
    if len(line) < _SHORTEST:
        return
    done, last = 0, None
    for match in _ANY.finditer(line):
        name = match.lastgroup or ""
        if found := _READERS[name](match[name]):
            yield from _written_out(line[done : match.start()], last, found)
            yield found
            done, last = match.end(), found
    yield from _written_out(line[done:], last)


def _written_out(text: str, *beside: Found | None) -> list[Found]:
    # Some programs write a puzzle twice: as it began, and packed as it stands.
    return [found for found in map(of_length, whole_grids(text)) if found not in beside]


def _exchange_link(query: str) -> Found | None:
    match = re.search(r"[?&;]s=([\w.]*)", query, re.ASCII)
    return _exchange(match[1].replace(".", "0")) if match else None


def _exchange(text: str) -> Found:
    """A sign's units are a digit, and its tens the number of empty cells that follow."""
    if odd := text.strip(_EXCHANGE_SIGNS):
        return Found("", f"{odd[0]!r} is not part of a Sudoku Exchange link")
    pairs = (divmod(_EXCHANGE_SIGNS.index(sign), 10) for sign in text)
    return of_length(as_grid("".join(f"{digit}{BLANK * empty}" for empty, digit in pairs)))


def _exchange_id(word: str) -> Found | None:
    """With no link around it, it must be told from a title or a checksum."""
    found = _exchange(word)
    if word.lower() != word and fits(found.grid):
        return found
    kinds = [kind for kind, _ in groupby(word, lambda sign: (sign.isupper(), sign.isdigit()))]
    looks_random = len(set(kinds)) == 3 and len(kinds) > 0.4 * len(word)
    return found if looks_random else None


def _wiki(text: str) -> Found:
    """Two signs a cell, in base 36: 1 to 9 are givens, and the rest entries and candidates."""
    if text[0] not in "Ss":
        return Found("", _NOT_PLAIN)
    values = [int(text[at : at + 2], 36) for at in range(3, len(text) - 1, 2)]
    return of_length("".join(str(value) if 1 <= value <= 9 else BLANK for value in values))


def _wiki_link(text: str) -> Found | None:
    """The older packing is in base 32, with bit 0 for a given and one bit for each digit."""
    if re.match("[A-Za-z]9B", text):
        return _wiki(text)
    if not re.fullmatch("[0-9a-v]{162}", text):
        written_out = text.isdigit() or not text.strip("0123456789x")
        return None if written_out else Found("", "its link is cut short or damaged")
    values = [int(text[at : at + 2], 32) for at in range(0, 162, 2)]
    return Found(as_grid("".join(str((v >> 1).bit_length() if v & 1 else 0) for v in values)))


def _solo(text: str) -> Found | None:
    """After the size come digits, and letters for runs of empty cells: a is one, b two."""
    kind, separator, cells = re.split("([:#]|%3[Aa]|%23)", text, maxsplit=1)
    if separator in ("#", "%23"):
        return Found("", "it is Solo's random seed; copy the game ID instead")
    if not re.search("[a-wyz]", cells) or not re.search("[1-9]", cells):
        return None
    if not re.fullmatch("3x3[^jkx]*", kind):
        return Found("", _NOT_PLAIN)
    empty = {ord(letter): BLANK * count for count, letter in enumerate(ascii_lowercase, 1)}
    return of_length(as_grid(cells.replace("_", "").translate(empty)))


def _hodoku(run: str) -> Found | None:
    """A plus stands before each digit that the player placed, unless it only parts the rows."""
    parts = run.strip("+").split("+")
    if not re.search(r"\+[1-9]", run) or (len(parts) > 2 and set(map(len, parts)) in _EVEN_PARTS):
        return None
    return of_length(as_grid(re.sub(r"\+\d", BLANK, run).replace("+", "")))


def _open_sudoku(text: str) -> Found:
    """Each cell has its digit first, then notes, and last a 1 if the player may change it."""
    fields = [field for field in text.split("|") if field]
    width, rest = divmod(len(fields), 81)
    values, editable = fields[:: width or 1], fields[width - 1 :: width or 1]
    if rest or width < 3 or set(editable) - {"0", "1"} or set(values) - set(digits):
        return Found("", "its OpenSudoku data is cut short or damaged")
    cells = (BLANK if free == "1" else value for value, free in zip(values, editable, strict=True))
    return Found(as_grid("".join(cells)))


_SHORTEST = 12
_EVEN_PARTS = ({3}, {9}, {27})
# Each repeat is bounded and never given back, so that a search takes linear time.
_NOTATIONS: tuple[tuple[str, str, Callable[[str], Found | None]], ...] = (
    (r"sudokuexchange\.com/", r"""[^\s"'<>,)]{1,2000}+""", _exchange_link),
    (r"^\s{0,80}+", r"[0-9A-Za-x]{17,70}+(?=\s{0,80}+$)", _exchange_id),
    (r"[?&;]bd=", r"[0-9A-Za-z]{1,2000}+(?![._*-])", _wiki_link),
    (r"\b", r"[SXJK]9B[0-9A-Za-z]{20,2000}+", _wiki),
    (r"\b", r"\d\d?(?:x\d\d?|j)[a-z0-9]{0,8}+(?:[:#]|%3[Aa]|%23)[0-9a-z_]{6,2000}+", _solo),
    (
        r"(?:version: ?\d(?:&#10;|&#x0?[Aa];|\\n| )|^(?=\d\|[-0-9,|]{400}))",
        r"[-0-9,|]{1,9000}+",
        _open_sudoku,
    ),
    (r"(?<![0-9.+])", r"[0-9.+]{24,}+", _hodoku),
)
_READERS = {read.__name__: read for _, _, read in _NOTATIONS}
_ANY = re.compile(
    "|".join(f"{before}(?P<{read.__name__}>{text})" for before, text, read in _NOTATIONS), re.ASCII
)
