"""One table as it stands: the game that services change, its cache, and the snapshot."""
