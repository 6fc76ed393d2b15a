"""Races on screen: the countdown and the standings."""
