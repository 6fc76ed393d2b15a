"""What the cube offers to managers."""

from client.games.registry import AdminEntry

ADMIN = AdminEntry(scored=False)
