"""Reading a class list, and importing it."""
