"""Each game's own commands, in a module of its name."""
