"""Finding a server, and hosting one."""
