"""Connections, and who is signed in on them."""
