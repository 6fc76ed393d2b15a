"""The registry, what every game's screen shares, and a folder for each game."""
