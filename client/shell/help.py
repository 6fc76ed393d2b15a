"""What `?` shows: a page's own explanation, then its keys."""

import inspect

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from client.shell.bars import key_name, key_order
from client.shell.dialogs import Dialog, button
from client.shell.page import Page
from client.widgets.text import plain


class HelpScreen(Dialog[None]):
    """The text is plain. Paragraphs are filled, indented lines kept, and `# ` starts a heading.

    Listed are the bindings that show in the key row or have a tooltip, by their tooltip if any.
    """

    BINDINGS = [Binding("question_mark,f1,enter", "cancel", "Close")]

    def __init__(self, page: Page) -> None:
        super().__init__(f"Help: {page.title or page.app.title}")
        self._content = _formatted(f"{inspect.cleandoc(page.help_text())}\n\n# Keys") + _keys(page)

    def compose_fields(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._content)

    def compose_buttons(self) -> ComposeResult:
        yield button("Close", "cancel")


def _formatted(text: str) -> Content:
    lines: list[Content] = []
    filling = False
    for line in text.strip("\n").splitlines():
        prose = bool(line) and not line.startswith(("# ", " ", "- "))
        if line.startswith("# "):
            lines.append(plain(line[2:], "bold $accent"))
        elif prose and filling:
            lines[-1] += plain(f" {line}")
        else:
            lines.append(plain(line))
        filling = prose
    return Content("\n").join(lines)


def _keys(page: Page) -> Content:
    keys: dict[str, str] = {}
    for binding in sorted(
        (active.binding for active in page.active_bindings.values()), key=key_order
    ):
        if binding.show or binding.tooltip:
            keys.setdefault(binding.tooltip or binding.description, key_name(page, binding))
    width = max(map(len, keys.values()))
    return Content("").join(
        plain(f"\n  {key:<{width}}  ", "bold") + plain(meaning) for meaning, key in keys.items()
    )
