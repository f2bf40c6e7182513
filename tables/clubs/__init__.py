"""A group of friends: its record, its lasting link and its next game."""
