"""What was read from a file, and how a manager overrules the guesses."""

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Repeatable


class Reading(Model):
    """How to read a file. Whatever is not given is guessed.

    `choices` holds values by `Choice.name`. `unticked` and `allowed` hold rows' keys.
    """

    encoding: Label | None = None
    choices: dict[Label, Label] = Field(default_factory=dict, max_length=200)
    unticked: list[Label] = Field(default_factory=list)
    allowed: list[Label] = Field(default_factory=list)


class Choice(Model):
    """A guess that can be overruled. `options` has a label for each value."""

    name: str
    label: str
    value: str
    options: dict[str, str]


class Row(Model):
    """An item as it will be stored or, with a `reason`, a row that is left out.

    Its `key` in `Reading.unticked` leaves it out, and if it is `allowable`, in `allowed` takes it.
    """

    key: str
    line: int | None = None
    cells: list[str]
    note: str | None = None
    reason: str | None = None
    allowable: bool = False


class Findings(Model):
    """`headings` name the rows' cells. `encodings` are those on offer, with their labels."""

    encoding: str | None
    encodings: dict[str, str]
    choices: list[Choice]
    headings: list[str]
    taken: int
    left_out: int


class PreviewRows(Message):
    """`next` is the `start` that gives the following rows, or nil."""

    type = "preview_rows"
    rows: list[Row]
    next: int | None = None


class ListPreviewRows(Repeatable[PreviewRows]):
    """The rows that the last check of an upload took, or those it `left_out`."""

    type = "list_preview_rows"
    upload: Id
    left_out: bool = False
    start: Id = 0
