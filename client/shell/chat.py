"""Chat on screen: its lines, a box to type in, and that box as a dialog."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from client.shell.dialogs import Dialog
from client.shell.page import Page
from client.widgets.text import plain
from protocol.chat import LONGEST_LINE, Chat, ChatLine, ListChat, Say
from protocol.errors import Refusal

LINES_KEPT = 100


class Transcript:
    """What has been said in one room, or with None in the lobby, for as long as a page is open."""

    def __init__(self, page: Page, room: int | None) -> None:
        self.page = page
        self.room = room
        self.lines: list[ChatLine] = []
        self.on_change: list[Callable[[], None]] = []

    def follow(self) -> None:
        self.page.listen(Chat, self._add)

    async def catch_up(self) -> None:
        self._add(await self.page.connection.request(ListChat(room=self.room)))

    def _add(self, chat: Chat) -> None:
        if chat.room != self.room:
            return
        known = {line.line: line for line in (*self.lines, *chat.lines)}
        lines = [known[number] for number in sorted(known)[-LINES_KEPT:]]
        if lines != self.lines:
            self.lines = lines
            for listener in self.on_change:
                listener()

    def written(self, lines: Iterable[ChatLine]) -> Content:
        player = self.page.app.player
        return Content("\n").join(
            plain(line.name, "bold $accent" if player and line.name == player.name else "bold")
            + plain(" (watching): " if line.spectator else ": ", "$muted")
            + plain(line.text)
            for line in lines
        )


class ChatBox(Vertical):
    """The lines, and a field to add one."""

    DEFAULT_CSS = """
    ChatBox > VerticalScroll { height: 1fr; }
    ChatBox > #problem { color: $bad; display: none; }
    """
    BINDINGS = [
        Binding("pageup", "page(-1)", show=False, tooltip="Scroll the chat"),
        Binding("pagedown", "page(1)", show=False),
    ]

    def __init__(self, transcript: Transcript, placeholder: str) -> None:
        super().__init__()
        self._transcript = transcript
        self._lines = Static()
        self._scroll = VerticalScroll(self._lines, can_focus=False)
        self._problem = Static(id="problem")
        self.field = Input(
            placeholder=placeholder, max_length=LONGEST_LINE, compact=True, select_on_focus=False
        )

    def compose(self) -> ComposeResult:
        yield from (self._scroll, self._problem, self.field)

    def on_mount(self) -> None:
        self._transcript.on_change.append(self._draw)
        self._draw()

    def on_unmount(self) -> None:
        self._transcript.on_change.remove(self._draw)

    def _draw(self) -> None:
        lines = self._transcript.lines
        quiet = plain("Nothing said yet.", "$muted")
        self._lines.update(self._transcript.written(lines) if lines else quiet)
        if self._scroll.is_vertical_scroll_end:
            self._scroll.scroll_end(animate=False)

    def action_page(self, by: int) -> None:
        self._scroll.scroll_relative(y=by * (self._scroll.size.height - 1), animate=False)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if event.value.strip():
            self.field.value = ""
            self._transcript.page.attempt(self._say(event.value))

    async def _say(self, text: str) -> None:
        self._problem.display = False
        try:
            await self._transcript.page.connection.request(
                Say(text=text, room=self._transcript.room)
            )
        except Refusal as refusal:
            if not self.is_attached:
                raise
            self._problem.update(plain(refusal.message))
            self._problem.display = True
            if not self.field.value:
                self.field.insert_text_at_cursor(text)
        if self.is_attached:
            self._scroll.scroll_end(animate=False)


class ChatDialog(Dialog[None]):
    """In a corner, so that the board stays in view."""

    DEFAULT_CSS = """
    ChatDialog ChatBox { height: 1fr; }
    """
    BINDINGS = [Binding("f7", "cancel", show=False)]

    def __init__(self, transcript: Transcript) -> None:
        super().__init__("Chat")
        self._box = ChatBox(transcript, "Type, then Enter")

    def compose_fields(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self.styles.align = "right", "bottom"
        self.styles.background = "transparent"
        self.query_one("#buttons").display = False
        box = self.query_one("#dialog")
        box.border_subtitle = "Esc closes"
        box.styles.width, box.styles.height = 32, "55%"
        box.styles.padding, box.styles.margin = (0, 1), (0, 0, 2, 0)
        self._box.field.focus()
