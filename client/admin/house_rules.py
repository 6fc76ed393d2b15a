"""House rules, and announcements."""

from client.admin.audit_log import AuditLogScreen
from client.admin.blocklist import BlocklistScreen
from client.managing import wording
from client.shell.dialogs import Choose
from client.shell.form import Field, Form
from client.shell.menu_page import MenuPage
from client.shell.page import Page
from client.widgets.menu import Heading, Item
from protocol.base import Ok
from protocol.managing import MAX_ANNOUNCEMENT_LENGTH, Announce, GetRules, Rules, SetRules


async def announce(page: Page) -> None:
    async def send(text: str) -> Ok:
        return await page.connection.request(Announce(text=text))

    fields = [Field("Message", max_length=MAX_ANNOUNCEMENT_LENGTH)]
    text = "Everyone who is signed in sees it at once, whatever they are playing."
    await page.ask(Form("Announcement", text, fields, send, verb="Send"))


class HouseRulesScreen(MenuPage):
    TITLE = "House rules"
    HELP = """
        Registration decides who may make a new name. Those who have one can always sign in.

        With shared computers on, devices remember nobody, so each player signs in with a PIN
        or a password every time.

        Nobody can start a closed game, but games in play go on, and set work can be done.
        A group can have its own open games and chat setting.
    """

    async def load(self) -> None:
        await self._ask_for(GetRules())

    async def choose(self, value: SetRules | str) -> None:
        if isinstance(value, SetRules):
            await self._ask_for(value)
        elif value == "registration":
            await self._registration()
        else:
            self.app.push_screen(AuditLogScreen() if value == "audit" else BlocklistScreen())

    async def _ask_for(self, request: GetRules | SetRules) -> Rules:
        rules = self._rules = await self.connection.request(request)
        shared = rules.shared_computers
        self.menu.show(
            [
                Heading("Signing in"),
                Item("Registration", "registration", wording.registration(rules)),
                Item(
                    "Shared computers",
                    SetRules(shared_computers=not shared),
                    "On: devices remember nobody" if shared else "Off",
                ),
                Heading("Games"),
                *(
                    Item(game.capitalize(), SetRules(games={game: not on}), wording.openness(on))
                    for game, on in rules.games.items()
                ),
                Heading("Talking"),
                Item("Chat", SetRules(chat=not rules.chat), wording.on_or_off(rules.chat)),
                Item("Blocked words", "blocklist", "In names, chat and games"),
                Heading(),
                Item("Audit log", "audit", "What managers have done"),
            ]
        )
        return rules

    async def _registration(self) -> None:
        items = [Item(label, value) for value, label in wording.REGISTRATION.items()]
        question = Choose(
            "Registration", items, "Who may make a new name?", start=self._rules.registration
        )
        choice = await self.ask(question)
        if choice == "code":
            fields = [Field("Join code", self._rules.join_code, "leave empty to have one made")]
            text = "New players type this once. Its case does not matter."
            await self.ask(Form("Join code", text, fields, self._set_code, verb="Save"))
        elif choice:
            await self._ask_for(SetRules(registration=choice))

    async def _set_code(self, code: str) -> Rules:
        return await self._ask_for(SetRules(join_code=code))
