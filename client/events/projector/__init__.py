"""The current event, for a whole room to see."""
