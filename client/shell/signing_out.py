"""Sign out, and the PIN for a player whom no device will remember."""

import secrets

from client.shell.dialogs import Confirm, Notice
from client.shell.page import Page
from client.widgets.text import plain
from protocol.accounts import PIN_DIGITS, SetPin, Welcome


async def give_pin(page: Page, player: Welcome) -> Welcome:
    """Returns the player as they now are."""
    lowest = 10 ** (PIN_DIGITS - 1)
    pin = str(lowest + secrets.randbelow(9 * lowest))
    await page.connection.request(SetPin(pin=pin))
    text = (
        plain("Your PIN is ")
        + plain(pin, "bold $accent")
        + plain(f"\n\nWrite it down. Next time, give your name or your number, {player.number}, ")
        + "and then this PIN."
    )
    await page.ask(Notice("To come back", text))
    return player.model_copy(update={"has_pin": True})


async def sign_out(page: Page) -> None:
    app, player = page.app, page.app.player
    if player is None:
        return
    if player.keep_token:
        text = f"This device will forget {player.name}. "
        if player.has_pin or player.has_password:
            text += f"To come back you will need your {'PIN' if player.has_pin else 'password'}."
        else:
            text += "You will be given a PIN to come back with."
        if not await page.ask(Confirm("Sign out?", text, yes="Sign out", no="Stay")):
            return
    if not (player.has_pin or player.has_password):
        app.player = await give_pin(page, player)
    await page.connection.sign_out()
    app.change_settings(name="")
    app.sign_out()
