"""The player's application: its menus, and the invitations and event games that arrive."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.screen import Screen

from client.games.app import GameApp
from client.games.registry import PACKAGES, TAGLINE

# Whatever needs pydantic is imported where it is used, after the first screen is drawn.
if TYPE_CHECKING:
    from client.connection import Connection
    from client.events.opener import GameOpener
    from client.events.tournaments.places import Places
    from client.games.screen import GameScreen
    from client.player.set_work import SetWork
    from protocol.accounts import Welcome


class PlayerApp(GameApp):
    TAGLINE = TAGLINE
    SIGN_IN_HELP = """
        Type a name and press Enter. A new name makes a new player, and this device remembers
        that the name is yours. Names may be in any script, up to 40 characters.

        To use your name on another device, first set a password under Settings. If you were
        given a slip with a PIN, type the name or the number on it, and then the PIN.
    """

    opener: "GameOpener"
    places: "Places"
    set_work: "SetWork"

    def home_screen(self, welcome: "Welcome") -> Screen[None]:
        if welcome.role == "manager" and not self.guest:
            from client.admin.menu import ManagerMenu
            from client.player.play import PlayScreen

            return ManagerMenu(PlayScreen)
        from client.player.main_menu import MainMenu

        return MainMenu(welcome)

    def connected(self, connection: "Connection") -> None:
        from client.events.opener import GameOpener
        from client.events.tournaments.places import Places
        from client.player.cover import Cover
        from client.player.invitations import Invitations
        from client.player.set_work import SetWork
        from protocol.lobby import RoomQuestion
        from protocol.rooms import Attendance, Invitation

        super().connected(connection)
        self.attendance = {}
        self.opener = GameOpener(self, connection)
        self.places = Places(self, connection)
        connection.listen(Attendance, lambda push: self.attendance.update({push.room: push}))
        self.set_work = SetWork(self, connection)
        Cover(self, connection)
        invitations = Invitations(self)
        connection.listen(Invitation, invitations.receive)
        connection.listen(RoomQuestion, invitations.receive)

    def enter(self, welcome: "Welcome") -> None:
        from protocol.lobby import ListGames

        self.last_game = welcome.last_game if welcome.last_game in PACKAGES else None
        super().enter(welcome)
        self.opener.signed_in.set()
        if self.server is None:
            # A server that has just started reads its word file now, not at Play game.
            self.send_quietly(ListGames())

    def open_profile(self, number: int) -> None:
        from client.player.profile import ProfileScreen

        if self.server_revision > 0:
            self.push_screen(ProfileScreen(number))
        else:
            self.toast("This server is too old for profiles.")

    def side_panels(self, screen: "GameScreen") -> ComposeResult:
        from client.events.races.panel import RacePanel
        from client.events.tournaments.panel import PlacePanel

        if screen.state.event:
            yield RacePanel(screen, self.opener.latest_race)
        yield PlacePanel(screen, self.places)
