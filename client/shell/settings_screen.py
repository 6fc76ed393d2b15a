"""Settings: the look, the bell and the password."""

from client.shell.dialogs import Prompt
from client.shell.menu_page import CardPage
from client.widgets.menu import Entry, Heading, Item, Menu
from protocol.accounts import MIN_PASSWORD_LENGTH, SetPassword
from protocol.errors import Code, Refusal


class SettingsScreen(CardPage):
    TITLE = "Settings"
    DEFAULT_CSS = "SettingsScreen .card { width: 64; }"

    def on_mount(self) -> None:
        self.menu.show(self._entries())

    def help_text(self) -> str:
        text = "Choose ASCII if boards or borders look broken in your font."
        if self.app.can_remember:
            text += " The theme, the characters and the bell are remembered on this device."
        if not self.app.guest:
            text += " With NO_COLOR set, or in a terminal of 16 colours, there is only one theme."
        if self.app.takes_passwords:
            text += "\n\nA password lets you sign in from any device."
        return text

    def _entries(self) -> list[Entry]:
        settings, player = self.app.settings, self.app.player
        entries: list[Entry] = [
            Heading("This device"),
            Item("Theme", "theme", "Light" if settings.theme == "light" else "Dark"),
            Item("Characters", "ascii", "ASCII only" if settings.ascii else "Lines and blocks"),
            Item("Bell on your turn", "bell", "On" if settings.bell else "Off"),
        ]
        if player and self.app.takes_passwords:
            verb = "Change" if player.has_password else "Set"
            entries += [
                Heading(f"Registration number {player.number}"),
                Item(f"{verb} password", "password", "To sign in on another device"),
            ]
        return entries

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        settings = self.app.settings
        if event.value == "password":
            self.attempt(self._set_password(), only="password")
        elif event.value == "theme":
            self.app.change_settings(theme="dark" if settings.theme == "light" else "light")
        else:
            self.app.change_settings(**{event.value: not getattr(settings, event.value)})
        event.menu.show(self._entries())

    async def _set_password(self) -> None:
        if not (player := self.app.player):
            return
        questions = [
            f"Choose a password of at least {MIN_PASSWORD_LENGTH} characters.",
            "Type the new password again.",
        ]
        if player.has_password:
            questions.insert(0, "Type your current password.")
        answers = []
        for question in questions:
            if (answer := await self.ask(Prompt("Password", question, secret=True))) is None:
                return
            answers.append(answer)
        *current, password, again = answers
        if password != again:
            raise Refusal(Code.BAD_REQUEST, "The two differ, so nothing was changed.")
        await self.connection.request(
            SetPassword(password=password, current=current[0] if current else None)
        )
        self.app.player = player.model_copy(update={"has_password": True})
        self.menu.show(self._entries())
        self.flash("Your password is set.", "good")
