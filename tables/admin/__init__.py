from . import limits, players, records, tables  # noqa: F401
