"""Every way to play. A new kind of contest is one more line here."""

from collections.abc import Callable
from typing import NamedTuple

from tables.models import Contest, Setup, Table
from tables.play.game import Format
from tables.play.services.opening import Party, open_table

from .challenges.format import ChallengeFormat
from .challenges.services import open_challenge
from .matches.format import MatchFormat
from .matches.services import open_match


class Kind(NamedTuple):
    format: Format
    open: Callable[[Party, Setup], Table | Contest]  # gives whatever has the link


KINDS = {
    kind.format.name: kind
    for kind in (
        Kind(Format(), open_table),
        Kind(MatchFormat(), open_match),
        Kind(ChallengeFormat(), open_challenge),
    )
}
