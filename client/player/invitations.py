"""Answering a challenge, or an offer of a rematch."""

import asyncio

from textual.widgets import Input

from client.games.app import GameApp
from client.games.registry import game_title
from client.shell.dialogs import Confirm, Dialog
from protocol.errors import Refusal
from protocol.rooms import CancelRoom, Invitation, JoinRoom

LOOK_AGAIN_SECONDS = 0.2


class _Question(Confirm):
    """Also ends if a race or tournament game closes it, which declines."""

    accepted = False

    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, text, yes="Play", no="Decline")
        self.gone = asyncio.Event()

    def action_yes(self) -> None:
        self.accepted = True
        super().action_yes()

    def on_unmount(self) -> None:
        self.gone.set()


class Invitations:
    """Only each player's latest counts, so nobody can pile up questions on another's screen."""

    def __init__(self, app: GameApp) -> None:
        self._app = app
        self._latest: dict[str, Invitation] = {}

    def receive(self, invitation: Invitation) -> None:
        waiting = self._latest.get(invitation.name)
        # The server repeats an unanswered one after each new connection.
        if not waiting or waiting.room != invitation.room:
            self._latest[invitation.name] = invitation
        if not waiting:
            self._app.call_later(self._app.run_worker, self._answer(invitation.name))

    async def _answer(self, name: str) -> None:
        """Ask at the first free moment, so that a key meant for a board or chat never answers."""
        app = self._app
        connection, title = app.connection, _title(self._latest[name])
        app.ring()
        if _in_play(app):
            app.toast("You can answer when you leave or finish this game.", title)
        elif _is_typing(app):
            app.toast("You can answer when you have sent your line.", title)
        while name in self._latest and not connection.ended:
            if _in_play(app) or _is_typing(app) or isinstance(app.screen, Dialog) or not app.player:
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
                continue
            invitation = self._latest[name]
            await self._ask(invitation)
            if self._latest[name] is invitation:
                del self._latest[name]

    async def _ask(self, invitation: Invitation) -> None:
        app = self._app
        if app.game_screen and app.game_screen.state.room == invitation.room:
            return  # Both asked for the rematch at once.
        text = f"{game_title(invitation.game)}: {invitation.summary}"
        question = _Question(_title(invitation), text)
        await app.push_screen(question)
        await question.gone.wait()
        try:
            if question.accepted:
                await app.play(JoinRoom(room=invitation.room))
            else:
                app.send_quietly(CancelRoom(room=invitation.room))
        except Refusal as refusal:
            app.toast(refusal.message)


def _title(invitation: Invitation) -> str:
    rematch = invitation.rematch_of is not None
    return f"{invitation.name} {'offers a rematch' if rematch else 'challenges you'}"


def _is_typing(app: GameApp) -> bool:
    return isinstance(app.focused, Input) and bool(app.focused.value)


def _in_play(app: GameApp) -> bool:
    return app.game_screen is not None and app.game_screen.playing
