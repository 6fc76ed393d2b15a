"""The player's client, run on the host for guests in a browser or over SSH.

The server starts one gateway process (`__main__`), which listens, gives out places and remembers
devices. The gateway starts a few worker processes (`worker`), each running many guests' clients.
"""
