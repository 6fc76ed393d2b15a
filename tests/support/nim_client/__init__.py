"""The fourth game's folder in the client."""
