"""The page for one kind of uploaded file."""

from client.admin.preview import PreviewDialog
from client.admin.uploading import Source, file_menu
from client.games.registry import UploadKind
from client.managing import wording
from client.managing.uploads import preview_lines
from client.shell.menu_page import MenuPage
from protocol.uploads import KeptFile, ListPreview, UseFile, UseUpload


class ContentScreen(MenuPage):
    def __init__(self, kind: UploadKind) -> None:
        super().__init__()
        self.title, self._kind = kind.title, kind

    def help_text(self) -> str:
        return self._kind.help

    async def choose(self, chosen: KeptFile | Source) -> None:
        await (self._show_file(chosen) if isinstance(chosen, KeptFile) else self._upload(chosen))

    async def load(self) -> None:
        self.menu.show(await file_menu(self, self._kind))

    async def _upload(self, source: Source) -> None:
        if (upload := await source(self, self._kind, "Use it")) is not None:
            await self._use(UseUpload(upload=upload))

    async def _show_file(self, file: KeptFile) -> None:
        lines = await preview_lines(self.connection, ListPreview(file=file.file))
        verb = "Use it" if not file.in_use else None if file.default else "Put it aside"
        if await self.ask(PreviewDialog(file.name, lines or ["It came with Parlour."], verb)):
            await self._use(UseFile(file=file.file, in_use=not file.in_use))

    async def _use(self, request: UseUpload | UseFile) -> None:
        file = (await self.connection.request(request)).file
        await self.load()
        self.flash(wording.file_chosen(file), "good")
