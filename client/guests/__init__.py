"""The player's client, served to browsers by `parlour-server run --web`."""
