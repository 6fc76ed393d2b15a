"""What frames every page: the title row, the key row, and the notice in a small terminal."""

from typing import TYPE_CHECKING

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from client.widgets.text import plain

if TYPE_CHECKING:
    from client.shell.app import ClientApp

MIN_WIDTH, MIN_HEIGHT = 80, 24
_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "backspace": "Bksp", "delete": "Del"}


def key_name(widget: Widget, binding: Binding) -> str:
    """A key as it is written in the key row and in help."""
    if binding.key_display:
        return binding.key_display
    name = _KEY_NAMES.get(binding.key) or widget.app.get_key_display(binding)
    return name.replace("^", "ctrl+").title() if len(name) > 1 else name


def key_order(binding: Binding) -> int:
    """A full row drops keys from the right, but never help and the way out, which come last."""
    return {"chat": 1, "help": 2, "back": 3, "quit": 4}.get(
        binding.action.removeprefix("screen."), 0
    )


class TitleBar(Widget):
    """The page's title and who is signed in; or, in their place, the connection's banner."""

    app: "ClientApp"

    def on_mount(self) -> None:
        self.watch(self.screen, "title", self._redraw)
        self.watch(self.screen, "sub_title", self._redraw)
        self.watch(self.app, "banner", self._redraw)

    def _redraw(self) -> None:
        self.set_class(bool(self.app.banner), "banner")
        self.refresh()

    def render(self) -> Content:
        if self.app.banner:
            return plain(self.app.banner)
        title = plain(self.screen.title or self.app.title, "bold")
        if self.screen.sub_title:
            title += plain(f" · {self.screen.sub_title}", "$muted")
        who = plain(self.app.player.name if self.app.player else "", "$muted")
        gap = self.size.width - title.cell_length - who.cell_length
        return title + " " * gap + who if gap > 1 else title


class KeyBar(Widget):
    """The keys that work now. Each can be clicked."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._spans: list[tuple[range, str]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        shown: dict[str, Binding] = {}
        for active in self.screen.active_bindings.values():
            if active.binding.show and active.enabled:
                shown.setdefault(active.binding.action.removeprefix("screen."), active.binding)
        if "back" in shown:
            shown.pop("quit", None)
        bindings = sorted(shown.values(), key=key_order)
        labels = [
            (plain(key_name(self, b), "bold $accent") + " " + plain(b.description), b.key)
            for b in bindings
        ]
        while len(labels) > 2 and sum(t.cell_length + 2 for t, _ in labels) > self.size.width + 2:
            del labels[-3]
        self._spans, start = [], 0
        for label, key in labels:
            self._spans.append((range(start, start + label.cell_length + 1), key))
            start += label.cell_length + 2
        return Content("  ").join(label for label, _ in labels)

    def on_click(self, event: events.Click) -> None:
        for span, key in self._spans:
            if event.x - self.gutter.left in span:
                self.app.simulate_key(key)


class TooSmall(Widget):
    """Covers its screen while the terminal is too small for it."""

    def fit(self) -> None:
        width, height = self.app.size
        self.display = width < MIN_WIDTH or height < MIN_HEIGHT
        self.refresh()

    def render(self) -> Content:
        width, height = self.app.size
        return plain("Make the window larger\n", "bold") + plain(
            f"It is {width}×{height}, and Parlour needs {MIN_WIDTH}×{MIN_HEIGHT}.", "$muted"
        )
