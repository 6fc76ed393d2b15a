from client.games.registry import AdminEntry

ADMIN = AdminEntry()
