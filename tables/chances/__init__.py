"""Who will win a match, and bots that play for it. docs/chances.md gives the method.

Amounts are in hundredths of a chip, as in the engine. Seats are in dealing order.
"""
