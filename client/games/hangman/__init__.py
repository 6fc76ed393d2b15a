"""Hangman on screen."""
