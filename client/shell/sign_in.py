"""The first screen. It is drawn before the connection's libraries are even imported."""

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Static

from client.errors import KeyChanged
from client.shell.page import Page
from client.widgets.logo import Logo
from client.widgets.text import plain
from protocol.errors import Code, Refusal
from protocol.lan import fingerprint

if TYPE_CHECKING:
    from protocol.accounts import Welcome

_FIELD_WANTED: dict[str, str] = {
    Code.PASSWORD_REQUIRED: "password",
    Code.WRONG_PASSWORD: "password",
    Code.CODE_REQUIRED: "code",
    Code.WRONG_CODE: "code",
}


class _NameInput(Input):
    """Lets `?` ask for help, unless it is typed within a name."""

    BINDINGS = [Binding("question_mark", "screen.help", "Help", priority=True)]

    def check_consume_key(self, key: str, character: str | None) -> bool:
        untouched = self.selected_text == self.value
        return super().check_consume_key(key, character) and not (character == "?" and untouched)


class SignInScreen(Page):
    """Asks for a name, then for whatever else the server wants."""

    TITLE = "Sign in"
    AUTO_FOCUS = "#name"
    BINDINGS = [
        Binding("enter", "submit", "Sign in", priority=True),
        Binding("f2", "app.find_server", "Find a server"),
        Binding("f3", "app.host", "Host"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._fields = {
            "name": _NameInput(id="name", max_length=100, compact=True),
            "password": Input(id="password", password=True, max_length=256, compact=True),
            "code": Input(id="code", max_length=100, compact=True),
        }
        self._message = Static(id="message")
        self._busy = False

    def compose_body(self) -> ComposeResult:
        secret = "PIN" if self.app.guest else "Password or PIN"
        labels = {"name": "Your name", "password": secret, "code": "Join code"}
        with Vertical(id="sign-in"):
            yield Logo()
            yield Static(self.app.TAGLINE, classes="tagline")
            for key, field in self._fields.items():
                with Horizontal(id=f"{key}-row", classes="field"):
                    yield Static(labels[key])
                    yield field
            yield self._message

    def help_text(self) -> str:
        return self.app.SIGN_IN_HELP

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    @property
    def typed_name(self) -> str:
        return self._fields["name"].value

    def begin(self, name: str, message: str = "", *, submit: bool = False) -> None:
        """Start afresh, and connect to the server meanwhile."""
        self.cancel_connecting()
        self._fields["name"].value = name
        self._fields["name"].select_all()
        self._fields["name"].focus()
        self._hide_secrets()
        self._say(message)
        self._show_server()
        if submit:
            self.action_submit()
        else:
            self.attempt(self._connect_early())

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.input.id == "name" and not self._busy:
            self._hide_secrets()

    def action_submit(self) -> None:
        if not self._fields["name"].value.strip():
            self._say("Type a name first.")
        elif not self._busy:
            self._busy = True
            # Read now: keys pressed while the server is reached must not change who signs in.
            name, password, code = (field.value for field in self._fields.values())
            self.attempt(self._sign_in(name, password or None, code.strip() or None))

    def cancel_connecting(self) -> None:
        """A late answer from one server must not be taken for another's."""
        self.workers.cancel_node(self)
        if self._busy:
            self._busy = False
            self._say("")

    def _show_server(self, shown_key: str | None = None) -> None:
        proof = f" Fingerprint {shown_key}" if shown_key else ""
        self.set_status(plain(f"{self.app.DOING} {self.app.server_label}.{proof}", "$muted"))

    async def _connect(self) -> None:
        await self.app.connect()
        # A guest's own hop, from the browser to the host, is not encrypted.
        if self.app.server and not self.app.guest:
            self._show_server(self.connection.fingerprint)

    async def _connect_early(self) -> None:
        try:
            await self._connect()
        except Refusal as refusal:
            self._say(refusal.message)

    async def _sign_in(self, name: str, password: str | None, code: str | None) -> None:
        self._say("Signing in…", "$muted")
        try:
            welcome = await self._login(name, password, code)
        except Refusal as refusal:
            with self.prevent(Input.Changed):
                self._fields["name"].value = name
            self._explain(refusal)
        else:
            self._hide_secrets()
            self._say("")
            self.app.enter(welcome)
        finally:
            self._busy = False

    async def _login(self, name: str, password: str | None, code: str | None) -> "Welcome":
        try:
            await self._connect()
        except KeyChanged as change:
            if self.app.guest or not await self._trusts(change):
                raise
            self.app.keyring.trust(change.place, change.key_hash)
            await self._connect()
        login = partial(self.connection.login, name, code=code, manager=self.app.MANAGERS_ONLY)
        try:
            return await login(password)
        except Refusal as refusal:
            if refusal.code != Code.PASSWORD_REQUIRED or not (given := self.app.take_password()):
                raise
            return await login(given)

    async def _trusts(self, change: KeyChanged) -> bool:
        from client.shell.dialogs import Prompt

        text = (
            f"{change.message}\n\n"
            f"Last time  {fingerprint(change.pinned)}\n"
            f"Now        {fingerprint(change.key_hash)}\n\n"
            "If the host shows you the same new fingerprint, type trust to accept it."
        )
        answer = await self.ask(Prompt("The server's key has changed", text))
        return (answer or "").strip().casefold() == "trust"

    def _explain(self, refusal: Refusal) -> None:
        asking = refusal.code in (Code.PASSWORD_REQUIRED, Code.CODE_REQUIRED)
        self._say(refusal.message, "$ink" if asking else "$bad")
        if wanted := _FIELD_WANTED.get(refusal.code):
            self.query_one(f"#{wanted}-row").display = True
            self._fields[wanted].clear()
            self._fields[wanted].focus()

    def _hide_secrets(self) -> None:
        for key in ("password", "code"):
            self._fields[key].clear()
            self.query_one(f"#{key}-row").display = False

    def _say(self, message: str, style: str = "$bad") -> None:
        self._message.update(plain(message, style))
