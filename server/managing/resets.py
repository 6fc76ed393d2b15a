"""Resets: what one would do, and doing it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from protocol.errors import Code, Refusal
from server.content.library import Library
from server.games.interface import Game
from server.managing.people import People
from server.races.director import RaceDirector
from server.settings import Settings
from store import journal, managing
from store.database import Database
from store.errors import StoreError

Games = Sequence[Game[Any]]

_NAMES_SHOWN = 3


@dataclass(frozen=True)
class Resets:
    database: Database
    settings: Settings
    library: Library
    races: RaceDirector
    people: People

    async def plan_scores(self, games: Games) -> list[str]:
        lines = []
        for game in games:
            players, results = await self.database.read(managing.count_scores, game.name)
            going = f"the scores of {_count(players, 'player')} go ({_count(results, 'result')})"
            lines.append(
                f"{game.name.capitalize()}: {going if players else 'there are no scores'}."
            )
        lines.append("Statistics, top tens, ratings, reports and exports start again from nothing.")
        if playing := len(await self._in_play(games)):
            lines.append(
                f"{_count(playing, 'unfinished game')} will end with no result, "
                "as will any race or tournament with a game in play."
            )
        return lines

    async def reset_scores(self, games: Games) -> None:
        with _saying_how_far("The scores are still there, but games in play may have ended"):
            await self._reset_scores(games)

    async def _reset_scores(self, games: Games) -> None:
        reason, names = (
            "A manager reset the scores, so this has ended.",
            [game.name for game in games],
        )
        for race in list(self.races.live.values()):
            if race.record.game in names:
                await self.races.cancel(race, reason)
        # Games end first: a move in flight then either lands before the scores go, or is refused.
        await self.people.for_each_room(
            await self._in_play(games),
            lambda room: room.cancel(reason),
        )
        await self.database.write(managing.reset_scores, names)

    def plan_defaults(self, games: Games) -> list[str]:
        lines = []
        for game in games:
            if self.settings.get(game.name, game.settings_model) != game.settings_model():
                lines.append(f"{game.name.capitalize()}'s levels go back to their defaults.")
            for kind in game.content_kinds:
                if names := [file.name for file in self.library.chosen(kind)]:
                    shown, more = ", ".join(names[:_NAMES_SHOWN]), len(names) - _NAMES_SHOWN
                    shown += f" and {more:,} more" if more > 0 else ""
                    lines.append(f"Your {kind.name} are put aside, but kept: {shown}.")
        return [
            *(lines or ["Levels and content are at their defaults already."]),
            "Scores stay, and games in play go on as they were dealt.",
        ]

    async def reset_defaults(self, games: Games) -> None:
        with _saying_how_far("Only some of the levels and content may have been reset"):
            for game in games:
                await self.settings.restore_defaults(game.name)
                for kind in game.content_kinds:
                    await self.library.restore_default(kind)

    async def _in_play(self, games: Games) -> list[int]:
        return [
            room
            for game in games
            for room in await self.database.read(journal.find, game=game.name, status="playing")
        ]


@contextmanager
def _saying_how_far(so_far: str) -> Iterator[None]:
    """A reset takes several commits, so a failure can't claim that nothing changed."""
    try:
        yield
    except StoreError as error:
        message = f"The server could not save that ({error}). {so_far}; try again."
        raise Refusal(Code.UNAVAILABLE, message) from error


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
