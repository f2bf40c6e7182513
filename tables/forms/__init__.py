"""Turning what people type into values."""
