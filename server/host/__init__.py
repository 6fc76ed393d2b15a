"""A server's life: starting, telling people where it is, and stopping."""
