"""Reaching a server: addresses, sockets, discovery, and this user's own server."""
