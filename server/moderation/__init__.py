"""Words that are not allowed."""
