"""The first screen. It is drawn before the connection's libraries are even imported."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widgets import Button, Input, Static

from client.errors import KeyChanged
from client.shell.page import Page
from client.widgets.logo import Logo
from client.widgets.menu import Item
from client.widgets.text import plain
from protocol.errors import Code, Refusal
from protocol.lan import fingerprint

if TYPE_CHECKING:
    from client.shell.dialogs import Confirm
    from protocol.accounts import Welcome

_FIELD_WANTED: dict[str, str] = {
    Code.PASSWORD_REQUIRED: "password",
    Code.WRONG_PASSWORD: "password",
    Code.CODE_REQUIRED: "code",
    Code.WRONG_CODE: "code",
}
_UNKNOWN_NAME = (Code.SIMILAR_NAME, Code.NOT_FOUND)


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
        self._signing_in = ""
        self._says_is_new: str | None = None

    def compose_body(self) -> ComposeResult:
        secret = "Password or PIN" if self.app.takes_passwords else "PIN"
        labels = {"name": "Your name", "password": secret, "code": "Join code"}
        tagline = self.app.TAGLINE.replace(" · ", "\n", 1) if self.app.narrow else self.app.TAGLINE
        with Vertical(id="sign-in"):
            yield Logo()
            yield Static(tagline, classes="tagline")
            for key, field in self._fields.items():
                with Horizontal(id=f"{key}-row", classes="field"):
                    yield Static(labels[key])
                    yield field
            # A phone's keyboard covers the key row.
            go = Button("Sign in", action="screen.submit", compact=True)
            go.can_focus = False
            yield go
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
        self._says_is_new = None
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
        self._signing_in = name
        try:
            welcome = await self._settle_device(await self._login(password, code))
        except Refusal as refusal:
            with self.prevent(Input.Changed):
                self._fields["name"].value = self._signing_in
            self._explain(refusal)
        else:
            self._hide_secrets()
            self._say("")
            self.app.enter(welcome)
        finally:
            self._busy = False

    async def _login(self, password: str | None, code: str | None) -> "Welcome":
        try:
            await self._connect()
        except KeyChanged as change:
            if self.app.guest or not await self._trusts(change):
                raise
            self.app.keyring.trust(change.place, change.key_hash)
            await self._connect()
        while True:
            try:
                return await self.connection.login(
                    self._signing_in,
                    password,
                    code,
                    manager=self.app.MANAGERS_ONLY,
                    remember=None if self.app.can_remember else False,
                    new=True if self._says_is_new == self._signing_in else None,
                )
            except Refusal as refusal:
                if refusal.code == Code.PASSWORD_REQUIRED and (given := self.app.take_password()):
                    password = given
                elif refusal.code not in _UNKNOWN_NAME or not await self._ask_who(refusal):
                    raise

    async def _ask_who(self, refusal: Refusal) -> bool:
        """About a name that nobody has. False if the question is left unanswered."""
        from client.shell.dialogs import Choose
        from protocol.accounts import ListSimilarNames

        typed = " ".join(self._signing_in.split())
        if refusal.code == Code.SIMILAR_NAME:
            names = (await self.connection.request(ListSimilarNames(name=typed))).names
            items = [*(Item(name, name) for name in names), Item("No, I am new here", True)]
            answer = await self.ask(Choose("Did you mean…?", items))
        else:
            text = f"{refusal.message} Register a new player called {typed}?"
            answer = await self.ask(_careful_question("A new player?", text))
        if isinstance(answer, str):
            self._signing_in = answer
        elif answer:
            self._says_is_new = self._signing_in
        return bool(answer)

    async def _settle_device(self, welcome: "Welcome") -> "Welcome":
        """See that the player can come back, and that nobody else can as them."""
        from client.shell.signing_out import give_pin

        if welcome.may_remember:
            text = (
                f"If it is, it will remember {welcome.name} and not ask for the PIN again. "
                "Say no if anyone else uses it."
            )
            if await self.ask(_careful_question("Is this your own device?", text)):
                await self.connection.remember()
                return welcome.model_copy(update={"keep_token": True})
        elif welcome.revision > 0 and not (
            welcome.keep_token or welcome.has_pin or welcome.has_password
        ):
            try:
                return await give_pin(self, welcome)
            except Refusal as refusal:
                self.app.toast(f"This device won't remember you. {refusal.message}", "No PIN")
        return welcome

    async def _trusts(self, change: KeyChanged) -> bool:
        from client.shell.dialogs import Prompt

        gap = "\n" if self.app.narrow else "  "
        text = (
            f"{change.message}\n\n"
            f"Last time{gap}{fingerprint(change.pinned)}\n"
            f"Now      {gap}{fingerprint(change.key_hash)}\n\n"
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


def _careful_question(title: str, text: str) -> "Confirm":
    from client.shell.dialogs import Confirm

    return Confirm(title, text, careful=True)
