"""Answering a challenge, an offer of a rematch, or a call back to a game."""

import asyncio
from contextlib import suppress

from textual.screen import ModalScreen
from textual.widgets import Input

from client.games.app import GameApp
from client.games.history import ratings_of
from client.games.registry import PACKAGES, game_entry, game_title
from client.shell.dialogs import Confirm
from client.widgets.text import shortened
from protocol.errors import Refusal
from protocol.lobby import RoomQuestion
from protocol.rooms import CancelRoom, Invitation, JoinRoom

LOOK_AGAIN_SECONDS = 0.2
_NAME_CELLS = 16

Call = Invitation | RoomQuestion


class _Question(Confirm):
    """Also ends if a race or tournament game closes it, which declines."""

    accepted = False

    def __init__(self, title: str, text: str, *, yes: str, no: str) -> None:
        super().__init__(title, text, yes=yes, no=no)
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
        self._latest: dict[str, Call] = {}

    def receive(self, invitation: Call) -> None:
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
            invitation = self._latest[name]
            question = None if _is_busy(app) else await self._question(invitation)
            if question is None or _is_busy(app) or connection.ended:
                await asyncio.sleep(LOOK_AGAIN_SECONDS)
                continue
            await self._ask(invitation, question)
            if self._latest[name] is invitation:
                del self._latest[name]

    async def _question(self, call: Call) -> _Question:
        if isinstance(call, Invitation):
            return _Question(_title(call), await self._terms(call), yes="Play", no="Decline")
        text = f"Open your game of {game_title(call.game)} to answer."
        return _Question(_title(call), text, yes="Open", no="Later")

    async def _ask(self, invitation: Call, question: _Question) -> None:
        app = self._app
        if app.game_screen and app.game_screen.state.room == invitation.room:
            return  # Both asked for the rematch at once.
        await app.push_screen(question)
        await question.gone.wait()
        try:
            if question.accepted:
                await app.play(JoinRoom(room=invitation.room))
            elif isinstance(invitation, Invitation):
                app.send_quietly(CancelRoom(room=invitation.room))
        except Refusal as refusal:
            app.toast(refusal.message)

    async def _terms(self, invitation: Invitation) -> str:
        lines = [f"{game_title(invitation.game)}: {invitation.summary}"]
        sides = game_entry(invitation.game).seat_names if invitation.game in PACKAGES else ()
        if invitation.seat is not None and invitation.seat < len(sides):
            lines.append(f"You play {sides[invitation.seat]}.")
        with suppress(Refusal):
            ratings = await ratings_of(self._app, invitation.game, [invitation.number])
            lines += [f"Their rating is {rating}." for rating in ratings.values()]
        return "\n".join(lines)


def _title(call: Call) -> str:
    name = shortened(call.name, _NAME_CELLS)
    if isinstance(call, RoomQuestion):
        return f"{name} {call.text}"
    return f"{name} {'challenges you' if call.rematch_of is None else 'offers a rematch'}"


def _is_busy(app: GameApp) -> bool:
    return not app.player or _in_play(app) or _is_typing(app) or isinstance(app.screen, ModalScreen)


def _is_typing(app: GameApp) -> bool:
    return isinstance(app.focused, Input) and bool(app.focused.value)


def _in_play(app: GameApp) -> bool:
    return app.game_screen is not None and app.game_screen.playing
