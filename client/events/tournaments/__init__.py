"""Tournaments as players, managers and a projector see them."""
