"""Work that is set for a group."""
