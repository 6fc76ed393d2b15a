"""The guests' URL, for a phone's camera."""

import segno
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from client.shell.page import Page
from client.widgets.text import plain

_LIGHT, _DARK = "#ffffff", "#000000"


class QrCodeScreen(Page):
    TITLE = "Play in a browser"
    HELP = "Guests join this computer's network, then scan the code or type the address."
    DEFAULT_CSS = """
    QrCodeScreen #body > Static { text-align: center; }
    QrCodeScreen #url { margin-top: 1; }
    """

    def __init__(self, url: str) -> None:
        super().__init__()
        self._url = url

    def compose_body(self) -> ComposeResult:
        if not self.look.ascii:
            yield Static(qr_drawing(self._url))
        yield Static(plain(self._url, "bold"), id="url")


def qr_drawing(url: str, scale: int = 1) -> Content:
    """Two rows of the code to a line, in colours that no theme changes."""
    rows = [
        [_DARK if dark else _LIGHT for dark in row]
        for row in segno.make_qr(url).matrix_iter(scale, border=2)
    ]
    if len(rows) % 2:
        rows.append([_LIGHT] * len(rows))
    return Content("\n").join(
        Content.assemble(*(("▄", f"{b} on {a}") for a, b in zip(upper, lower, strict=True)))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
