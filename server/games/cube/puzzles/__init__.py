"""Puzzles: positions with a forced win to find, and the judging of attempts at them."""
