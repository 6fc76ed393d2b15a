"""The prompt at which letters are typed."""

import re

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from client.widgets.text import plain

_LONGEST = 70
_FIELD_WIDTH = 12


class GuessLine(Widget, can_focus=True):
    """Unlike Textual's `Input`, it leaves `?`, Enter and the arrows to the screen."""

    DEFAULT_CSS = "GuessLine { height: auto; text-align: center; }"

    prompt = reactive("", layout=True)
    typed = reactive("", layout=True)
    is_open = reactive(True, layout=True)

    def render(self) -> Content:
        if not self.is_open:
            return plain(self.prompt, "$muted")
        cursor = plain(" ", "on $accent" if self.has_focus else "")
        field = Content.assemble(" ", plain(self.typed, "bold"), cursor)
        # A centred line would lose ordinary spaces from its end.
        padding = "\u00a0" * max(1, _FIELD_WIDTH - field.cell_length)
        return Content.assemble(
            plain(self.prompt), " ", (field + padding).stylize_before("on $bar")
        )

    def take(self) -> str:
        typed, self.typed = self.typed, ""
        return typed.strip()

    def on_key(self, event: events.Key) -> None:
        if event.key == "backspace":
            self.typed = self.typed[:-1]
        elif event.is_printable and event.character and event.character != "?":
            self._add(event.character)
        else:
            return
        event.stop()

    async def on_click(self) -> None:
        await self.screen.run_action("spell")

    def on_paste(self, event: events.Paste) -> None:
        self._add(event.text)

    def _add(self, text: str) -> None:
        self.typed = re.sub(r"\s+", " ", self.typed + text[: 2 * _LONGEST]).lstrip()[:_LONGEST]
