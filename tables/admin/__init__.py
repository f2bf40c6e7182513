from . import accounts, chat, clubs, limits, players, records, tables  # noqa: F401
