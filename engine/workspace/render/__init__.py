"""Build overlays and charts with the real programs, and trace their output back to its source."""
