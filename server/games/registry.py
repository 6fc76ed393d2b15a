"""The games this server hosts, in the order of the menu."""

from typing import Any

from protocol.hangman import LEVELS
from server.games.cube.game import GAME as CUBE
from server.games.hangman.game import GAME as HANGMAN
from server.games.interface import Game
from server.games.sudoku.game import GAME as SUDOKU

GAMES: tuple[Game[Any], ...] = (CUBE, HANGMAN, SUDOKU)
# The game and levels whose totals a class list can bring, and whose missed words are reported.
LISTED_GAME, LISTED_LEVELS = HANGMAN.name, LEVELS
