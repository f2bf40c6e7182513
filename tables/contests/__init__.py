"""Games with a winner: their entrants, places and results."""
