"""A client that is only a projector, and signs in as nobody."""

from textual import events
from textual.screen import Screen

from client.events.projector.screen import Projector
from client.shell.app import ClientApp
from client.shell.dialogs import Prompt
from protocol.errors import Code, Refusal
from protocol.events import Projection, ShowProjection


class ProjectorApp(ClientApp):
    def get_default_screen(self) -> Screen[None]:
        return _OwnProjector()

    def on_ready(self, event: events.Ready) -> None:  # type: ignore[override]
        event.prevent_default()  # There is no sign-in to begin.


class _OwnProjector(Projector):
    _code: str | None = None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    async def fetch(self) -> Projection:
        await self.app.connect()
        return await self.connection.request(ShowProjection(code=self._code))

    async def refused(self, refusal: Refusal) -> None:
        await super().refused(refusal)
        if refusal.code in (Code.CODE_REQUIRED, Code.WRONG_CODE):
            self._code = await self.ask(Prompt("Join code", refusal.message, secret=True))
