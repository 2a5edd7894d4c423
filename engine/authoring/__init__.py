"""Tools for those who write rules. They return values, and print nothing."""
