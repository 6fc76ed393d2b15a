"""Widgets, which know nothing of the connection."""
