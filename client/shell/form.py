"""A dialog of a few fields, which stays open until the server accepts them."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from pydantic import ValidationError
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, Static

from client.managing import wording
from client.shell.dialogs import Dialog, button
from client.widgets.text import plain
from protocol.errors import Code, Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Field:
    label: str
    value: str = ""
    placeholder: str = ""
    secret: bool = False
    digits_only: bool = False
    max_length: int = 100


class Form(Dialog[T]):
    """Answers what `submit(*values)` returns, and shows its refusal.

    `remark(*values)` is shown under the fields as they are typed.
    """

    DEFAULT_CSS = """
    Form .row { height: 1; margin-bottom: 1; }
    Form .row > Static { width: auto; color: $muted; margin-right: 2; }
    Form .row > Input { width: 1fr; }
    Form #remark { min-height: 2; }
    """
    BINDINGS = [
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(
        self,
        title: str,
        text: str,
        fields: Sequence[Field],
        submit: Callable[..., Awaitable[T]],
        *,
        verb: str = "OK",
        remark: Callable[..., str] = lambda *values: "",
    ) -> None:
        super().__init__(title, text)
        self._labels = [field.label for field in fields]
        self._inputs = [
            Input(
                field.value,
                field.placeholder,
                password=field.secret,
                restrict="[0-9]*" if field.digits_only else None,
                max_length=field.max_length,
                compact=True,
            )
            for field in fields
        ]
        self._submit, self._verb, self._remark = submit, verb, remark
        self._note = Static(id="remark")
        self._busy = False

    def compose_fields(self) -> ComposeResult:
        width = max(map(len, self._labels))
        for label, field in zip(self._labels, self._inputs, strict=True):
            with Horizontal(classes="row"):
                yield Static(plain(label.ljust(width)))
                yield field
        yield self._note

    def compose_buttons(self) -> ComposeResult:
        yield button(self._verb, "submit")
        yield button("Cancel", "cancel")

    def on_input_changed(self) -> None:
        self._note.update(plain(self._remark(*self._values())))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if event.input is self._inputs[-1]:
            self.action_submit()
        else:
            self.focus_next()

    def action_submit(self) -> None:
        if not self._busy:
            self._busy = True
            self.run_worker(self._send())

    def _values(self) -> list[str]:
        return [field.value for field in self._inputs]

    async def _send(self) -> None:
        try:
            self.answer(await self._submit(*self._values()))
        except Refusal as refusal:
            self._note.update(plain(refusal.message, "$bad"))
        except ValidationError as error:
            self._note.update(plain(wording.invalid(error), "$bad"))
        finally:
            self._busy = False


def manager_form(
    title: str, text: str, make: Callable[[str, str], Awaitable[T]], verb: str, name: str = ""
) -> Form[T]:
    """Calls `make` with a name and a password that was typed the same twice."""

    async def submit(name: str, password: str, again: str) -> T:
        if password != again:
            raise Refusal(Code.BAD_REQUEST, "The two passwords differ.")
        return await make(name, password)

    secret = partial(Field, secret=True, max_length=256)
    fields = [Field("Name", name), secret("Password"), secret("Password again")]
    return Form(title, text, fields, submit, verb=verb)
