"""Classes and clubs."""
