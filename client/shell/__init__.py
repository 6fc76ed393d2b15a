"""The application, its pages and dialogs, signing in, and finding or hosting a server."""
