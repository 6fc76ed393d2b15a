"""The files that games deal from, and what else a dealer is given."""
