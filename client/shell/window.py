"""How a screen follows the size of the window."""

from typing import TYPE_CHECKING, Any, get_args

from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from client.widgets.sizes import TALL, Shape, holds
from client.widgets.text import plain

if TYPE_CHECKING:
    from client.shell.app import ClientApp


class TooSmall(Widget):
    """Covers its screen while the terminal is too small for it."""

    app: "ClientApp"

    def render(self) -> Content:
        width, height = self.app.size
        needs = " or ".join(f"{least.width}×{least.height}" for least in self.app.LEAST_SIZES)
        return plain("Make the window larger\n", "bold") + plain(
            f"It is {width}×{height}, and Parlour needs {needs}.", "$muted"
        )


def fit_to_window(screen: Screen[Any], app: "ClientApp") -> None:
    """Give a screen the classes of the window's shape and height, before it is first laid out."""
    classes = {shape: shape == app.shape for shape in get_args(Shape)}
    fits = any(holds(app.size, least) for least in app.LEAST_SIZES)
    classes |= {"too-small": not fits, "fingers": app.for_fingers}
    classes |= {"rows-32": 32 <= app.size.height < TALL, "rows-40": app.size.height >= TALL}
    screen.update_classes(classes, animate=False)
