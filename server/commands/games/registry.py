"""The games' commands. Each is called as its function is, with dashes."""

from server.commands.games import cube, hangman, sudoku

COMMANDS = (cube.engine, cube.cube_puzzles, hangman.check_words, sudoku.check_puzzles)
