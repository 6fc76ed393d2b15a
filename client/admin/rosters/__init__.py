"""Class lists and PIN slips."""
