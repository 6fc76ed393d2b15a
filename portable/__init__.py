"""What the server and the clients both need in order to behave alike on every system."""
