"""Class lists, slips and groups."""
