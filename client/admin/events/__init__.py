"""Running tournaments, races and series."""
