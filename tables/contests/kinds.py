"""Every way to play. A new kind of contest is one more line here."""

from collections.abc import Callable
from datetime import datetime
from typing import NamedTuple

from tables.models import Contest, Setup, Table
from tables.play.game import Format
from tables.play.services.opening import Party, open_table

from .challenges import services as challenges
from .challenges.format import ChallengeFormat
from .matches import services as matches
from .matches.format import MatchFormat
from .tournaments import advancing
from .tournaments import services as tournaments
from .tournaments.format import TournamentFormat


class Kind(NamedTuple):
    format: Format
    open: Callable[[Party, Setup], Table | Contest]  # gives whatever has the link
    close: Callable[[Contest], None] = matches.close_now  # for the operator
    # For the sweeper, if time does anything to it beyond its tables. See `Sweeper.up_since`.
    look_after: Callable[[Contest, datetime], None] | None = None


KINDS = {
    kind.format.name: kind
    for kind in (
        Kind(Format(), open_table),
        Kind(MatchFormat(), matches.open_match),
        Kind(
            TournamentFormat(),
            tournaments.open_tournament,
            advancing.close_now,
            advancing.look_after,
        ),
        Kind(ChallengeFormat(), challenges.open_challenge, challenges.close_now),
    )
}
