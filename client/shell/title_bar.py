"""The top row of every page."""

from typing import TYPE_CHECKING

from textual.content import Content
from textual.widget import Widget

from client.widgets.text import plain, shortened

if TYPE_CHECKING:
    from client.shell.app import ClientApp

_SHORTEST_NAME = 8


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
        name = self.app.player.name if self.app.player else ""
        room = self.size.width - title.cell_length
        if room - 2 < min(len(name), _SHORTEST_NAME):
            return title
        who = plain(shortened(name, room - 2), "$muted")
        return title + " " * (room - who.cell_length) + who
