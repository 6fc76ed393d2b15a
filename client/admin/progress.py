"""A progress bar over a page, for work that the manager may cancel."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from client.managing.requests import OnProgress
from client.shell.dialogs import Dialog, Notice
from client.shell.page import Page
from client.widgets.text import plain
from protocol.errors import Refusal

T = TypeVar("T")

_BAR_CELLS = 58


async def with_progress(
    page: Page, title: str, work: Callable[[OnProgress], Awaitable[T]]
) -> T | None:
    """What `work` returns. None if it was cancelled, or refused, which is then shown in full."""
    outcome = await page.ask(_Progress(title, work))
    if isinstance(outcome, Refusal):
        await page.ask(Notice(title, f"{outcome.message}\n\nNothing has changed."))
        return None
    return outcome


class _Progress(Dialog[T | Refusal]):
    AUTO_FOCUS = ""  # A stray Enter must not cancel minutes of work.

    def __init__(self, title: str, work: Callable[[OnProgress], Awaitable[T]]) -> None:
        super().__init__(title)
        self._work = work
        self._bar = Static(_bar("Starting", 0, 0), id="text")

    def compose_fields(self) -> ComposeResult:
        yield self._bar

    def on_mount(self) -> None:
        self.run_worker(self._run())

    async def _run(self) -> None:
        try:
            self.answer(await self._work(lambda *progress: self._bar.update(_bar(*progress))))
        except Refusal as refusal:
            self.answer(refusal)


def _bar(stage: str, done: int, total: int) -> Content:
    share = min(done / total, 1) if total else 0
    filled = round(share * _BAR_CELLS)
    return (
        plain(f"{stage}…\n")
        + plain("━" * filled, "$accent")
        + plain("─" * (_BAR_CELLS - filled), "$line")
        + (f" {share:>4.0%}" if total else "")
    )
