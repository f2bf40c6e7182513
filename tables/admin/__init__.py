from . import clubs, limits, players, records, tables  # noqa: F401
