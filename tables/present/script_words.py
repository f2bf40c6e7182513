"""What the page's scripts say. static/js/words.js fills in the values."""

from django.utils.functional import lazy
from django.utils.translation import get_language

from tables.phrases import _

WORDS = {
    "language": lazy(get_language, str)(),
    "noAnswer": _("The site did not answer. Try again in a moment."),
    "unsure": _("That may not have got through. Check your connection, and try again."),
    "offline": _("You are offline, so that was not sent. Try again when you are back."),
    "copied": _("Copied"),
    "copyByHand": _("Copy it by hand"),
    "preset": _("%(value)s (preset)"),
    "lost": _("Connection lost. Your seat is safe, and we keep trying."),
    "someoneElse": _("This browser has logged in or out, so it no longer has that seat."),
    "turn": _("It is your turn."),
    "turnTitle": _("Your turn · %(title)s"),
    "betTitle": _("Your bet · %(title)s"),
    "shuffle": _("The dealer shuffles"),
    "natural": _("Blackjack for %(name)s!"),
    "naturals": _("Blackjacks on the table!"),
    "dealerBusts": _("The dealer busts!"),
    "newLeader": _("%(name)s takes the lead"),
    "lastRound": _("Last round!"),
    "playOff": _("A tie for first. Play-off!"),
    "toPlay": _("%(name)s to play"),
    "manyToPlay": _("Insurance, anyone?"),
    "placeBets": _("Place your bets"),
    "gathering": _("Waiting for the host to start"),
    "stayAwake": _("Keep this screen on"),
    "verified": _("Last shoe verified"),
    "seeded": _("This browser checked shoe %(number)s, which used a seed of yours."),
    "unseeded": _("This browser checked shoe %(number)s, which did not have a seed of yours."),
    "unchecked": _("Not checked: get proof"),
    "noCrypto": _(
        "This browser withholds Web Crypto here (it needs HTTPS), so it cannot check shoes. "
        "Download a proof and run blackjack verify."
    ),
    "failed": _("Shoe %(number)s failed"),
    "alarm": _(
        "Warning: shoe %(number)s failed its check: %(fault)s. Do not trust this table's cards."
    ),
    "notChecked": _("Shoe %(number)s not checked"),
    "couldNotCheck": _(
        "The proof could not be fetched, so nothing has been checked yet. "
        "This browser will try again."
    ),
    "removed": _(
        "Shoe %(number)s could not be checked: the site restarted and no longer has it, "
        "as when a backup is restored."
    ),
    "rewound": _(
        "Shoe %(number)s could be checked only in part: the site restarted and no longer has "
        "the last cards that you saw, as when a backup is restored."
    ),
    "gone": _(
        "This browser saw a shoe %(number)s that the site no longer has, "
        "as when a backup is restored."
    ),
    "challengeVerified": _(
        "This browser checked the proof: everyone had the cards that were fixed."
    ),
    "challengeFailed": _("Warning: this challenge failed its check: %(fault)s."),
    # The faults
    "malformed": _("its proof is malformed"),
    "changed": _("its commitment changed"),
    "mismatch": _("its secret seed does not match the commitment that you were shown"),
    "leftOut": _("the seed that you sent was left out"),
    "outOfPlace": _("round %(round)s is out of place"),
    "neverShown": _("round %(round)s has cards that were never shown"),
    "outOfOrder": _("round %(round)s was not dealt in the seeds' order"),
    "altered": _("it does not have the cards that you were shown"),
}
