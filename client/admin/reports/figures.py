"""What a report says, worked out from a group's results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple

from client.admin.reports.period import Period
from client.games.registry import admin_entries
from protocol.rosters import ListedPlayer, ListedResult, Record
from protocol.text import name_key

_DAYS_SHOWN_SINGLY = 14


class Share(NamedTuple):
    right: int
    played: int

    def __str__(self) -> str:
        return f"{self.right / self.played:.0%} of {self.played:,}" if self.played else "–"


@dataclass
class Word:
    """Every try at one word, oldest first, and the wrong answers that were typed."""

    word: str
    tries: list[bool] = field(default_factory=list)
    typed: Counter[str] = field(default_factory=Counter)

    @property
    def missed(self) -> int:
        return self.tries.count(False)


class Figures:
    """`results` are oldest first. `levels` gives each game's in their usual order."""

    def __init__(
        self,
        group: str | None,
        period: Period,
        players: Iterable[ListedPlayer],
        results: Sequence[ListedResult],
        levels: Mapping[str, Sequence[str]],
    ) -> None:
        self.title = f"{group or 'Every player'}, {period}"
        self.players = sorted(players, key=lambda player: name_key(player.name))
        self.results = results
        entries = admin_entries()
        # The games whose results are words, which come first.
        self.word_games = [game for game, entry in entries.items() if entry.listed_levels]
        self.games = sorted(entries, key=lambda game: game not in self.word_games)
        self._by_player: dict[int, list[ListedResult]] = defaultdict(list)
        for result in results:
            self._by_player[result.number].append(result)
        # By game, those that were played.
        self.levels = {game: self._played(game, levels.get(game, ())) for game in self.games}

    def of(self, player: ListedPlayer) -> Sequence[ListedResult]:
        return self._by_player.get(player.number, ())

    def shares(self, player: ListedPlayer, game: str) -> dict[str, Share]:
        """By level."""
        by_level = defaultdict(list)
        for result in self._counted(self.of(player), game):
            by_level[result.level].append(result)
        return {level: _share(results) for level, results in by_level.items()}

    def share(self, player: ListedPlayer, game: str) -> Share:
        return _share(self._counted(self.of(player), game))

    @property
    def trend_is_weekly(self) -> bool:
        seconds = self.results[-1].at - self.results[0].at if self.results else 0
        return timedelta(seconds=seconds).days >= _DAYS_SHOWN_SINGLY

    def trend(self, player: ListedPlayer, game: str) -> dict[date, Share]:
        """By day, or by the Monday of each week."""
        by_day, weekly = defaultdict(list), self.trend_is_weekly
        for result in self._counted(self.of(player), game):
            day = date.fromtimestamp(result.at)
            by_day[day - timedelta(day.weekday()) if weekly else day].append(result)
        return {day: _share(by_day[day]) for day in sorted(by_day)}

    def words(self, player: ListedPlayer | None = None) -> list[Word]:
        """One player's or everyone's, the most missed first."""
        words: dict[str, Word] = {}
        for result in self.of(player) if player else self.results:
            if result.game in self.word_games:
                word = words.setdefault(result.detail, Word(result.detail))
                word.typed.update(result.answers)
                if result.outcome != "abandoned":
                    word.tries.append(result.outcome == "win")
        return sorted(words.values(), key=lambda word: (-word.missed, len(word.tries), word.word))

    def weak_words(self, player: ListedPlayer | None = None) -> list[Word]:
        return [word for word in self.words(player) if word.missed or word.typed]

    def records(self, player: ListedPlayer) -> dict[str, Record]:
        by_game = defaultdict(list)
        for result in self.of(player):
            if result.outcome != "abandoned":
                by_game[result.game].append(result)
        return {
            game: Record(games=len(own), won=_share(own).right, average=fmean(r.score for r in own))
            for game, own in sorted(by_game.items())
        }

    def _played(self, game: str, usual: Sequence[str]) -> list[str]:
        played = {result.level for result in self._counted(self.results, game)}
        return [level for level in usual if level in played] + sorted(played.difference(usual))

    def _counted(self, results: Iterable[ListedResult], game: str) -> list[ListedResult]:
        """Of words, only those that were played out at a first try. Repeats are `assisted`."""
        own = (result for result in results if result.game == game)
        if game in self.word_games:
            return [r for r in own if not r.assisted and r.outcome != "abandoned"]
        return list(own)


def _share(results: Sequence[ListedResult]) -> Share:
    return Share(sum(result.outcome == "win" for result in results), len(results))
