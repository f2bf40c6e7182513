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
    "preset": gettext_lazy("%(value)s (preset)"),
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
    "verified": gettext_lazy("Last shoe verified"),
    "seeded": gettext_lazy("This browser checked shoe %(number)s, which used a seed of yours."),
    "unseeded": gettext_lazy(
        "This browser checked shoe %(number)s, which did not have a seed of yours."
    ),
    "unchecked": gettext_lazy("Not checked: get proof"),
    "noCrypto": gettext_lazy(
        "This browser withholds Web Crypto here (it needs HTTPS), so it cannot check shoes. "
        "Download a proof and run blackjack verify."
    ),
    "failed": gettext_lazy("Shoe %(number)s failed"),
    "alarm": gettext_lazy(
        "Warning: shoe %(number)s failed its check: %(fault)s. Do not trust this table's cards."
    ),
    "notChecked": gettext_lazy("Shoe %(number)s not checked"),
    "couldNotCheck": gettext_lazy(
        "The proof could not be fetched, so nothing has been checked yet. "
        "This browser will try again."
    ),
    "removed": gettext_lazy(
        "Shoe %(number)s could not be checked: the site restarted and no longer has it, "
        "as when a backup is restored."
    ),
    "rewound": gettext_lazy(
        "Shoe %(number)s could be checked only in part: the site restarted and no longer has "
        "the last cards that you saw, as when a backup is restored."
    ),
    "gone": gettext_lazy(
        "This browser saw a shoe %(number)s that the site no longer has, "
        "as when a backup is restored."
    ),
    "challengeVerified": gettext_lazy(
        "This browser checked the proof: everyone had the cards that were fixed."
    ),
    "challengeFailed": gettext_lazy("Warning: this challenge failed its check: %(fault)s."),
    # The faults
    "malformed": gettext_lazy("its proof is malformed"),
    "changed": gettext_lazy("its commitment changed"),
    "mismatch": gettext_lazy("its secret seed does not match the commitment that you were shown"),
    "leftOut": gettext_lazy("the seed that you sent was left out"),
    "outOfPlace": gettext_lazy("round %(round)s is out of place"),
    "neverShown": gettext_lazy("round %(round)s has cards that were never shown"),
    "outOfOrder": gettext_lazy("round %(round)s was not dealt in the seeds' order"),
    "altered": gettext_lazy("it does not have the cards that you were shown"),
}
