"""The page for one kind of uploaded file."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Static

from client.admin.progress import with_progress
from client.games.registry import UploadKind
from client.managing import wording
from client.managing.requests import check_file, pages, preview_lines
from client.shell.dialogs import Dialog, button
from client.shell.file_picker import pick_to_open
from client.shell.menu_page import MenuPage
from client.widgets.menu import Entry, Heading, Item
from client.widgets.text import plain
from protocol.uploads import DropUpload, KeptFile, ListFiles, ListPreview, UseFile, UseUpload

_LINES_SHOWN = 500
_NAME_CELLS = 38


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


class ContentScreen(MenuPage):
    def __init__(self, kind: UploadKind) -> None:
        super().__init__()
        self.title, self._kind = kind.title, kind
        self._files: dict[str, KeptFile] = {}

    def help_text(self) -> str:
        return self._kind.help

    async def choose(self, file: str | None) -> None:
        await (self._show_file(self._files[file]) if file else self._upload())

    def _entries(self) -> list[Entry]:
        kept = [
            Item(
                wording.shortened(file.name, _NAME_CELLS),
                file.file,
                f"{wording.when(file.added_at)}  {wording.file_status(file)}",
            )
            for file in self._files.values()
        ]
        upload = Item(f"{self._kind.prompt}…", None)
        return [upload, Heading("On the server"), *kept] if kept else [upload]

    async def load(self) -> None:
        listed = pages(self.connection, ListFiles(kind=self._kind.kind))
        self._files = {file.file: file async for page in listed for file in page.files}
        self.menu.show(self._entries())

    async def _upload(self) -> None:
        if not (path := await pick_to_open(self, self._kind.prompt, self._kind.suffixes)):
            return
        checked = await with_progress(
            self,
            path.name,
            lambda report: check_file(self.connection, path, self._kind.kind, report),
        )
        if checked is not None:
            upload, preview = checked
            if await self.ask(PreviewDialog(path.name, preview, "Use it")):
                await self._use(UseUpload(upload=upload))
                return
        await self.connection.request(DropUpload())

    async def _show_file(self, file: KeptFile) -> None:
        lines = await preview_lines(self.connection, ListPreview(file=file.file))
        verb = "Use it" if not file.in_use else None if file.default else "Put it aside"
        if await self.ask(PreviewDialog(file.name, lines or ["It came with Parlour."], verb)):
            await self._use(UseFile(file=file.file, in_use=not file.in_use))

    async def _use(self, request: UseUpload | UseFile) -> None:
        file = (await self.connection.request(request)).file
        await self.load()
        self.flash(wording.file_chosen(file), "good")
