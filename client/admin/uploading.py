"""Getting a game's file from a manager: one on this machine, one typed in, or one already kept."""

import time
from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input, TextArea

from client.admin.preview import preview
from client.games.registry import UploadKind, admin_entries
from client.managing import wording
from client.managing.requests import pages
from client.managing.uploads import LocalFile, check_upload, open_file
from client.shell.dialogs import Choose, Dialog, button
from client.shell.file_picker import pick_to_open
from client.shell.page import Page
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import shortened
from protocol.uploads import KeepUpload, KeptFile, ListFiles

# Given a verb for accepting it, returns the id of an upload that was previewed and accepted.
Source = Callable[[Page, UploadKind, str], Awaitable[int | None]]

_NAME_CELLS = 38


async def choose_file(page: Page, kind: str) -> KeptFile | None:
    """A kept file of that kind, or a new one, which is kept but not put to use."""
    about = next(u for game in admin_entries().values() for u in game.uploads if u.kind == kind)
    while chosen := await page.ask(Choose("Which file?", await file_menu(page, about))):
        if isinstance(chosen, KeptFile):
            return chosen
        if (upload := await chosen(page, about, "Choose it")) is not None:
            return (await page.connection.request(KeepUpload(upload=upload))).file
    return None


async def file_menu(page: Page, kind: UploadKind) -> list[Entry]:
    """Each item's value is a `Source` or a `KeptFile`."""
    entries: list[Entry] = [Item(f"{kind.prompt}…", _from_disk)]
    if not kind.suffixes or ".txt" in kind.suffixes:
        entries.append(Item("Type or paste a list…", _from_keyboard))
    kept = [
        Item(
            shortened(file.name, _NAME_CELLS),
            file,
            f"{wording.when(file.added_at)}  {wording.file_status(file)}",
        )
        async for listed in pages(page.connection, ListFiles(kind=kind.kind))
        for file in listed.files
    ]
    return [*entries, Heading("On the server"), *kept] if kept else entries


async def _from_disk(page: Page, kind: UploadKind, verb: str) -> int | None:
    path = await pick_to_open(page, kind.prompt, kind.suffixes)
    return await _previewed(page, kind, await open_file(path), verb) if path else None


async def _from_keyboard(page: Page, kind: UploadKind, verb: str) -> int | None:
    """What was typed is offered again until it is accepted, so that a slip loses nothing."""
    file: LocalFile | None = LocalFile(time.strftime("List of %d %B, %H.%M"), b"")
    while file and (file := await page.ask(_TypedList(file))):
        if (upload := await _previewed(page, kind, file, verb)) is not None:
            return upload
    return None


async def _previewed(page: Page, kind: UploadKind, file: LocalFile, verb: str) -> int | None:
    accepted = await preview(page, file, partial(check_upload, page.connection, kind.kind), verb)
    return accepted.upload if accepted else None


class _TypedList(Dialog[LocalFile]):
    DEFAULT_CSS = "_TypedList TextArea { height: 11; margin-bottom: 1; background: $bar; }"
    AUTO_FOCUS = "TextArea"
    BINDINGS = [Binding("ctrl+s", "submit", "Preview")]

    def __init__(self, draft: LocalFile) -> None:
        super().__init__(
            "Type or paste a list", "Its name, then the list. Ctrl+S shows the preview."
        )
        self._label = Input(draft.name, max_length=100, compact=True)
        self._area = TextArea(draft.data.decode("utf-8-sig"), compact=True)

    def compose_fields(self) -> ComposeResult:
        yield from (self._label, self._area)

    def compose_buttons(self) -> ComposeResult:
        yield button("Preview", "submit")
        yield button("Cancel", "cancel")

    def on_input_submitted(self) -> None:
        self._area.focus()

    def action_submit(self) -> None:
        # With its byte order mark, the encoding is not a guess. The server cuts a name at a slash.
        name = self._label.value.replace("/", "-").replace("\\", "-")
        self.answer(LocalFile(name, self._area.text.encode("utf-8-sig", "replace")))
