"""Change only the bytes of a document that a repair concerns."""
