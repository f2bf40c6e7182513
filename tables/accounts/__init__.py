"""Players, their browsers and their log-ins."""
