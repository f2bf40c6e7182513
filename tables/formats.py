from tables.contests.challenges.format import Challenge
from tables.contests.matches.format import Match
from tables.play.format import Format, Restock
from tables.play.open_table import OpenTable

__all__ = ["FORMATS", "Format", "Restock"]
FORMATS: dict[str, Format] = {way.name: way for way in (OpenTable(), Match(), Challenge())}
