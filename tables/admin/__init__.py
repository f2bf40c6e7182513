from . import accounts, chat, clubs, limits, players, profile, records, tables  # noqa: F401
