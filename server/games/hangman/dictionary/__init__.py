"""Parlour's English picture dictionary."""
