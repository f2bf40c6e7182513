"""What players may know of the shoe in use."""

from typing import NamedTuple

from tables.coach.count import Seen
from tables.engine.cards import VALUES
from tables.models import Seat, Shoe

from .game import Game


class ShoeView(NamedTuple):
    number: int
    left: int
    size: int
    shown: Seen
    last_shoe: Seen = ()  # all that the one before showed, until this one is dealt from
    in_first_round: bool = False


class Seal(NamedTuple):
    """What a browser remembers, to check a proof against."""

    shoe: int | None
    commitment: str
    seeds: int  # how many the players have added
    first_round: int | None  # of a shoe that is not yet dealt from
    dealt_from: int | None  # the shoe of the cards on the felt
    whole_round: int | None  # if it is finished, and all its cards are on the felt
    challenge: str = ""  # its public id. The commitment is then to all its shoes
    restart: str = ""  # see `Table.restart`


def seal_of(game: Game, departed: int) -> Seal:
    """`departed` is how many of those who have left still have cards on the felt."""
    shoe, row = game.table.shoe, game.table.round
    if shared := game.table.shared_seeds:
        return Seal(None, shared.commitment, 0, None, None, None, shared.challenge)
    shown = departed + sum(seat.place is not None for seat in game.seats)
    whole = game.round and game.round.finished and shown == len(game.round.seats)
    fresh = shoe and not shoe.dealt and not game.in_play
    return Seal(
        shoe=shoe.number if shoe else None,
        commitment=shoe.seeds.commitment if shoe else "",
        seeds=len(shoe.player_seeds) if shoe else 0,
        first_round=(row.number + 1 if row else 1) if fresh else None,
        dealt_from=row.shoe.number if row else None,
        whole_round=row.number if row and whole else None,
        restart=game.table.restart,
    )


def shoe_of(game: Game) -> ShoeView | None:
    if not (shoe := game.table.shoe):
        return None
    size = game.table.rules.decks * len(game.table.rules.pack)
    used = shoe.dealt + (len(game.in_play.cards) if game.in_play else 0)
    shown = _settled(shoe)
    if game.in_play:
        hands = [hand for seat in game.in_play.seats for hand in seat.hands]
        for card in (card for hand in (game.in_play.dealer, *hands) for card in hand.cards):
            shown[VALUES[card] - 1] += 1
    row = game.table.round
    last_shoe = _settled(row.shoe) if row and row.shoe_id != shoe.pk else []
    left, in_first_round = max(size - used, 0), bool(game.in_play and not shoe.dealt)
    return ShoeView(shoe.number, left, size, tuple(shown), tuple(last_shoe), in_first_round)


def _settled(shoe: Shoe) -> list[int]:
    return [shoe.shown.get(str(value), 0) for value in range(1, 11)]


def seen_by(game: Game, seat: Seat) -> Seen:
    """Nothing, unless the seat has been counting at some time in this round."""
    asked = game.coaching.get(seat.player_id)
    counted = asked and (asked.keeps_count or asked.counted_round == game.table.rounds_dealt)
    return shoe.shown if counted and (shoe := shoe_of(game)) else ()
