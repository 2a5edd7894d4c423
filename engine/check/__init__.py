"""The one pipeline, from a workspace to a report."""
