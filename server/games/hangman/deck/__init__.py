"""A word file in the form that is dealt from, at a cost that does not depend on its size."""
