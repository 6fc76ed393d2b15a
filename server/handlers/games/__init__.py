"""Each game's own requests, in a module of its name."""
