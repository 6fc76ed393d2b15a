"""The guests' URL, for a phone's camera."""

import segno
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from client.shell.page import Page
from client.widgets.text import plain

_LIGHT, _DARK = "#ffffff", "#000000"
_OTHER_ROWS = 5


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
        self._code = Static()

    def compose_body(self) -> ComposeResult:
        yield self._code
        yield Static(plain(self._url, "bold"), id="url")

    def on_resize(self, _: object) -> None:
        if not self.look.ascii:
            doubled = qr_drawing(self._url, 2)
            rows = doubled.plain.count("\n") + 1
            fits = self.app.shape == "large" and rows + _OTHER_ROWS <= self.app.size.height
            self._code.update(doubled if fits else qr_drawing(self._url))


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
