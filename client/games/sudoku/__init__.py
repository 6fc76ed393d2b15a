"""Sudoku on screen."""
