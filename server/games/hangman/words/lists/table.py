"""A list's entries: which text is taken for words, which for their clues, and which for neither."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from protocol.errors import Code, Refusal
from protocol.previews import Choice, Reading
from server.files.delimited import MOST_COLUMNS
from server.files.previews import AS_GUESSED, chosen
from server.games.hangman.words.lists.cards import anki_header
from server.games.hangman.words.lists.columns import Role, header_place, names_columns, roles_of
from server.games.hangman.words.lists.headings import headings_among, is_part
from server.games.hangman.words.lists.row import Row
from server.games.hangman.words.lists.splitting import rows_of
from server.games.hangman.words.lists.terms import (
    MOST_WORDS_IN_A_TERM,
    are_spaced_words,
    has_letters,
    is_sentence,
    is_term,
    pieces_of,
)

MOST_ENTRIES = 500_000
HEADING = "it looks like a heading"
SENTENCE = "it looks like a sentence"
NO_WORD = "it has nothing in the words' column"

_SAMPLE_LINES = 300
_SAMPLE_CHARACTERS = 100_000
_LONGEST_DEFINITION = 300
_ROLES = {Role.WORD.value: "Words", Role.TIP.value: "Tips", Role.SKIP.value: "Not used"}
_SPACES = {"terms": "Join the words of a term", "words": "Stand between words"}


class Entry(NamedTuple):
    """With a `doubt`, it is left out unless a manager lets it through."""

    line: int
    head: str
    clues: tuple[str, ...] = ()
    doubt: str | None = None
    is_loose: bool = False


class Table(NamedTuple):
    entries: list[Entry]
    choices: list[Choice]


def is_list(text: str) -> bool:
    """Whether most lines begin with a word or a term, and are no sentences."""
    lines = text[:_SAMPLE_CHARACTERS].split("\n")
    filled = (number for number, line in enumerate(lines) if line.strip())
    sample = "\n".join(lines[: next(islice(filled, _SAMPLE_LINES, None), len(lines))])
    found = read_table(sample).entries
    entries = [entry for entry in found if entry.doubt != HEADING]
    if not entries:
        return all(is_term(entry.head) for entry in found)
    terms = [entry for entry in entries if not entry.doubt and is_term(entry.head, 4)]
    clued = [entry for entry in terms if entry.clues]
    # The speakers of a play stand where a list's words would, but they come round again.
    if len(clued) > 20 and len({entry.head for entry in clued}) * 6 < len(clued):
        return False
    # "Later, the lion slept." is an entry only among many that are built the same way.
    opening = [entry for entry in clued if entry.is_loose and _opens_a_sentence(entry)]
    if len(entries) < 6 and len(opening) * 2 > len(entries):
        return False
    sure = [entry for entry in terms if not entry.is_loose or " " not in entry.head]
    lower_case = [entry for entry in terms if not _opens_a_sentence(entry)]
    return len(sure) >= 0.6 * len(entries) or len(lower_case) >= max(3, 0.9 * len(entries))


def read_table(text: str, reading: Reading = AS_GUESSED) -> Table:
    filled_lines = sum(map(bool, text.split("\n", 3 * MOST_ENTRIES)))
    if filled_lines > MOST_ENTRIES or sum(map(text.count, "\n,;\t")) > 3 * MOST_ENTRIES:
        raise _too_long()
    anki = anki_header(text)
    blank_lines = "\n" * text.count("\n", 0, anki.length)
    rows = rows_of(blank_lines + text[anki.length :], anki.delimiter)
    header, headings = None, set()
    if not anki.length:
        if (place := header_place(rows)) is not None:
            header = rows[place]
            headings = {n for n, row in enumerate(rows) if n <= place or names_columns(row)}
        rest = [n for n in range(len(rows)) if n not in headings]
        headings.update(rest[n] for n in headings_among([rows[n] for n in rest]))
    body = _with_clues_beneath([row for n, row in enumerate(rows) if n not in headings])

    guessed = roles_of(header, body, anki.own_columns)
    roles = [Role(chosen(reading, _name(n), _ROLES) or role) for n, role in enumerate(guessed)]
    choices = list(_column_choices(header, body, roles))
    phrases = [row.first for row in body if row.is_lone and " " in row.first][:_SAMPLE_LINES]
    is_spaced = sum(map(are_spaced_words, phrases)) * 2 > min(len(body), _SAMPLE_LINES)
    spaces = chosen(reading, "spaces", _SPACES) or ("words" if is_spaced else "terms")
    if phrases:
        choices.append(Choice(name="spaces", label="Spaces", value=spaces, options=_SPACES))

    entries = [Entry(rows[n].line, rows[n].text, doubt=HEADING) for n in sorted(headings)]
    for row in body:
        entries += islice(_entries(row, roles, spaces == "words"), MOST_ENTRIES + 1)
        if len(entries) > MOST_ENTRIES:
            raise _too_long()
    return Table(sorted(entries, key=lambda entry: entry.line), choices)


def _entries(row: Row, roles: Sequence[Role], split_at_spaces: bool) -> Iterator[Entry]:
    if (
        len(row.cells) == 1
        and roles[0] is Role.WORD
        and row.first.isascii()
        and row.first.isalpha()
    ):
        yield Entry(row.line, row.first)  # The usual case, and quick.
        return
    # Each cell of words, with the tips after it. Tips that come before any go to the first.
    groups: list[tuple[str, list[str]]] = []
    clues: list[str] = []
    for column, cell in enumerate(row.cells):
        role = Role.WORD if row.only_words else roles[column]
        if role is Role.WORD:
            clues = [] if groups else clues
            groups.append((cell, clues))
        elif role is Role.TIP and has_letters(cell):
            clues.append(cell)
    groups = [(cell, clues) for cell, clues in groups if has_letters(cell)]
    if not groups:
        yield Entry(row.line, row.text, doubt=NO_WORD)
    for cell, clues in groups:
        if is_sentence(cell) and not clues and not row.only_words and "," not in cell:
            yield Entry(row.line, cell, doubt=SENTENCE)
            continue
        pieces = pieces_of(cell)
        if split_at_spaces:
            pieces = [word for piece in pieces for word in piece.split() if has_letters(word)]
        if not all(is_term(piece.rstrip(".!?… "), MOST_WORDS_IN_A_TERM) for piece in pieces) or (
            cell.endswith("。") and not clues
        ):
            yield Entry(row.line, cell, doubt=SENTENCE)
            continue
        for piece in pieces:
            doubt = HEADING if is_part(piece) else None
            yield Entry(row.line, piece, tuple(clues), doubt, row.is_loose and len(groups) == 1)


def _with_clues_beneath(rows: list[Row]) -> list[Row]:
    """Where every word has its sentence or its definition on the next line, join the two."""
    pairs = list(islice(pairwise(rows), 0, None, 2))
    if len(rows) < 4 or len(rows) % 2 or not all(_is_clue_for(*pair) for pair in pairs):
        return rows
    return [Row(word.line, [word.first, clue.text], word.numbered) for word, clue in pairs]


def _is_clue_for(word: Row, clue: Row) -> bool:
    is_long = clue.text.count(" ") > 2 and len(clue.text) <= _LONGEST_DEFINITION
    is_beneath = not clue.opens and not clue.only_words and not word.only_words
    return word.is_lone and is_term(word.first, 2) and is_long and is_beneath


def _opens_a_sentence(entry: Entry) -> bool:
    is_finished = bool(entry.clues) and is_sentence(entry.clues[-1])
    return is_finished and not entry.head[0].islower() and entry.clues[0][0].islower()


def _column_choices(header: Row | None, rows: list[Row], roles: list[Role]) -> Iterator[Choice]:
    in_columns = [row for row in rows[:_SAMPLE_LINES] if not row.only_words]
    for column, role in enumerate(roles[:MOST_COLUMNS] if len(roles) > 1 else ()):
        cells = (row.cell(column) for row in [*([header] if header else []), *in_columns])
        if example := next(filter(has_letters, cells), None):
            label = f"Column {column + 1} ({example[:20]})"
            yield Choice(name=_name(column), label=label, value=role.value, options=_ROLES)


def _name(column: int) -> str:
    return f"column {column + 1}"


def _too_long() -> Refusal:
    return Refusal(Code.BAD_FILE, f"The list has over {MOST_ENTRIES:,} words. Split it.")
