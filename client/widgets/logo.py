"""The name in large letters."""

from textual.content import Content
from textual.widget import Widget

from client.widgets.look import ThemedApp
from client.widgets.text import blocks

_BLOCKS = (
    "█▀▀▄ ▄▀▀▄ █▀▀▄ █    ▄▀▀▄ █  █ █▀▀▄",
    "█▄▄▀ █▄▄█ █▄▄▀ █    █  █ █  █ █▄▄▀",
    "█    █  █ █  █ █▄▄▄ ▀▄▄▀ ▀▄▄▀ █  █",
)
_STROKES = (
    r" _        _         _         _ ",
    r"|_)  /\  |_)  |    / \  | |  |_)",
    r"|   /--\ | \  |__  \_/  |_|  | " + "\\",
)


class Logo(Widget):
    app: ThemedApp

    ALLOW_SELECT = False

    def render(self) -> Content:
        lines = _STROKES if self.app.look.ascii else _BLOCKS
        margin = " " * ((self.size.width - len(lines[0])) // 2)
        return blocks("\n".join(margin + line for line in lines), "$accent")
