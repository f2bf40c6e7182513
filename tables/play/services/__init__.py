"""Every write to a table. A service runs in one transaction, and raises Refusal to say no."""
