"""Creating and running tournaments, and exporting their results."""
