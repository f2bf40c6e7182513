"""The ways to play. Services ask a table's format, and never test its name."""

from .base import Format, Restock
from .challenge import Challenge
from .match import Match
from .open_table import OpenTable

__all__ = ["FORMATS", "Format", "Restock"]

FORMATS: dict[str, Format] = {way.name: way for way in (OpenTable(), Match(), Challenge())}
