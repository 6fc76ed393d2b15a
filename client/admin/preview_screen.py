"""The rows that a file gives and those it leaves out, with the guesses behind them."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import DataTable, Static

from client.admin.progress import with_progress
from client.managing.requests import OnProgress, request_with_retry
from client.managing.uploads import Checked, guesses, row_cells
from client.shell.dialogs import Choose
from client.shell.page import Page
from client.widgets.menu import Item
from client.widgets.table import Sheet, Table
from client.widgets.tabs import TabRow
from client.widgets.text import plain
from protocol.previews import ENCODINGS, Choice, Findings, ListPreviewRows, Reading, Row

# Has the server read an upload in a certain way.
Check = Callable[[int, Reading, OnProgress], Awaitable[Checked]]

_TAKEN, _LEFT_OUT, _SUMMARY = range(3)
_LINES_SHOWN = 500


async def ask_encoding(page: Page, current: str | None) -> str | None:
    items = [Item(label, name, name) for name, label in ENCODINGS.items()]
    advice = "If letters look wrong, choose where the file comes from."
    encoding: str | None = await page.ask(Choose("Encoding", items, advice, start=current))
    return encoding


class PreviewScreen(Page):
    """Once it closes, `accepted` is the reading that the manager settled on, or None."""

    TITLE = "Preview"
    HELP = """
        This is what will be stored. Nothing changes until you press Enter.

        If letters look wrong, or a column was taken for the wrong thing, press C and choose.

        Space unticks a row. Under Left out, it takes a row that has a box after all, such as a
        blocked word. A row with * has a note, which is shown below while the cursor is on it.
    """
    DEFAULT_CSS = """
    PreviewScreen #body { align: left top; padding: 0 1; }
    PreviewScreen #guesses { max-height: 3; color: $muted; }
    PreviewScreen TabRow { margin-top: 1; }
    PreviewScreen Table, PreviewScreen VerticalScroll { height: 1fr; }
    PreviewScreen DataTable { max-height: 100%; }
    PreviewScreen #about-row { height: 2; }
    """
    BINDINGS = [
        Binding("enter", "accept", "Go ahead", priority=True),
        Binding("c", "change", "Change"),
        Binding("space", "tick", "Tick"),
        Binding("right", "tab(1)", "Tabs", key_display="←→", priority=True),
        Binding("left", "tab(-1)", show=False, priority=True),
        Binding("n", "turn(1)", "Next"),
        Binding("p", "turn(-1)", "Previous"),
    ]

    def __init__(
        self, name: str, checked: Checked, reading: Reading, check: Check, verb: str
    ) -> None:
        super().__init__()
        self.sub_title = name
        self.accepted: Reading | None = None
        self._checked, self._check, self._verb = checked, check, verb
        # Ticks gather in `_wanted`, since reading a novel again for each would be slow.
        self._applied = self._wanted = reading
        self._rows: list[Row] = []
        self._starts = [0]
        self._next: int | None = None
        self._tabs = TabRow()
        self._table = Table("There are none.", selectable=True)

    @property
    def _findings(self) -> Findings:
        assert self._checked.findings is not None
        return self._checked.findings

    def compose_body(self) -> ComposeResult:
        yield from (Static(id="outcome"), Static(id="guesses"), self._tabs, self._table)
        yield VerticalScroll(Static(id="summary"))
        yield Static(id="about-row")

    def on_mount(self) -> None:
        self._show_findings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return self._next is not None if parameters == (1,) else len(self._starts) > 1
        return action != "tick" or bool(self._rows)

    def on_tab_row_changed(self) -> None:
        self._starts = [0]
        self.attempt(self._load_rows(), only="load")

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        row = self._current()
        about = plain("")
        if row and (remark := row.reason or row.note):
            about = plain(remark, "$accent")
        elif row:
            about = plain("  ".join(filter(None, row.cells)), "$muted")
        self.query_one("#about-row", Static).update(about)

    def on_data_table_row_selected(self) -> None:
        self.action_tick()

    def action_tab(self, by: int) -> None:
        self._tabs.step(by)

    def action_turn(self, by: int) -> None:
        if by < 0:
            self._starts.pop()
        elif self._next is not None:
            self._starts.append(self._next)
        self._next = None
        self.attempt(self._load_rows(), only="load")

    def action_tick(self) -> None:
        if (row := self._current()) is None:
            return
        if (field := self._field_for(row)) is None:
            self.flash("That row can't be taken as it is.")
            return
        keys = set(getattr(self._wanted, field)) ^ {row.key}
        self._wanted = self._wanted.model_copy(update={field: sorted(keys)})
        self._draw_rows()

    def action_change(self) -> None:
        self.attempt(self._change(), only="ask")

    def action_accept(self) -> None:
        self.attempt(self._accept(), only="ask")

    def action_back(self) -> None:
        if self.is_active:
            self.dismiss()

    def _show_findings(self) -> None:
        findings, lines = self._findings, self._checked.lines
        self.query_one("#outcome", Static).update(plain("".join(lines[:1]), "bold"))
        guessed = plain(" · ".join(guesses(findings)))
        if not (self._applied.encoding or (findings.encoding or "utf").startswith("utf")):
            guessed = plain("Check the accents. ", "$accent") + guessed
        self.query_one("#guesses", Static).update(guessed)
        self.query_one("#summary", Static).update(plain("\n".join(lines[:_LINES_SHOWN])))
        self._tabs.show(
            [f"Taken: {findings.taken:,}", f"Left out: {findings.left_out:,}", "Summary"]
        )
        self._tabs.select(_TAKEN if findings.taken else _LEFT_OUT)

    async def _load_rows(self) -> None:
        self._rows, self._next = [], None
        has_rows = self._tabs.index != _SUMMARY
        if has_rows:
            request = ListPreviewRows(
                upload=self._checked.upload,
                left_out=self._tabs.index == _LEFT_OUT,
                start=self._starts[-1],
            )
            page = await request_with_retry(self.connection, request)
            self._rows, self._next = page.rows, page.next
        summary = self.query_one(VerticalScroll)
        self._table.display, summary.display = has_rows, not has_rows
        self.query_one("#about-row", Static).update("")
        self._table.grid.move_cursor(row=0)
        self._draw_rows()
        (self._table.grid if has_rows else summary).focus()
        self.refresh_bindings()

    def _draw_rows(self) -> None:
        headings, cells = row_cells(self._findings, self._rows)
        rows = [[self._box(row), *texts] for row, texts in zip(self._rows, cells, strict=True)]
        if "Note" in headings and self.app.shape != "large":
            # A note is shown below, so that the names keep their room.
            rows = [[*row[:-1], "*" if row[-1] else ""] for row in rows]
        self._table.show(Sheet(["", *headings], rows, shorten=headings))
        first = self._starts[-1]
        paged = first > 0 or self._next is not None
        place = f"Rows {first + 1:,} to {first + len(rows):,}. " if paged else ""
        self.set_status(f"{place}Nothing has changed yet. Enter: {self._verb}.")

    def _current(self) -> Row | None:
        cursor = self._table.grid.cursor_row
        return self._rows[cursor] if cursor < len(self._rows) else None

    def _field_for(self, row: Row) -> str | None:
        """The list in a reading that decides whether this row is taken."""
        if row.reason is None or row.key in self._applied.unticked:
            return "unticked"
        return "allowed" if row.allowable else None

    def _box(self, row: Row) -> str:
        if (field := self._field_for(row)) is None:
            return ""
        is_listed = row.key in getattr(self._wanted, field)
        return "[x]" if is_listed == (field == "allowed") else "[ ]"

    async def _change(self) -> None:
        findings = self._findings
        items = [Item("Encoding", "encoding", findings.encoding)] if findings.encoding else []
        items += [Item(c.label, c, c.options.get(c.value, c.value)) for c in findings.choices]
        if not items:
            self.flash("Nothing was guessed about this file.", "ink")
            return
        choice = await self.ask(Choose("Change what?", items))
        if isinstance(choice, Choice):
            options = [Item(label, value) for value, label in choice.options.items()]
            value = await self.ask(Choose(choice.label, options, start=choice.value))
            if value is not None:
                choices = {**self._wanted.choices, choice.name: value}
                await self._read_again(self._wanted.model_copy(update={"choices": choices}))
        elif choice and (encoding := await ask_encoding(self, findings.encoding)):
            await self._read_again(self._wanted.model_copy(update={"encoding": encoding}))

    async def _read_again(self, reading: Reading) -> bool:
        work = partial(self._check, self._checked.upload, reading)
        if (checked := await with_progress(self, self.sub_title or "", work)) is None:
            # A check that was cancelled may still have finished on the server.
            self._applied = self._applied.model_copy()
            return False
        self._checked = checked
        self._applied = self._wanted = reading
        self._show_findings()
        return True

    async def _accept(self) -> None:
        if self._wanted is not self._applied and not await self._read_again(self._wanted):
            return
        if self._findings.taken == 0:
            self.flash("Nothing would be taken. Press C to change how the file is read.")
            return
        self.accepted = self._applied
        self.dismiss()
