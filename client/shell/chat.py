"""Chat on screen: its lines, a box to type in, and that box as a dialog."""

from collections.abc import Callable, Iterable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from client.shell.dialogs import Dialog, button
from client.shell.page import Page
from client.widgets.text import plain, shortened
from protocol.chat import LONGEST_LINE, Chat, ChatDeleted, ChatLine, ListChat, Say
from protocol.errors import Refusal

LINES_KEPT = 100
_NAME_CELLS = 24


class Transcript:
    """What has been said in a room, a tournament or else the lobby, while a page is open."""

    def __init__(self, page: Page, room: int | None, tournament: int | None = None) -> None:
        self.page = page
        self.room = room
        self.tournament = tournament
        self.lines: list[ChatLine] = []
        self.on_change: list[Callable[[], None]] = []
        self.on_new_line: list[Callable[[ChatLine], None]] = []

    def follow(self) -> None:
        self.page.listen(Chat, self._add)
        self.page.listen(ChatDeleted, self._delete)

    async def catch_up(self) -> None:
        self._add(
            await self.page.connection.request(ListChat(room=self.room, tournament=self.tournament))
        )

    def _add(self, chat: Chat) -> None:
        if (chat.room, chat.tournament) != (self.room, self.tournament):
            return
        known = {line.line: line for line in (*self.lines, *chat.lines)}
        latest = self.lines[-1] if self.lines else None
        self._show([known[number] for number in sorted(known)[-LINES_KEPT:]])
        if self.lines and self.lines[-1] != latest:
            for listener in self.on_new_line:
                listener(self.lines[-1])

    def _delete(self, deleted: ChatDeleted) -> None:
        gone = set(deleted.lines)
        self._show([] if deleted.everything else [x for x in self.lines if x.line not in gone])

    def _show(self, lines: list[ChatLine]) -> None:
        if lines != self.lines:
            self.lines = lines
            for listener in self.on_change:
                listener()

    def written(self, lines: Iterable[ChatLine]) -> Content:
        player = self.page.app.player
        return Content("\n").join(
            plain(
                shortened(line.name, _NAME_CELLS),
                "bold $accent" if player and line.name == player.name else "bold",
            )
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
                Say(text=text, room=self._transcript.room, tournament=self._transcript.tournament)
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
    ChatDialog.narrow ChatBox { margin-bottom: 1; }
    /* Beside the field, which is all that a phone's keyboard leaves in view. */
    ChatDialog.narrow ChatBox > VerticalScroll, ChatDialog.short ChatBox > VerticalScroll {
        align-vertical: bottom;
    }
    """
    BINDINGS = [Binding("f7", "cancel", show=False)]

    def __init__(self, transcript: Transcript) -> None:
        super().__init__("Chat")
        self._box = ChatBox(transcript, "Type, then Enter")

    def compose_fields(self) -> ComposeResult:
        yield self._box

    def compose_buttons(self) -> ComposeResult:
        yield button("Close", "cancel")

    def on_mount(self) -> None:
        self.on_resize()
        self._box.field.focus()

    def on_resize(self, _: object = None) -> None:
        # Set here, since the application's CSS would outrank this class's.
        box, on_a_phone = self.query_one("#dialog"), self.app.narrow or self.app.short
        self.styles.align = "right", "bottom"
        self.styles.background = "transparent"
        self.query_one("#buttons").display = on_a_phone
        box.border_subtitle = "" if on_a_phone else "Esc closes"
        corner = (40, "45%") if self.app.shape == "large" else (32, "55%")
        box.styles.width, box.styles.height = ("100%", "100%") if on_a_phone else corner
        box.styles.padding, box.styles.margin = (0, 1), (0, 0, 0 if on_a_phone else 2, 0)
