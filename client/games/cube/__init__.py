"""The cube's screens."""
