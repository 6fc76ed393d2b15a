"""Users' files, read as text."""
