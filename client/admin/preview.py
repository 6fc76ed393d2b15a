"""Showing what was read from a file, and letting the manager overrule each guess."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from client.admin.preview_screen import Check, PreviewScreen, ask_encoding
from client.admin.progress import with_progress
from client.managing.requests import OnProgress
from client.managing.uploads import AS_GUESSED, Checked, LocalFile, send_file
from client.shell.dialogs import Confirm, Dialog, Notice, button
from client.shell.page import Page
from client.widgets.text import plain
from protocol.errors import Code, Refusal
from protocol.previews import Reading
from protocol.uploads import DropUpload

_LINES_SHOWN = 500


class Accepted(NamedTuple):
    """The server holds the upload, checked with that reading."""

    upload: int
    reading: Reading


async def preview(
    page: Page, file: LocalFile, check: Check, verb: str, reading: Reading = AS_GUESSED
) -> Accepted | None:
    """Send a file and show what it holds. None if it is refused, or the manager backs out."""
    accepted = None
    if first := await _first_check(page, file, check, reading):
        checked, reading = first
        if checked.findings is not None:
            screen = PreviewScreen(file.name, checked, reading, check, verb)
            await page.app.push_screen_wait(screen)
            accepted = screen.accepted
        elif await page.ask(PreviewDialog(file.name, checked.lines, verb)):
            accepted = reading
        if accepted is not None:
            return Accepted(checked.upload, accepted)
    await page.connection.request(DropUpload())
    return None


async def _first_check(
    page: Page, file: LocalFile, check: Check, reading: Reading
) -> tuple[Checked, Reading] | None:
    """A wrong guess at the encoding may be why a file is refused, so another can be tried."""

    async def work(reading: Reading, report: OnProgress) -> Checked | str:
        try:
            return await check(await send_file(page.connection, file, report), reading, report)
        except Refusal as refusal:
            if refusal.code != Code.BAD_FILE:
                raise
            return f"{refusal.message}\n\nNothing has changed."

    while isinstance(outcome := await with_progress(page, file.name, partial(work, reading)), str):
        if page.app.server_revision == 0 or not _may_be_text(file.data):
            await page.ask(Notice(file.name, outcome))
            return None
        question = Confirm(file.name, outcome, yes="Try another encoding", no="Close", careful=True)
        if not await page.ask(question) or not (encoding := await ask_encoding(page, None)):
            return None
        reading = reading.model_copy(update={"encoding": encoding})
    return (outcome, reading) if outcome else None


def _may_be_text(data: bytes) -> bool:
    return bool(data) and not data.startswith(
        (b"PK\x03", b"\xd0\xcf", b"%PDF", b"\x89P", b"\xff\xd8")
    )


class PreviewDialog(Dialog[bool]):
    """Lines that scroll, and a button for `verb` if there is one. True if that is chosen."""

    DEFAULT_CSS = "PreviewDialog VerticalScroll { height: auto; max-height: 17; margin-bottom: 1; }"
    BINDINGS = [
        Binding(key, f"scroll_lines({lines})", show=False)
        for key, lines in {"up": -1, "down": 1, "pageup": -12, "pagedown": 12}.items()
    ]

    def __init__(self, title: str, lines: Sequence[str], verb: str | None) -> None:
        super().__init__(title)
        self._lines, self._verb = list(lines[:_LINES_SHOWN]), verb
        if len(lines) > _LINES_SHOWN:
            self._lines.append(f"… and {len(lines) - _LINES_SHOWN:,} more, which --preview lists.")

    def compose_fields(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            yield Static(plain("\n".join(self._lines)))

    def compose_buttons(self) -> ComposeResult:
        if self._verb:
            yield button(self._verb, "accept")
        yield button("Cancel" if self._verb else "Close", "cancel")

    def on_mount(self) -> None:
        # A word file's table needs 75 columns, and the application's CSS would outrank ours.
        box = self.query_one("#dialog").styles
        box.width, box.padding = 80, (1, 1, 0, 1)

    def action_scroll_lines(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False)

    def action_accept(self) -> None:
        self.answer(True)
