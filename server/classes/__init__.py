"""Class lists: reading them, importing them, and the slips that follow."""
