"""The drills, the path that leads through them, and what it remembers of each player."""
