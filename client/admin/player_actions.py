"""What a manager can do about one account."""

from client.connection import Connection
from client.managing import wording
from client.managing.requests import pages
from client.shell.dialogs import Choose, Confirm, Notice
from client.shell.form import Field, Form
from client.shell.page import Page
from client.widgets.menu import Item
from protocol import managing as wire
from protocol.base import Ok, Request
from protocol.errors import Code, Refusal
from protocol.groups import MergePlayers
from protocol.text import name_key


async def find_member(connection: Connection, name: str) -> wire.Member:
    async for page in pages(connection, wire.ListPlayers(search=name)):
        for member in page.players:
            if name_key(member.name) == name_key(name):
                return member
    raise Refusal(Code.NOT_FOUND, f"Nobody here is called {name}.")


async def manage_player(page: Page, member: wire.Member, remark: str = "") -> None:
    facts = [
        f"Number {member.number}",
        wording.groups_of(member),
        wording.account_status(member),
        remark,
    ]
    about = " · ".join(filter(None, facts))
    if action := await page.ask(
        Choose(member.name, _choices(member, page.app.server_revision), about)
    ):
        await action(page, member)


def _choices(member: wire.Member, revision: int) -> list[Item]:
    rename = Item("Rename", _rename, "Scores and devices follow")
    if member.role == "manager":
        return [rename, Item("Remove as manager", _demote, "They become a player")]
    return [
        rename,
        Item("New PIN", _new_pin, "For a player who is locked out"),
        Item("Kick", _kick, "Sign them out" if member.online else "Not online", member.online),
        Item("Unmute" if member.muted else "Mute", _mute, "In chat"),
        Item("Unban" if member.banned else "Ban", _ban, "Their scores are kept"),
        Item("Delete", _delete, "With their scores, for good"),
        *([Item("Merge into…", _merge, "If this is a stray account")] if revision > 0 else []),
    ]


async def _rename(page: Page, member: wire.Member) -> None:
    async def rename(name: str) -> str:
        await page.connection.request(wire.RenamePlayer(name=member.name, new_name=name))
        return name

    fields = [Field("New name", member.name)]
    if name := await page.ask(Form(f"Rename {member.name}", "", fields, rename, verb="Rename")):
        page.flash(f"{member.name} is now called {name}.", "good")


async def _new_pin(page: Page, member: wire.Member) -> None:
    warning = "It works on any device, replaces their old PIN and password, and signs them out."
    if await page.ask(Confirm(f"Give {member.name} a new PIN?", warning)):
        pin = await page.connection.request(wire.NewPin(name=member.name))
        text = f"Name: {pin.name}\nPIN:  {pin.pin}\n\nWrite it down: it is not shown again."
        await page.ask(Notice("New PIN", text))


async def _kick(page: Page, member: wire.Member) -> None:
    await _do(page, wire.KickPlayer(name=member.name), f"{member.name} has been signed out.")


async def _mute(page: Page, member: wire.Member) -> None:
    outcome = "can chat again" if member.muted else "is muted"
    await _do(
        page, wire.MutePlayer(name=member.name, muted=not member.muted), f"{member.name} {outcome}."
    )


async def _ban(page: Page, member: wire.Member) -> None:
    name = member.name
    if member.banned:
        await _do(page, wire.BanPlayer(name=name, banned=False), f"{name} can sign in again.")
        return
    warning = "They are signed out and kept out, and lose the games they are playing with others."
    if await page.ask(Confirm(f"Ban {name}?", warning, yes="Ban", careful=True)):
        await _do(page, wire.BanPlayer(name=name), f"{name} is banned.")


async def _delete(page: Page, member: wire.Member) -> None:
    warning = "Their account and all their scores go. This can't be undone."
    if await page.ask(Confirm(f"Delete {member.name}?", warning, yes="Delete", careful=True)):
        await _do(page, wire.DeletePlayer(name=member.name), f"{member.name} has been deleted.")


async def _merge(page: Page, member: wire.Member) -> None:
    async def find(typed: str) -> list[wire.Member]:
        listed = await page.connection.request(wire.ListPlayers(search=typed, role="player"))
        if others := [other for other in listed.players if other.number != member.number]:
            return others
        raise Refusal(Code.NOT_FOUND, "Nobody else matches.")

    name = member.name
    fields = [Field("The right account", "", "part of a name, a number or a group")]
    if not (others := await page.ask(Form(f"Merge {name}", "", fields, find, verb="Find"))):
        return
    items = [Item(other.name, other.name, wording.groups_of(other)) for other in others]
    if not (into := await page.ask(Choose(f"Merge {name} into whom?", items))):
        return
    warning = f"{into} gets the results, games and groups. {name} is deleted. This can't be undone."
    if await page.ask(Confirm(f"Merge {name} into {into}?", warning, yes="Merge", careful=True)):
        await _do(page, MergePlayers(name=name, into=into), f"{name} is merged into {into}.")


async def _demote(page: Page, member: wire.Member) -> None:
    name, warning = member.name, "They are signed out, and can come back as a player."
    if await page.ask(Confirm(f"Remove {name} as manager?", warning, yes="Remove", careful=True)):
        await _do(page, wire.RemoveManager(name=name), f"{name} is no longer a manager.")


async def _do(page: Page, request: Request[Ok], outcome: str) -> None:
    await page.connection.request(request)
    page.flash(outcome, "good")
