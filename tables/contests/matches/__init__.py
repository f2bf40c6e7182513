"""A fixed number of rounds at one table."""
