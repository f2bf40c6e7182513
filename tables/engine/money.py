"""Every amount is an integer number of hundredths of a chip, so every payout is exact."""

from tables.phrases import Figure

CHIP = 100


def chips(whole: int) -> int:
    return whole * CHIP


def at_odds(stake: int, odds: str) -> int:
    """What a stake wins at odds such as "3:2"."""
    won, risked = odds.split(":")
    return stake * int(won) // int(risked)


def decimal(amount: int) -> str:
    """For files: "-1007.50"."""
    whole, part = divmod(abs(amount), CHIP)
    return f"{'-' if amount < 0 else ''}{whole}.{part:02}"


def show(amount: int) -> str:
    """For people: "1,000" or "7.50"."""
    return _shown(amount, plus="")


def signed(amount: int) -> str:
    return _shown(amount, plus="+")


def _shown(amount: int, plus: str) -> Figure:
    whole, part = divmod(abs(amount), CHIP)
    sign = "−" if amount < 0 else plus if amount else ""
    return Figure(f"{sign}{whole:,}" + (f".{part:02}" if part else ""))
