"""The name in large letters."""

from collections.abc import Sequence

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
        lines: Sequence[str] = _STROKES if self.app.look.ascii else _BLOCKS
        if self.size.height >= 2 * len(lines) and not self.app.look.ascii:
            lines = _doubled(lines)
        margin = " " * ((self.size.width - len(lines[0])) // 2)
        return blocks("\n".join(margin + line for line in lines), "$accent")


def _doubled(lines: Sequence[str]) -> list[str]:
    return [
        "".join("██" if block in inked else "  " for block in line)
        for line in lines
        for inked in ("█▀", "█▄")
    ]
