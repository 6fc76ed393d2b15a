"""Driving a client as its user does, through Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager

from textual.events import Key, MouseDown, MouseUp

from client.player.app import PlayerApp
from client.shell.sign_in import SignInScreen

PATIENCE_SECONDS = 60


class User:
    """Someone at a terminal. `app` and `pilot` are there for whatever this does not cover."""

    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def screen(self):
        return self.app.screen

    def lines(self):
        """The rows of the terminal, as drawn."""
        return [strip.text for strip in self.screen._compositor.render_strips()]

    def text(self):
        return "\n".join(self.lines())

    async def until(self, condition, what="the condition"):
        """Wait until `condition()` is true, and return its value."""
        deadline = asyncio.get_running_loop().time() + PATIENCE_SECONDS
        while not (value := condition()):
            if self.app._exception:
                raise self.app._exception
            if asyncio.get_running_loop().time() > deadline:
                raise AssertionError(f"Gave up waiting for {what}:\n{self.text()}")
            await asyncio.sleep(0.02)
        return value

    async def sees(self, text):
        await self.until(lambda: text in self.text(), repr(text))

    async def no_longer_sees(self, text):
        await self.until(lambda: text not in self.text(), f"{text!r} to go")

    async def reaches(self, kind):
        """Wait until a screen of that class is on top and drawn, and return it."""
        await self.until(
            lambda: (
                isinstance(self.screen, kind) and self.screen.is_mounted and self.text().strip()
            ),
            kind.__name__,
        )
        return self.screen

    async def press(self, *keys):
        await self.pilot.press(*keys)
        if self.app.type_ahead.holding:
            await self.until(lambda: not self.app.type_ahead.holding, "the keys to be taken")
            await self.pilot.pause()

    def burst(self, *keys):
        """Keys that arrive together, before the first has had any effect. `(x, y)` is a click."""
        for key in keys:
            if isinstance(key, str):
                self.app.post_message(Key(key, key if len(key) == 1 else None))
            else:
                for kind in (MouseDown, MouseUp):
                    self.app.post_message(kind(None, *key, 0, 0, 1, False, False, False))

    async def type(self, text):
        await self.press(*text)

    async def click(self, text):
        """Click where `text` first appears, once it does. Wide characters before it mislead."""
        place = None
        # A screen that is still being laid out would move it from under the pointer.
        while True:
            await self.sees(text)
            before, place = place, self.place_of(text)
            if place == before:
                break
            await asyncio.sleep(0.02)
        await self.pilot.click(offset=place)

    def place_of(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines()) if text in line)

    async def play(self, request):
        """Go straight into the room that `request` opens, and return its screen."""
        state = await self.app.connection.request(request)
        with self.app._context():
            self.app.open_room(state)
        return await self.reaches(type(self.app.game_screen))


@asynccontextmanager
async def running(app, size=(80, 24)):
    """Any client, at its first screen."""
    app.console._color_system = None  # The look must not depend on the terminal that runs tests.
    app._apply_look()
    async with app.run_test(size=size, notifications=True) as pilot:
        yield User(app, pilot)


@asynccontextmanager
async def signed_in(url, name="ada", size=(80, 24), app_class=PlayerApp, **options):
    """A client at the menu that follows signing in."""
    async with running(app_class(url, name=name, **options), size) as user:
        await user.until(lambda: not isinstance(user.screen, SignInScreen), "signing in")
        await user.reaches(type(user.screen))
        yield user
