"""What the page's scripts say. static/js/words.js fills in the values."""

from django.utils.functional import lazy
from django.utils.translation import get_language, gettext_lazy

WORDS = {
    "language": lazy(get_language, str)(),
    "noAnswer": gettext_lazy("The site did not answer. Try again in a moment."),
    "unsure": gettext_lazy("That may not have got through. Check your connection, and try again."),
    "offline": gettext_lazy("You are offline, so that was not sent. Try again when you are back."),
    "copied": gettext_lazy("Copied"),
    "copyByHand": gettext_lazy("Copy it by hand"),
    "preset": gettext_lazy("%(value)s (usual)"),
    "lost": gettext_lazy("Connection lost. Your seat is safe, and we keep trying."),
    "someoneElse": gettext_lazy(
        "This browser has logged in or out, so it no longer has that seat."
    ),
    "turn": gettext_lazy("It is your turn."),
    "turnTitle": gettext_lazy("Your turn · %(title)s"),
    "betTitle": gettext_lazy("Your bet · %(title)s"),
    "shuffle": gettext_lazy("The dealer shuffles"),
    "natural": gettext_lazy("Blackjack for %(name)s!"),
    "naturals": gettext_lazy("Blackjacks on the table!"),
    "dealerBusts": gettext_lazy("The dealer busts!"),
    "sideWin": gettext_lazy("%(cards)s! %(winners)s"),
    "sideWins": gettext_lazy("Side bets win! %(winners)s"),
    "newLeader": gettext_lazy("%(name)s takes the lead"),
    "lastRound": gettext_lazy("Last round!"),
    "playOff": gettext_lazy("A tie for first. Play-off!"),
    "toPlay": gettext_lazy("%(name)s to play"),
    "manyToPlay": gettext_lazy("Insurance, anyone?"),
    "placeBets": gettext_lazy("Place your bets"),
    "gathering": gettext_lazy("Waiting for the host to start"),
    "stayAwake": gettext_lazy("Keep this screen on"),
    "verified": gettext_lazy("Last shuffle checked"),
    "seeded": gettext_lazy("This browser helped with shuffle %(number)s, and has checked it."),
    "unseeded": gettext_lazy(
        "This browser has checked shuffle %(number)s, but did not help with it."
    ),
    "failed": gettext_lazy("Shuffle %(number)s failed"),
    "alarm": gettext_lazy(
        "Warning: shuffle %(number)s failed its check: %(fault)s. Do not trust this table's cards."
    ),
    "notChecked": gettext_lazy("Shuffle %(number)s not checked"),
    "couldNotCheck": gettext_lazy(
        "The proof could not be fetched, so nothing has been checked yet. "
        "This browser will try again."
    ),
    "removed": gettext_lazy(
        "Shuffle %(number)s could not be checked: the site restarted and no longer has it, "
        "as when a backup is restored."
    ),
    "rewound": gettext_lazy(
        "Shuffle %(number)s could be checked only in part: the site restarted and no longer has "
        "the last cards that you saw, as when a backup is restored."
    ),
    "gone": gettext_lazy(
        "This browser saw a shuffle %(number)s that the site no longer has, "
        "as when a backup is restored."
    ),
    "challengeVerified": gettext_lazy(
        "This browser checked the proof: everyone had the cards that were fixed."
    ),
    "challengeFailed": gettext_lazy("Warning: this challenge failed its check: %(fault)s."),
    # The faults
    "malformed": gettext_lazy("its proof cannot be read"),
    "changed": gettext_lazy("its fingerprint changed"),
    "mismatch": gettext_lazy("it does not match the fingerprint that you were shown"),
    "leftOut": gettext_lazy("your browser's part in the shuffle was left out"),
    "outOfPlace": gettext_lazy("round %(round)s is out of place"),
    "neverShown": gettext_lazy("round %(round)s has cards that were never shown"),
    "outOfOrder": gettext_lazy("round %(round)s was not dealt in the shuffled order"),
    "altered": gettext_lazy("it does not have the cards that you were shown"),
}
