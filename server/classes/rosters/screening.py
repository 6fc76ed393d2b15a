"""Telling the pupils in a table from its staff, guardians, totals and footers."""

import re
from collections.abc import Iterator

from server.classes.rosters.columns import NAME_PARTS, is_wordy
from server.classes.rosters.layouts import Cells, Table, quoted
from server.classes.rosters.vocabulary import bare, listed, words_of
from server.files.delimited import Line
from server.games.registry import LISTED_LEVELS

NOT_A_PERSON = "It is a title, a total or a remark."

_SAMPLE = 200
_FIGURE_AS_A_WORD = re.compile(r"(?<!\S)\(?\d")


def screened(table: Table) -> Iterator[tuple[Line, Cells, str | None]]:
    """Each line with its cells and, unless it is a pupil's, the reason why it is not."""
    sample = table.lines[:_SAMPLE]
    names = [_name_in(table.cells_of(line)) for line in sample]
    # What is odd in most lists is usual in some, such as a club's of "Mr" and "Mrs".
    titles_are_odd = sum(map(_has_title, names)) * 2 < len(names)
    figures_are_odd = sum(map(_has_figure, names)) * 2 <= len(names)
    is_wide = sum(len(_filled(line)) > 1 for line in sample) * 2 > len(sample)
    heading = [bare(cell) for cell in table.headings if cell]
    section = _section_under(table.passed_over[-1]) if table.passed_over else None
    totals = _totals_at_the_foot(table)
    previous = table.header
    for line in table.lines:
        cells, filled = table.cells_of(line), _filled(line)
        name = _name_in(cells)
        is_lone = len(filled) == 1
        reason = None
        if len(filled) == len(heading) and list(map(bare, filled)) == heading:
            reason = "It repeats the headings."
        elif is_lone and bare(filled[0]) in listed("rows", "others") | listed("rows", "pupils"):
            section, reason = _section_under(line), NOT_A_PERSON
        elif previous and _begins_other_table(table, previous, line):
            section = reason = "It is in another table, which has no names."
        elif section:
            reason = section
        elif role := _other_role(cells.get("role", "")):
            reason = f"It is marked {quoted(role)}."
        elif line.number in totals:
            reason = NOT_A_PERSON
        elif bare(name) in listed("rows", "stand_ins"):
            reason = "It is a test account."
        elif is_lone and (filled[0].startswith("# ") or (is_wide and not name)):
            reason = NOT_A_PERSON
        elif not _is_numbered(cells):
            if _is_label(name or filled[0]) or (_is_label(filled[0]) and not is_wordy(name)):
                reason = NOT_A_PERSON
            elif not name and not any(cells.get(level) for level in LISTED_LEVELS):
                reason = "It has no name."
            elif is_lone and figures_are_odd and _has_figure(name):
                # Under a lone "Name", anything may be one.
                reason = NOT_A_PERSON if is_wide or table.header is None else None
            elif titles_are_odd and _has_title(name):
                reason = "It looks like a member of staff."
        previous = line
        yield line, cells, reason


def _filled(line: Line) -> list[str]:
    return [cell for cell in line.cells if cell]


def _name_in(cells: Cells) -> str:
    return " ".join(filter(None, map(cells.get, NAME_PARTS)))


def _totals_at_the_foot(table: Table) -> set[int]:
    """Their lines. A sum or a count in the column of numbers would make them look like pupils."""
    totals = set()
    for line in reversed(table.lines):
        cells = table.cells_of(line)
        name = _name_in(cells)
        if is_wordy(name) and bare(name) in listed("rows", "labels"):
            totals.add(line.number)
        elif _is_numbered(cells):
            break
    return totals


def _section_under(title: Line) -> str | None:
    filled = _filled(title)
    is_others = len(filled) == 1 and bare(filled[0]) in listed("rows", "others")
    return f"It is under {quoted(filled[0])}." if is_others else None


def _begins_other_table(table: Table, previous: Line, line: Line) -> bool:
    """After a blank line come other headings, of another width."""
    return (
        table.header is not None
        and table.sheet.delimiter not in ("", " ")
        and line.number > previous.number + 1
        and 1 < len(line.cells) != len(table.headings)
        and len(line.cells) != len(previous.cells)
        and all(map(is_wordy, line.cells))
    )


def _other_role(cell: str) -> str | None:
    """A teacher who is also a student of the course counts as one."""
    for column in cell[:1000].split("|"):
        roles = [role.strip() for role in re.split("[,;/]", column)]
        if listed("rows", "pupils").isdisjoint(map(bare, roles)):
            for role in roles:
                if not listed("rows", "others").isdisjoint(words_of(role)):
                    return role
    return None


def _is_numbered(cells: Cells) -> bool:
    return any(re.fullmatch(r"\S*", key) and re.search(r"\d", key) for key in _keys(cells))


def _keys(cells: Cells) -> tuple[str, str]:
    return cells.get("number", ""), cells.get("id", "")


def _is_label(text: str) -> bool:
    words = words_of(text)
    if "".join(words) in listed("rows", "labels") and (is_wordy(text) or not text.isalnum()):
        return True
    if text.endswith(":") or ": " in text or not text.strip("-=_*~ "):
        return True
    return bool(words) and words[0] in listed("rows", "openings") and _has_figure(text)


def _has_figure(name: str) -> bool:
    return bool(_FIGURE_AS_A_WORD.search(name))


def _has_title(name: str) -> bool:
    words = words_of(name)
    return len(words) > 1 and words[0] in listed("rows", "titles")
