"""Gathering a document's text: a blank line between paragraphs, and a line for a table's row."""

from protocol.errors import Code, Refusal

MOST_TAGS = 1_000_000


def check_tags(count: int) -> None:
    if count > MOST_TAGS:
        raise Refusal(
            Code.BAD_FILE, f"The document has over {MOST_TAGS:,} tags. Save it as plain text."
        )


class Paragraphs:
    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._row: list[list[str]] = []
        self._after_row = False

    def add(self, paragraph: str) -> None:
        if not paragraph.strip():
            return
        if self._row:
            self._row[-1].append(paragraph.strip())
        else:
            self._pieces += ["\n\n", paragraph.strip()]
            self._after_row = False

    def begin_cell(self, column: int = 0) -> None:
        """The next, unless `column`, counted from 1, is further on."""
        self._row += [[] for _ in range(max(1, column - len(self._row)))]

    def end_row(self) -> None:
        """Its cells are parted by tabs, unless the table only lays out longer text."""
        row, self._row = self._row, []
        if any(len(cell) > 1 for cell in row):
            for cell in row:
                for paragraph in cell:
                    self.add(paragraph)
        elif any(row):
            cells = (" ".join("".join(cell).split()) for cell in row)
            self._pieces += ["\n" if self._after_row else "\n\n", "\t".join(cells)]
            self._after_row = True

    def text(self) -> str:
        self.end_row()
        return "".join(self._pieces[1:])
