"""What a reader shows of a file before it takes effect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from protocol.errors import Code, Refusal
from protocol.previews import Choice, Findings, Reading, Row
from protocol.text import printable

AS_GUESSED = Reading()
UNTICKED = "unticked"

_LONGEST_TEXT = 200


class Item(NamedTuple):
    """A `Row`, in a form that is cheap to pass between processes. `key` has 200 letters at most."""

    key: str
    line: int | None
    cells: tuple[str, ...]
    reason: str | None = None
    allowable: bool = False
    note: str | None = None

    def row(self) -> Row:
        return Row(
            key=self.key[:_LONGEST_TEXT],
            line=self.line,
            cells=[_shown(cell) for cell in self.cells],
            reason=self.reason and _shown(self.reason),
            allowable=self.allowable,
            note=self.note and _shown(self.note),
        )


@dataclass(frozen=True)
class Contents:
    """Each of `left_out` has a `reason`, which is `UNTICKED` if the manager unticked it."""

    encoding: str | None
    headings: Sequence[str]
    taken: Sequence[Item]
    left_out: Sequence[Item] = ()
    choices: Sequence[Choice] = ()

    def findings(self) -> Findings:
        return Findings(
            encoding=self.encoding,
            choices=list(self.choices),
            headings=list(self.headings),
            taken=len(self.taken),
            left_out=len(self.left_out),
        )


def chosen(reading: Reading, name: str, options: Mapping[str, str]) -> str | None:
    """What the manager chose, if anything. Refuses a value that is not among the options."""
    value = reading.choices.get(name)
    if value is not None and value not in options:
        raise Refusal(
            Code.BAD_REQUEST,
            f'"{printable(value)}" is no choice for {name}. Choose from {", ".join(options)}.',
        )
    return value


def _shown(text: str) -> str:
    return printable(text[: _LONGEST_TEXT - 1]) + ("…" if len(text) >= _LONGEST_TEXT else "")
