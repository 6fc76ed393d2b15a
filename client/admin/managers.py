"""Making the first manager, and adding another."""

from client.shell.app import ClientApp
from client.shell.dialogs import Confirm
from client.shell.form import manager_form
from client.shell.page import Page
from protocol.accounts import Welcome
from protocol.errors import Code, Refusal
from protocol.managing import AddFirstManager, AddManager, GetFirstManager, ListPlayers

_NAMES_SHOWN = 6


async def offer_first_manager(app: ClientApp, suggested: str) -> Welcome | None:
    """On a host that has none. The new manager is signed in."""
    if not (await app.connection.request(GetFirstManager())).wanted:
        return None

    async def make(name: str, password: str) -> Welcome:
        await app.connection.request(AddFirstManager(name=name, password=password))
        return await app.connection.login(name, password, manager=True)

    text = (
        "This server has no manager yet. Its data is yours, so you can be the first. "
        "Choose a name that no player has."
    )
    form = manager_form("The first manager", text, make, "Create", suggested)
    return await app.push_screen_wait(form)


async def add_manager(page: Page) -> None:
    async def add(name: str, password: str) -> str:
        request = AddManager(name=name, password=password)
        try:
            await page.connection.request(request)
        except Refusal as refusal:
            if refusal.code != Code.NAME_TAKEN or not await page.ask(_promotion(refusal)):
                raise
            await page.connection.request(request.model_copy(update={"promote": True}))
        return name

    names = [m.name for m in (await page.connection.request(ListPlayers(role="manager"))).players]
    listed = ", ".join(names[:_NAMES_SHOWN]) + (", …" if len(names) > _NAMES_SHOWN else "")
    text = (
        "A manager can do all that you can, and signs in with a password.\n"
        f"Managers now: {listed}. Remove one under Players."
    )
    if name := await page.ask(manager_form("Add another manager", text, add, "Add")):
        page.flash(f"{name} is now a manager.", "good")


def _promotion(taken: Refusal) -> Confirm:
    text = f"{taken.message}\nMake that player a manager, with the password you typed?"
    return Confirm("That name is in use", text, careful=True)
