"""A session of hangman."""

from collections.abc import Mapping
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from client.games.hangman import wording
from client.games.hangman.card import MeaningCard, Sense
from client.games.hangman.gallows import Gallows
from client.games.hangman.guess_line import GuessLine
from client.games.hangman.keyboard import Keyboard
from client.games.hangman.word_line import word_line
from client.games.screen import PANEL_WIDTH, GameScreen
from client.shell.dialogs import Confirm, Prompt
from client.widgets.text import Words, plain, shortened
from protocol.base import Action
from protocol.errors import Refusal
from protocol.hangman import LIVES, AskTip, EndSession, GiveUp, Guess, HangmanView, NextWord
from protocol.rooms import State

_WIDEST_STAGE = 100
_GALLOWS_WIDTH = 16
_LARGE_GUTTER = 3
# Outside a race there is no clock to draw.
_IDLE_MS = 3_600_000
# By the window's shape: the rows that are not to be had for keys, and the played words listed.
_ROWS_BESIDE_KEYS = {"narrow": 20, "short": 11, "usual": 18, "large": 29}
_PLAYED_SHOWN = {"narrow": 0, "short": 0, "usual": 5, "large": 10}


class HangmanScreen(GameScreen):
    """No letter is a shortcut here: every one of them is a guess."""

    view: HangmanView

    TITLE = "Hangman"
    HELP = wording.HELP
    CSS_PATH = "screen.tcss"
    AUTO_FOCUS = "GuessLine"
    COSTLY = ("tip", "guess")
    BINDINGS = [
        Binding("enter", "guess", "Guess", tooltip="Guess what you have typed"),
        Binding("enter", "next_word", "Next word"),
        Binding("f2", "tip", "Tip", tooltip="Another tip, for a few points"),
        Binding("f2", "no_tip_in_a_race", show=False),
        Binding("f3", "give_up", "Give up", tooltip="Give up this word, for a score of 0"),
        Binding("f4", "end_session", "Finish", tooltip="End the session here, at no cost"),
        Binding("f5", "rematch", "Play again"),
        Binding("f6", "new_game", "Another level"),
        Binding("f9", "spell", "Whole word", show=False, tooltip="Type the whole word in a box"),
        Binding("right", "enlarge(1)", "Enlarge", tooltip="Enlarge the next meaning's picture"),
        Binding("left", "enlarge(-1)", show=False),
        Binding("up", "scroll_tips(-1)", "Scroll", show=False, tooltip="Scroll the tips up"),
        Binding("down", "scroll_tips(1)", "Scroll", show=False, tooltip="Scroll the tips down"),
    ]

    @property
    def guessing(self) -> bool:
        return self.playing and self.view["won"] is None

    @property
    def _is_fixed(self) -> bool:
        """Whether these words were set for the player, who can't end or repeat the session."""
        return self.view.get("mode") in ("work", "daily")

    def compose_board(self) -> ComposeResult:
        with Vertical(id="table"):
            yield Static(id="headline")
            with VerticalScroll(id="meanings", can_focus=False):
                yield MeaningCard()
            with Container(id="middle"):
                yield Gallows()
                with Vertical(id="beside"):
                    yield Static(id="word")
                    yield Static(id="candidates")
                with VerticalScroll(id="tips", can_focus=False):
                    yield Static(id="phrases")
            yield Keyboard()
            yield GuessLine()

    def compose_panel(self) -> ComposeResult:
        yield Static(id="figures")
        yield Static(id="clock")
        yield Static(id="played")

    def on_resize(self, _: events.Resize) -> None:
        self.call_after_refresh(self.show_state, self.state)

    def show_state(self, previous: State | None) -> None:
        view, senses = self.view, _senses(self.view)
        self.sub_title = wording.title(view)
        self.set_class(view["won"] is not None, "settled")
        self.set_class(bool(view["won"] and view["word"]), "won")
        self.set_class(bool(senses), "pictured")
        self.query_one(Gallows).misses = LIVES - view["lives"]
        self.query_one(MeaningCard).senses = senses
        keyboard = self.query_one(Keyboard)
        keyboard.labels = {key: wording.capital(key, view) for key in view["alphabet"]}
        keyboard.hits, keyboard.misses, keyboard.selected = view["hits"], view["misses"], ""
        keyboard.most_lines = self.app.size.height - _ROWS_BESIDE_KEYS[self.app.shape]
        prompt = self.query_one(GuessLine)
        prompt.is_open = self.guessing
        lengths = "" if self.app.narrow else f" ({view['lengths']})"
        prompt.prompt = f"Your guess{lengths}:" if self.guessing else ""
        self._show_word()
        self._show_phrases(previous)
        self.query_one("#figures", Static).update(wording.figures(view, narrow=self.app.narrow))
        self.query_one("#clock").display = view["deadline_ms"] is not None
        self.tick()
        played, latest = self.query_one("#played", Static), _PLAYED_SHOWN[self.app.shape]
        # A race's standings need the room that the list would take.
        played.display = latest > 0 and view["deadline_ms"] is None
        played.update(wording.played_words(view, latest))

    def _show_word(self) -> None:
        """Beside the gallows where it fits there; otherwise above it."""
        view, shape = self.view, self.app.shape
        panel = {"narrow": 0, "large": PANEL_WIDTH + _LARGE_GUTTER}.get(shape, PANEL_WIDTH)
        width = min(self.app.size.width - panel, _WIDEST_STAGE) - 2
        fits_beside = 2 * len(view["pattern"]) - 1 <= width - _GALLOWS_WIDTH
        is_beside = shape == "usual" and fits_beside and not self.has_class("won")
        line = word_line(
            view,
            width - _GALLOWS_WIDTH if is_beside else width,
            large=shape == "large" and not self.app.look.ascii,
        )
        for name, is_used in (("#word", is_beside), ("#headline", not is_beside)):
            self.query_one(name, Static).display = is_used
            self.query_one(name, Static).update(line if is_used else "")
        candidates = self.query_one("#candidates", Static)
        candidates.display = bool(view["candidates"])
        candidates.update(wording.candidates(view))

    def _show_phrases(self, previous: State | None) -> None:
        view = self.view
        if not view["word"]:
            text = wording.phrases(view, [view["tip"], *view["more_tips"]]) or self._why_no_tip()
        elif self.has_class("pictured"):
            text = wording.phrases(view, wording.sentences(view)[:1])
        else:
            shown = wording.sentences(view)[: None if view["won"] else 1]
            parts = [plain(wording.definitions(view), "$info"), wording.phrases(view, shown)]
            text = Content("\n\n").join(part for part in parts if part)
        self.query_one("#phrases", Static).update(text)
        tips = self.query_one("#tips")
        tips.visible = bool(text)
        if previous and len(view["more_tips"]) > len(previous.view["more_tips"]):
            tips.scroll_end(animate=False)
        elif previous and view["won"] != previous.view["won"]:
            tips.scroll_home(animate=False)

    def _why_no_tip(self) -> Content:
        if not self.view["pattern"]:
            return Content()
        if self.view.get("no_tip"):
            return plain("No tip this time, for more points.", "$muted")
        return plain("This word has no tip.", "$muted")

    def next_tick_ms(self) -> int:
        deadline = self.view["deadline_ms"]
        return _IDLE_MS if deadline is None else (deadline - self.elapsed_ms) % 1000 or 1000

    def tick(self) -> None:
        if (deadline := self.view["deadline_ms"]) is not None:
            clock = wording.clock(deadline - self.elapsed_ms, narrow=self.app.narrow)
            self.query_one("#clock", Static).update(clock, layout=False)

    def status_text(self) -> Words:
        view = self.view
        if view["won"]:
            outcome = plain(f"Found, for {view['score']} points. ", "bold $good")
        else:
            outcome = plain("" if view["won"] is None else "Not this time. ", "bold $bad")
        if self.state.status == "finished":
            return outcome + wording.ending(view)
        if not self.playing:
            names = ", ".join(shortened(player.name, 24) for player in self.state.players if player)
            return outcome + plain(f"Watching {names}.")
        is_tapped = self.app.touch or self.app.narrow
        if not self.guessing:
            return outcome + ("Tap Next word." if is_tapped else "Press Enter for the next word.")
        tip = "Another tip" if view["tip"] or view["more_tips"] else "A tip"
        cost = f" {tip} costs {view['tip_cost']} points." if view["tips_left"] else ""
        how = (
            "Tap a letter, or the box for the word."
            if is_tapped
            else "Type a letter and press Enter, or click one."
        )
        return how + cost

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        is_race = view["deadline_ms"] is not None
        is_begun = bool(view["hits"] or view["misses"] or view["more_tips"])
        can_end = self.playing and self.state.event is None and not self._is_fixed
        allowed = {
            "guess": self.guessing,
            "spell": self.guessing,
            "give_up": self.guessing,
            "tip": self.guessing and not is_race,
            "no_tip_in_a_race": self.guessing and is_race,
            "next_word": self.playing and not self.guessing,
            "end_session": can_end and not (is_begun and self.guessing),
            "enlarge": len(_senses(view)) > 1,
        }
        if action in allowed:
            return allowed[action]
        if action in ("rematch", "new_game") and (self._is_fixed or self.playing):
            return False
        return super().check_action(action, parameters)

    def refused(self, action: Action | Mapping[str, Any], refusal: Refusal) -> None:
        # Quick fingers may send a guess, or a second Enter, that the last answer made pointless.
        is_late = isinstance(action, NextWord) or (isinstance(action, Guess) and not self.guessing)
        if not (is_late and refusal.code == "illegal"):
            self.flash(refusal.message)

    def on_keyboard_pressed(self, event: Keyboard.Pressed) -> None:
        if not self.guessing:
            return
        prompt, keyboard = self.query_one(GuessLine), self.query_one(Keyboard)
        if event.is_small and keyboard.selected != event.letter:
            keyboard.selected = prompt.typed = event.letter
            self.flash(f"Click {keyboard.labels[event.letter]} again to guess it.", "ink")
            return
        if keyboard.selected:
            keyboard.selected = prompt.typed = ""
        self.act(Guess(text=event.letter))

    def action_spell(self) -> None:
        """A phone brings up its keyboard only for a text field."""

        async def ask() -> None:
            pattern = " ".join(letter for letter, _ in wording.letters_of(self.view))
            number = self.view["number"]
            typed = await self.ask(Prompt("Guess the whole word", pattern))
            if typed and self.guessing and self.view["number"] == number:
                self.act(Guess(text=typed))

        self.attempt(ask(), only="open")

    def action_guess(self) -> None:
        if typed := self.query_one(GuessLine).take():
            self.act(Guess(text=typed))

    def action_next_word(self) -> None:
        # A letter and Enter were meant as one more guess, and should not skip past the answer.
        if not self.query_one(GuessLine).take():
            self.act(NextWord())

    def action_tip(self) -> None:
        if self.view["tips_left"]:
            self.act(AskTip())
        else:
            self.flash("There are no more tips for this word.")

    def action_no_tip_in_a_race(self) -> None:
        self.flash("A race has no more tips.")

    def action_enlarge(self, step: int) -> None:
        self.query_one(MeaningCard).enlarge_next(step)

    def action_give_up(self) -> None:
        question = Confirm(
            "Give up this word?", "It will score 0.", yes="Give up", no="Keep trying"
        )
        self.act_if_confirmed(question, GiveUp())

    def action_end_session(self) -> None:
        question = Confirm("End this session?", "Your points are kept.", yes="Finish", no="Play on")
        self.act_if_confirmed(question, EndSession())

    def action_scroll_tips(self, lines: int) -> None:
        scrolled = "#meanings" if self.has_class("pictured") else "#tips"
        self.query_one(scrolled).scroll_relative(y=lines, animate=False)


def _senses(view: HangmanView) -> tuple[Sense, ...]:
    """What the card shows, which is nothing if the word has no picture."""
    meanings = view.get("meanings", [])
    if any(meaning["pictures"] for meaning in meanings):
        return tuple(
            Sense(tuple(meaning["pictures"]), wording.definition(view, meaning))
            for meaning in meanings
        )
    return (Sense((view["picture"],), wording.definitions(view)),) if view["picture"] else ()
