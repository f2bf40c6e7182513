"""Exact odds for any rules and shoe. docs/coach.md gives the method and its assumptions.

A card here is its value, from 1 (an ace) to 10. A shoe is ten counts, aces first.
"""
