"""A menu of things to do, which is loaded again after each."""

from collections.abc import Awaitable, Callable

from client.shell.menu_page import MenuPage


class TaskPage(MenuPage):
    """Each item's value is a function to await."""

    async def choose(self, value: Callable[[], Awaitable[object]]) -> None:
        await value()
        if self.is_active:
            await self.load()

    def on_screen_resume(self) -> None:
        # After a dialog, the task that asked is still running.
        if not any(worker.node is self and worker.is_running for worker in self.workers):
            self.attempt(self.load(), only="load")
