"""Every amount is an integer number of hundredths of a chip, so every payout is exact."""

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
