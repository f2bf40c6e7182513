"""A guest who has lost their cookie gets their place in a club back."""
