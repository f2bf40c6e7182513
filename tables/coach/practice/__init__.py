"""The practice path: its drills, and what it remembers of each player."""
