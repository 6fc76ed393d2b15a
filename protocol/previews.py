"""What was read from a file, and how a manager overrules the guesses."""

from pydantic import Field

from protocol.base import Id, Label, Message, Model, Repeatable

# The value of a choice, such as a column's, that has no effect.
NOT_USED = "skip"

# Those that a manager is offered. A command takes any that Python knows.
ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode, from Windows",
    "windows-1252": "Western European",
    "mac-roman": "Western European, from a Mac",
    "cp850": "Western European, from DOS",
    "windows-1250": "Central European",
    "iso8859-2": "Central European, from Unix",
    "windows-1257": "Baltic",
    "windows-1254": "Turkish",
    "windows-1251": "Cyrillic",
    "koi8-r": "Cyrillic, from Unix",
    "windows-1253": "Greek",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1258": "Vietnamese",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp932": "Japanese",
    "cp949": "Korean",
}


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
    """`headings` name the rows' cells. An office document has no `encoding`."""

    encoding: str | None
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
