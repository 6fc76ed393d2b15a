"""What `?` shows: a page's own explanation, then its keys. And those keys as a menu."""

import inspect

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from client.shell.dialogs import Choose, Dialog, button
from client.shell.key_bar import key_name, offered, run_binding
from client.shell.page import Page
from client.widgets.menu import Item, Menu
from client.widgets.text import plain

_MOVING_KEYS = ("up", "down", "left", "right", "pageup", "pagedown")


class HelpScreen(Dialog[None]):
    """The text is plain. Paragraphs are filled, indented lines kept, and `# ` starts a heading.

    Listed are the bindings that show in the key row or have a tooltip, by their tooltip if any.
    """

    BINDINGS = [Binding("question_mark,f1,enter", "cancel", "Close")]

    def __init__(self, page: Page) -> None:
        super().__init__(f"Help: {page.title or page.app.title}")
        self._content = _formatted(inspect.cleandoc(page.help_text()))
        if page.app.player and page.app.server_revision == 0:
            older = "This server is older, and may lack some of what follows.\n\n"
            self._content = plain(older, "$muted") + self._content
        self._page = page
        self._keys = _keys(page)

    def compose_fields(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(self._content, id="explanation")
            yield Vertical(Static(_formatted("# Keys")), Static(self._keys), id="keys")

    def compose_buttons(self) -> ComposeResult:
        yield button("Keys as a menu", "list_actions")
        yield button("Close", "cancel")

    def action_list_actions(self) -> None:
        self.answer(None)
        self._page.action_list_actions()


class ActionMenu(Choose):
    """Whatever a page's keys do, for those who have no such key."""

    BINDINGS = [Binding("ctrl+o", "cancel", show=False)]

    def __init__(self, page: Page) -> None:
        actions = offered(page)
        del actions["list_actions"]
        listed = [active for active in actions.values() if not _only_moves(active)]
        names = [active.binding.description for active in listed]
        items = []
        for name, active in zip(names, listed, strict=True):
            is_clear = name and names.count(name) == 1
            label = name if is_clear else active.binding.tooltip or name
            items.append(
                Item(label, active, "" if page.app.touch else key_name(page, active.binding))
            )
        super().__init__("Menu", items)
        # A slip of the finger here could cost points.
        self._menu.set_class(page.app.short or page.app.touch, "tall")

    def answer(self, value: ActiveBinding | None) -> None:
        if self.is_active:
            self.dismiss()
            if value:
                run_binding(value)


def _only_moves(active: ActiveBinding) -> bool:
    """A tap or a swipe does that better."""
    hidden_arrow = not active.binding.show and active.binding.key in _MOVING_KEYS
    return hidden_arrow or isinstance(active.node, Menu)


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


def _keys(page: Page) -> Table:
    keys: dict[str, str] = {}
    for active in offered(page).values():
        binding = active.binding
        keys.setdefault(binding.tooltip or binding.description, key_name(page, binding))
    table = Table.grid(padding=(0, 0, 0, 2), pad_edge=True)
    table.add_column(style="bold", no_wrap=True)
    for meaning, key in keys.items():
        table.add_row(Text(key), Text(meaning))
    return table
