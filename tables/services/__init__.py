"""Every write. A service takes keywords, runs in one transaction, and raises Refusal to say no."""
