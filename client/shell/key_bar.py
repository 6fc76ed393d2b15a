"""The bottom row of every page: the keys that work now."""

from typing import TYPE_CHECKING, Any, NamedTuple

from textual import events
from textual.binding import ActiveBinding, Binding
from textual.content import Content
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from client.widgets.menu import Menu
from client.widgets.text import plain

if TYPE_CHECKING:
    from client.shell.app import ClientApp
    from client.shell.page import Page

_KEY_NAMES = {
    "enter": "Enter",
    "escape": "Esc",
    "backspace": "Bksp",
    "delete": "Del",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}
_LAST_KEYS = {"chat": 1, "list_actions": 2, "help": 3, "back": 4, "ask_to_quit": 5}
_SELECTED_SECONDS = 5


def key_name(widget: Widget, binding: Binding) -> str:
    """A key as it is written in the key row and in help."""
    if binding.key_display:
        return binding.key_display
    if binding.key in _KEY_NAMES:
        return _KEY_NAMES[binding.key]
    name = widget.app.get_key_display(binding)
    return name.replace("^", "ctrl+").title() if len(name) > 1 else name


def offered(screen: Screen[Any]) -> dict[str, ActiveBinding]:
    """By action, the keys that work now and are shown or have a tooltip. The way out is last."""
    found: dict[str, ActiveBinding] = {}
    for active in screen.active_bindings.values():
        if active.enabled and (active.binding.show or active.binding.tooltip):
            action = active.binding.action.removeprefix("screen.")
            if action not in found or (active.binding.show and not found[action].binding.show):
                found[action] = active
    return dict(sorted(found.items(), key=lambda pair: _LAST_KEYS.get(pair[0], 0)))


def run_binding(active: ActiveBinding) -> None:
    """Do what its key does."""
    app = active.node.app
    app.call_later(app.run_action, active.binding.action, active.node)


class _Key(NamedTuple):
    """`lines` are equally wide."""

    active: ActiveBinding
    lines: list[Content]

    @property
    def width(self) -> int:
        return self.lines[0].cell_length


class KeyBar(Widget):
    """The keys that work now. Each can be clicked. On a phone, the rest are under Menu."""

    app: "ClientApp"

    ALLOW_SELECT = False
    GAP = 2

    def __init__(self, page: "Page") -> None:
        super().__init__()
        self._page = page
        self._selected: Binding | None = None
        self._lapse: Timer | None = None
        self._ends: list[tuple[int, ActiveBinding]] = []

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def render(self) -> Content:
        keys = self._keys()
        self._ends, end = [], self.gutter.left - self.GAP // 2
        for key in keys:
            end += key.width + self.GAP
            self._ends.append((end, key.active))
        gap = Content(" " * self.GAP)
        rows = zip(*(key.lines for key in keys), strict=True)
        return Content("\n").join(gap.join(row) for row in rows)

    def _keys(self) -> list[_Key]:
        actions = offered(self.screen)
        if "back" in actions:
            actions.pop("ask_to_quit", None)
        if self.app.narrow:  # Its items are tapped, and the row is short.
            actions = {a: each for a, each in actions.items() if not isinstance(each.node, Menu)}
        keys = {a: self._drawn(active) for a, active in actions.items() if active.binding.show}
        menu = actions.pop("list_actions", None)
        # On a phone there is no other way to the keys that only help lists.
        by_touch = self.app.narrow or self.app.short or self.app.touch
        if menu and by_touch and (len(actions) > len(keys) or not self._fits(keys)):
            keys["list_actions"] = self._drawn(menu)
        order = sorted(keys, key=lambda action: _LAST_KEYS.get(action, 0))
        spare = [action for action in order if _LAST_KEYS.get(action, 0) <= _LAST_KEYS["chat"]]
        while spare and not self._fits(keys):
            del keys[spare.pop()]
        return [keys[action] for action in order if action in keys]

    def _fits(self, keys: dict[str, _Key]) -> bool:
        return sum(key.width + self.GAP for key in keys.values()) - self.GAP <= self.size.width

    def _drawn(self, active: ActiveBinding) -> _Key:
        name, label = key_name(self, active.binding), active.binding.description
        if not self.app.for_fingers:
            if active.binding == self._selected:
                return _Key(active, [plain(f"{name} {label}", "$on-accent on $accent")])
            return _Key(active, [plain(name, "bold $accent") + " " + plain(label)])
        name = name.replace("Ctrl+", "^")
        width = max(len(name), len(label), 4)
        return _Key(
            active,
            [plain(label.center(width), "bold $accent"), plain(name.center(width), "$muted")],
        )

    def on_click(self, event: events.Click) -> None:
        active = next((active for end, active in self._ends if event.x < end), None)
        selected = self._selected
        self._select(None)
        if active is None:
            return
        if active.binding != selected and self._selects_first(active.binding):
            self._select(active.binding)
            self._page.flash(f"Tap {active.binding.description} again to go on.", "accent")
        else:
            run_binding(active)

    def _selects_first(self, binding: Binding) -> bool:
        is_small = (self.app.short or self.app.touch) and not self.app.for_fingers
        return is_small and binding.action.removeprefix("screen.") in self._page.COSTLY

    def _select(self, binding: Binding | None) -> None:
        if self._lapse:
            self._lapse.stop()
            self._page.clear_flash()
        self._selected, self._lapse = binding, None
        if binding:
            self._lapse = self.set_timer(_SELECTED_SECONDS, lambda: self._select(None))
        self.refresh()
