"""Data into words, regions and chart geometry, in the viewer's language."""
