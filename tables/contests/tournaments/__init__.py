"""Heats at live tables, and then a final. Each of them is a match."""
