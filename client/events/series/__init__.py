"""Series on screen."""
