"""A session of hangman."""

from collections.abc import Mapping
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Static

from client.games.hangman import wording
from client.games.hangman.gallows import Gallows
from client.games.hangman.guess_line import GuessLine
from client.games.hangman.keyboard import Keyboard
from client.games.hangman.picture import Picture
from client.games.screen import PANEL_WIDTH, GameScreen
from client.shell.dialogs import Confirm
from client.widgets.text import Words, level_name, plain
from protocol.base import Action
from protocol.errors import Refusal
from protocol.hangman import LIVES, AskTip, EndSession, GiveUp, Guess, HangmanView, NextWord
from protocol.rooms import State

ROOMY_WIDTH, ROOMY_HEIGHT = 110, 34


class HangmanScreen(GameScreen):
    """No letter is a shortcut here: every one of them is a guess."""

    view: HangmanView

    TITLE = "Hangman"
    HELP = wording.HELP
    CSS_PATH = "screen.tcss"
    AUTO_FOCUS = "GuessLine"
    BINDINGS = [
        Binding("enter", "guess", "Guess", tooltip="Guess what you have typed"),
        Binding("enter", "next_word", "Next word"),
        Binding("f2", "tip", "Tip", tooltip="Another tip, for a few points"),
        Binding("f3", "give_up", "Give up", tooltip="Give up this word, for a score of 0"),
        Binding("f4", "end_session", "Finish", tooltip="End the session here, at no cost"),
        Binding("f5", "rematch", "Play again"),
        Binding("f6", "new_game", "Another level"),
        Binding("up", "scroll_tips(-1)", "Scroll", show=False, tooltip="Scroll the tips up"),
        Binding("down", "scroll_tips(1)", "Scroll", show=False, tooltip="Scroll the tips down"),
    ]

    @property
    def guessing(self) -> bool:
        return self.playing and self.view["won"] is None

    def compose_board(self) -> ComposeResult:
        with Vertical(id="table"):
            yield Picture()
            with Horizontal(id="top"):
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
        yield Static(id="played")

    def on_resize(self, event: events.Resize) -> None:
        is_roomy = event.size.width >= ROOMY_WIDTH and event.size.height >= ROOMY_HEIGHT
        self.set_class(is_roomy, "roomy")
        self._show_word()
        self._show_played()

    def show_state(self, previous: State | None) -> None:
        view = self.view
        self.sub_title = level_name(view["level"])
        won = bool(view["won"] and view["word"])
        self.set_class(view["won"] is not None, "settled")
        self.set_class(won, "won")
        self.set_class(bool(view["picture"]), "pictured")
        self.set_class(won and not view["picture"], "card")
        self.query_one(Gallows).misses = LIVES - view["lives"]
        self.query_one(Picture).png = view["picture"] or b""
        keyboard = self.query_one(Keyboard)
        keyboard.alphabet = view["alphabet"]
        keyboard.hits, keyboard.misses = view["hits"], view["misses"]
        prompt = self.query_one(GuessLine)
        prompt.is_open = self.guessing
        prompt.prompt = f"Your guess ({view['lengths']}):" if self.guessing else ""
        self._show_word()
        self._show_phrases(previous)
        self.query_one("#figures", Static).update(wording.figures(view, self.elapsed_ms))
        self._show_played()

    def _show_played(self) -> None:
        played = self.query_one("#played", Static)
        # A race's standings need the room that the list would take.
        played.display = self.state.event is None
        played.update(wording.played_words(self.view, 10 if self.has_class("roomy") else 5))

    def _show_word(self) -> None:
        stage = min(self.size.width - PANEL_WIDTH, 100)
        gallows = 0 if self.has_class("won") else 26 if self.has_class("roomy") else 16
        margins = 6 if self.has_class("roomy") else 2
        self.query_one("#word", Static).update(
            wording.word_line(self.view, stage - gallows - margins)
        )
        candidates = self.query_one("#candidates", Static)
        candidates.display = bool(self.view["candidates"])
        candidates.update(wording.candidates(self.view))

    def _show_phrases(self, previous: State | None) -> None:
        view = self.view
        if self.has_class("card"):
            shown = view["phrases"]
        else:
            shown = [view["tip"], *([] if view["picture"] else view["more_tips"])]
        text = wording.phrases(view, shown)
        if not text and view["pattern"] and not view["word"]:
            text = plain("This word has no tip.", "$muted")
        self.query_one("#phrases", Static).update(text)
        tips = self.query_one("#tips")
        tips.visible = bool(text)
        if previous and len(view["more_tips"]) > len(previous.view["more_tips"]):
            tips.scroll_end(animate=False)
        elif previous and view["won"] != previous.view["won"]:
            tips.scroll_home(animate=False)

    def tick(self) -> None:
        if self.view["deadline_ms"] is not None:
            figures = wording.figures(self.view, self.elapsed_ms)
            self.query_one("#figures", Static).update(figures, layout=False)

    def status_text(self) -> Words:
        view = self.view
        if view["won"]:
            outcome = plain(f"Found, for {view['score']} points. ", "bold $good")
        else:
            outcome = plain("" if view["won"] is None else "Not this time. ", "bold $bad")
        if self.state.status == "finished":
            found = sum(played["won"] for played in view["played"])
            tally = f"{found} of {len(view['played'])} found, " if view["played"] else ""
            return outcome + f"Session over: {tally}{view['total']} points in all."
        if not self.playing:
            names = ", ".join(player.name for player in self.state.players if player)
            return outcome + plain(f"Watching {names}.")
        if not self.guessing:
            return outcome + "Press Enter for the next word."
        cost = f" Another tip costs {view['tip_cost']} points." if view["tips_left"] else ""
        return f"Type a letter and press Enter, or click one.{cost}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        view = self.view
        if action in ("guess", "give_up"):
            return self.guessing
        if action == "tip":
            return self.guessing and view["tips_left"] > 0
        if action == "next_word":
            return self.playing and not self.guessing
        if action == "end_session":
            untouched = not (view["hits"] or view["misses"] or view["more_tips"])
            return self.playing and self.state.event is None and (untouched or not self.guessing)
        if action == "new_game" and self.state.status != "finished":
            return False
        return super().check_action(action, parameters)

    def refused(self, action: Action | Mapping[str, Any], refusal: Refusal) -> None:
        # Quick fingers may send a guess, or a second Enter, that the last answer made pointless.
        is_late = isinstance(action, NextWord) or (isinstance(action, Guess) and not self.guessing)
        if not (is_late and refusal.code == "illegal"):
            self.flash(refusal.message)

    def on_keyboard_pressed(self, event: Keyboard.Pressed) -> None:
        if self.guessing:
            self.act(Guess(text=event.letter))

    def action_guess(self) -> None:
        if typed := self.query_one(GuessLine).take():
            self.act(Guess(text=typed))

    def action_next_word(self) -> None:
        # A letter and Enter were meant as one more guess, and should not skip past the answer.
        if not self.query_one(GuessLine).take():
            self.act(NextWord())

    def action_tip(self) -> None:
        self.act(AskTip())

    def action_give_up(self) -> None:
        question = Confirm(
            "Give up this word?", "It will score 0.", yes="Give up", no="Keep trying"
        )
        self.act_if_confirmed(question, GiveUp())

    def action_end_session(self) -> None:
        question = Confirm("End this session?", "Your points are kept.", yes="Finish", no="Play on")
        self.act_if_confirmed(question, EndSession())

    def action_scroll_tips(self, lines: int) -> None:
        self.query_one("#tips").scroll_relative(y=lines, animate=False)
