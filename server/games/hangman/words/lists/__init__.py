"""Word lists, as teachers type them and as programs export them."""
