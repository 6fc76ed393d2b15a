"""What every command of `parlour-admin` shares: signing in, printing, and failing in one line."""

import asyncio
import json
import sys
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import typer
from pydantic import BaseModel
from rich.cells import cell_len

from client.connection import Connection
from client.errors import KeyChanged, Unreachable
from client.managing.requests import OnProgress, pages
from client.settings import Settings
from protocol.base import ReplyT, Request
from protocol.errors import Code, Refusal
from protocol.managing import GetFirstManager
from protocol.text import printable

T = TypeVar("T")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", help="Don't ask for confirmation.")]
OfGroup = Annotated[str | None, typer.Option("--group", metavar="NAME", help="Only this group.")]
OnlyPreview = Annotated[bool, typer.Option("--preview", help="Check it, and change nothing.")]

OFFLINE_SECONDS = 10


@dataclass
class Options:
    """What was given before the command: each command's `context.obj`."""

    server: str | None
    name: str | None
    password: str | None = field(repr=False)


def command_group(*commands: Callable[..., None], **options: Any) -> typer.Typer:
    """Each is named after its function. With no `name`, they go directly under `parlour-admin`."""
    group = typer.Typer(**options)
    for command in commands:
        group.command()(command)
    return group


def run(context: typer.Context, work: Callable[[Connection], Awaitable[T]]) -> T:
    """Sign in as the manager and do `work`. A `Refusal` is left for `main` to report."""
    options: Options = context.obj
    if not options.password:
        options.password = ask_secret("Your password", "PARLOUR_PASSWORD")
    return asyncio.run(_signed_in(options.server, options.name, options.password, work))


def run_with_progress(
    context: typer.Context, work: Callable[[Connection, OnProgress], Awaitable[T]]
) -> T:
    # The bar starts after the password prompt, which it would draw over.
    async def watched(connection: Connection) -> T:
        with progress_bar() as bar:
            return await work(connection, bar)

    return run(context, watched)


def ask(context: typer.Context, request: Request[ReplyT]) -> ReplyT:
    """For a command that is one request."""
    return run(context, lambda connection: connection.request(request))


def ask_for_all(context: typer.Context, request: Request[ReplyT]) -> list[ReplyT]:
    """Every page of a list."""

    async def work(connection: Connection) -> list[ReplyT]:
        return [page async for page in pages(connection, request)]

    return run(context, work)


def fail(reason: str, status: int = 1) -> NoReturn:
    print(f"parlour-admin: {printable(reason)}", file=sys.stderr)
    sys.exit(status)


def check_suffix(option: str, path: Path | None, *suffixes: str) -> None:
    """For a file whose suffix decides its format. `.htm` counts as `.html`."""
    if path is None:
        return
    suffix = path.suffix.lower()
    if (".html" if suffix == ".htm" else suffix) not in suffixes:
        fail(f"{option} takes a file named {' or '.join(suffixes)}, not {path}", 2)


def say(*lines: str) -> None:
    for line in lines:
        print(printable(line))


def print_json(value: object) -> None:
    """Models may be anywhere inside it."""
    print(json.dumps(value, indent=2, default=BaseModel.model_dump))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], empty: str) -> None:
    """Prints `empty` if there are no rows."""
    body = [["" if cell is None else printable(str(cell)) for cell in row] for row in rows]
    if not body:
        say(empty)
        return
    table = [columns, *body]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True))
        say("  ".join(cells).rstrip())


def print_list(
    items: object,
    as_json: bool,
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    empty: str,
) -> None:
    if as_json:
        print_json(items)
    else:
        print_table(columns, rows, empty)


def ask_secret(prompt: str, variable: str, *, twice: bool = False) -> str:
    if not sys.stdin.isatty():
        fail(f"there is no terminal to ask for a password; set {variable}")
    secret: str = typer.prompt(prompt, hide_input=True, confirmation_prompt=twice, err=True)
    return secret


def confirm(question: str, yes: bool) -> None:
    """Fails unless `--yes` was given or the manager agrees. Not for use inside `run`."""
    if yes:
        return
    if not sys.stdin.isatty():
        fail("nothing was changed; add --yes to go ahead")
    if not typer.confirm(printable(question), err=True):
        fail("nothing was changed")


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """On standard error, and only if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda stage, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total or None
        )


async def _signed_in(
    server: str | None, name: str | None, password: str, work: Callable[[Connection], Awaitable[T]]
) -> T:
    # A connection waits for its server for ever, which a script must not.
    def on_change() -> None:
        if not connection.ended:
            now = asyncio.get_running_loop().time()
            deadline.reschedule(None if connection.online else now + OFFLINE_SECONDS)

    connection = Connection(server, on_change=on_change)
    try:
        async with asyncio.timeout(None) as deadline, connection:
            await connection.login(name or await _usual_name(connection), password, manager=True)
            return await work(connection)
    except TimeoutError:
        raise Unreachable("The server went away. Check whether that was done.") from None
    except KeyChanged as change:
        raise Unreachable(f"{change} To accept it, run this with no command.") from None


async def _usual_name(connection: Connection) -> str:
    first = await connection.request(GetFirstManager())
    if first.wanted:
        raise Refusal(
            Code.NOT_FOUND, "There is no manager yet. Run parlour-server add-manager NAME."
        )
    if name := first.only or Settings.load().name:
        return name
    raise Refusal(Code.BAD_REQUEST, "Say which manager you are, with --name before the command.")
