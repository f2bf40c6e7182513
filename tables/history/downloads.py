"""A player's whole history, a batch at a time, so that memory stays flat."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo
from decimal import Decimal
from operator import itemgetter
from typing import Any

from django.db.models import QuerySet
from django.utils import translation

from tables.chances.verdicts import POINT
from tables.engine.money import decimal
from tables.engine.record import Record, replay
from tables.models import Play, Round
from tables.words.hands import total_of

from .people import History
from .selectors import moves_of

Cell = str | int | Decimal | datetime

BATCH = 100
COLUMNS = [
    *("time", "table", "round", "name", "hand", "cards", "total", "moves", "dealer_cards"),
    *("dealer_total", "stake", "outcome", "net", "insurance", "insurance_net", "chips_after"),
    *("win_chance_given_up", "side_bets", "side_bets_net"),
]  # programs read these by position, so a new one goes at the end
CSV_COLUMNS = [column for column in COLUMNS if column != "win_chance_given_up"]
_csv_cells = itemgetter(*map(COLUMNS.index, CSV_COLUMNS))


def _batches(history: History, plays: QuerySet[Play]) -> Iterator[list[Play]]:
    player, plays = history.player, plays.filter(history.only_theirs)
    for first in range(1, player.rounds + 1, BATCH):
        span = first, min(first + BATCH - 1, player.rounds)
        yield list(plays.filter(player=player, player_number__range=span).order_by("player_number"))


def _chips(amount: int) -> Decimal:
    return Decimal(decimal(amount))


def _points_given_up(play: Play) -> Cell:
    if not (play.round.match and play.graded):
        return ""
    given_up = sum(mistake.given_up for mistake in play.mistake_set.all())
    return Decimal(f"{given_up / POINT:.2f}")


def _hands(play: Play, zone: tzinfo) -> Iterator[list[Cell]]:
    row, played = play.round, play.round.replayed()
    seat, moves = played.seats[play.place], moves_of(row, played, play.place)
    for index, hand in enumerate(seat.hands):
        first = index == 0  # so that each column adds up
        yield [
            row.dealt_at.astimezone(zone).replace(tzinfo=None, microsecond=0),
            str(row.table),
            row.number,
            play.bankroll.name,
            index + 1,
            " ".join(hand.cards),
            str(total_of(hand)),
            ", ".join(words for number, words in moves if number == index),
            " ".join(played.dealer.cards),
            str(total_of(played.dealer)),
            _chips(hand.stake),
            play.outcomes[index],
            _chips(hand.net),
            _chips(seat.insurance * first),
            _chips((seat.insurance_returned - seat.insurance) * first),
            _chips(play.balance),
            _points_given_up(play) if first else "",
            _chips(sum(side.stake for side in seat.side_bets) * first),
            _chips(seat.side_net * first),
        ]


def hands(history: History, zone: tzinfo) -> Iterator[list[list[Cell]]]:
    """Batches of rows, a row for each hand, under `COLUMNS`."""
    plays = Play.objects.select_related("round").prefetch_related(
        "round__table", "bankroll", "mistake_set"
    )
    for batch in _batches(history, plays):
        with translation.override("en"):  # programs read these words
            rows = [row for play in batch for row in _hands(play, zone)]
        yield rows


def _never_a_formula(cell: Cell) -> Cell:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@＝＋－＠")) else cell


def hands_csv(history: History, zone: tzinfo) -> Iterator[str]:
    yield "\ufeff" + ",".join(CSV_COLUMNS) + "\r\n"  # without the mark, Excel misreads UTF-8
    for batch in hands(history, zone):
        text = io.StringIO()
        csv.writer(text).writerows(map(_never_a_formula, _csv_cells(row)) for row in batch)
        yield text.getvalue()


def records_with_payouts(rows: Sequence[Round]) -> Iterator[dict[str, Any]]:
    """Settled rounds' records. The chips that each expects are what was really paid."""
    plays = Play.objects.filter(round__in=rows).values_list("round", "place", "staked", "returned")
    nets = {(round_, place): returned - staked for round_, place, staked, returned in plays}
    for row in rows:
        record = Record.from_json(row.record)
        chips = [decimal(bet.chips + nets[row.pk, place]) for place, bet in enumerate(record.bets)]
        yield {**record.to_json(), "expect": replay(record).to_json() | {"chips": chips}}


def round_records(history: History) -> Iterator[str]:
    done: dict[int, Round] = {}
    for batch in _batches(history, Play.objects.select_related("round")):
        # A device with two seats played each round twice.
        rows = {play.round_id: play.round for play in batch if play.round_id not in done}
        yield "".join(
            f"{json.dumps(record)}\n" for record in records_with_payouts([*rows.values()])
        )
        done = rows
