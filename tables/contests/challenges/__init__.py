"""The same cards for everyone, each at a table of their own."""
