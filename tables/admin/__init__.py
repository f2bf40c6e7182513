from . import chat, clubs, limits, players, records, tables  # noqa: F401
