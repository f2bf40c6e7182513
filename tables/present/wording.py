"""Rules, in words for a page."""

from tables.engine.rules import Rules

_DOUBLES = {
    "any": "Double on any two cards",
    "9-11": "Double on a hard 9, 10 or 11",
    "10-11": "Double on a hard 10 or 11",
}


def bets(lowest: int, highest: int) -> str:
    return f"bets of {lowest:,}" + (f" to {highest:,}" if highest > lowest else "")


def _odds(ratio: str) -> str:
    return ratio.replace(":", " to ")


def lettering(rules: Rules) -> tuple[str, str]:
    """The two lines on the felt."""
    small = ["Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on 17"]
    if rules.dealer_wins_ties:
        small[0] += " and wins ties"
    if rules.insurance:
        small.append("Insurance pays 2 to 1")
    paid = "Blackjack" if rules.win_pays == "1:1" else "Every win"
    return f"{paid} pays {_odds(rules.natural_pays)}", " · ".join(small)


def rule_lines(rules: Rules) -> list[str]:
    decks = "One deck" if rules.decks == 1 else f"{rules.decks} decks"
    shuffle = f"once {rules.penetration:.0%} is dealt" if rules.penetration else "every round"
    splits = rules.max_hands > 1
    double = _DOUBLES.get(rules.double, "No doubling")
    if splits and rules.double != "none":
        double += ", also after a split" if rules.double_after_split else ", but not after a split"
    aces = "aces too" if rules.resplit_aces else "aces only once"
    lines = [
        f"{decks}, shuffled {shuffle}",
        f"Blackjack pays {_odds(rules.natural_pays)}; other wins pay {_odds(rules.win_pays)}",
        rules.natural_always_wins and "A blackjack is paid at once, whatever the dealer holds",
        "The dealer hits soft 17" if rules.dealer_hits_soft_17 else "The dealer stands on every 17",
        "The dealer wins ties" if rules.dealer_wins_ties else "A tie is a push",
        "The dealer takes a hole card and checks it for blackjack"
        if rules.hole_card
        else "No hole card: a dealer's blackjack also takes doubles and splits",
        double,
        f"Split to {rules.max_hands} hands, {aces}" if splits else "No splitting",
        "Late surrender" if rules.surrender else "No surrender",
        "Insurance pays 2 to 1" if rules.insurance else "No insurance",
        rules.max_cards and f"A hand stands at {rules.max_cards} cards",
    ]
    return [line for line in lines if isinstance(line, str)]
