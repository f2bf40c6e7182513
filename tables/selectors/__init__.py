"""Queries for pages. Nothing here writes."""
