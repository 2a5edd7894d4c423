"""Text to values as kubectl reads it, values back to their places, and edits to text."""
