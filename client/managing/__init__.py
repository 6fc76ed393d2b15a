"""What managers' screens and commands share, including those that games add."""
