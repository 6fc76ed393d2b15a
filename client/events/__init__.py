"""Races and tournaments, as players, managers and a projector see them."""
