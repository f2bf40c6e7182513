"""Choosing a game's rules, and the page that explains them."""
