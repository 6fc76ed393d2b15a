"""Change game levels."""

from functools import partial

from client.shell.form import Field, Form
from client.shell.menu_page import MenuPage
from client.widgets.menu import Heading, Item
from client.widgets.text import level_name
from protocol import hangman as wire

_DEALING, _WORDS = "dealing", "words"


class LevelsScreen(MenuPage):
    TITLE = "Change game levels"
    HELP = """
        Each hangman level deals words of a range of lengths. Ranges may overlap. The counts are
        of the word file in use.

        A change applies from each player's next session. Scores already won stay.

        From a book, words that have a picture can be dealt before the others. It can also be kept
        to its less common words: those that it seldom uses, and that are not everyday words.
    """

    async def load(self) -> None:
        self._show(await self.connection.request(wire.GetHangmanLevels()))

    def _show(self, levels: wire.HangmanLevels) -> None:
        self._levels, settings = levels, levels.settings
        ranges = {level: settings.lengths(level) for level in wire.LEVELS}
        dealing = "Pictured words first" if settings.pictured_first else "All words alike"
        words = "Only the less common" if settings.less_common else "Common and less common"
        self.menu.show(
            [
                Heading("Hangman's word lengths"),
                *(
                    Item(level_name(level), level, f"{lengths!s:<20}{_holding(levels, lengths)}")
                    for level, lengths in ranges.items()
                ),
                Heading("From a book"),
                Item("Deal", _DEALING, dealing),
                *([Item("Words", _WORDS, words)] if self.app.server_revision > 0 else []),
            ]
        )

    async def choose(self, level: str) -> None:
        if level == _DEALING:
            first = not self._levels.settings.pictured_first
            self._show(await self.connection.request(wire.SetHangmanDealing(pictured_first=first)))
            return
        if level == _WORDS:
            only = not self._levels.settings.less_common
            self._show(await self.connection.request(wire.SetHangmanDealing(less_common=only)))
            return
        now = self._levels.settings.lengths(level)
        fields = [
            Field("Minimum", str(now.minimum), "1", digits_only=True, max_length=3),
            Field("Maximum", str(now.maximum or ""), "no limit", digits_only=True, max_length=3),
        ]
        form = Form(
            f"{level_name(level)} level",
            "The shortest and the longest word, in letters.",
            fields,
            partial(self._set, level),
            verb="Save",
            remark=self._remark,
        )
        if levels := await self.ask(form):
            self._show(levels)
            self.flash(f"{level_name(level)} is now {levels.settings.lengths(level)}.", "good")

    async def _set(self, level: str, minimum: str, maximum: str) -> wire.HangmanLevels:
        return await self.connection.request(
            wire.SetHangmanLevel(level=level, minimum=int(minimum or 1), maximum=int(maximum or 0))
        )

    def _remark(self, minimum: str, maximum: str) -> str:
        lengths = wire.Lengths(minimum=int(minimum or 1) or 1, maximum=int(maximum or 0) or None)
        return f"That range holds {_holding(self._levels, lengths)}."


def _holding(levels: wire.HangmanLevels, lengths: wire.Lengths) -> str:
    words, pictured = levels.count_within(lengths)
    if not words:
        return "no word"
    return f"{words:,} {'word' if words == 1 else 'words'}, {pictured:,} with a picture"
