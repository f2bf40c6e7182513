"""Run the engine, and make the database and the ledger follow it."""

from collections import Counter

from tables.common.transactions import lock_players
from tables.engine import round as engine
from tables.engine import state
from tables.engine.cards import VALUES
from tables.engine.errors import IllegalMove
from tables.engine.money import chips
from tables.engine.record import Record
from tables.models import Mover, Play, Round, Seat, Transfer
from tables.play import pace
from tables.play.experience import offered_to
from tables.play.game import Game
from tables.play.live_shoe import seen_by

from . import bank, shoes

Kind = Transfer.Kind


def deal(game: Game) -> None:
    shoes.retire_if_doubted(game)
    table, shoe = game.table, shoes.live(game)
    bets: list[state.Bet] = []
    order, match = game.format.dealing_order(game), game.format.match_in_play(game)
    automatic = [place for place, seat in enumerate(order) if match and not seat.bet]
    for seat in order:
        if not seat.bet and (amount := game.format.bet_for(game, seat)):
            if game.is_broke(seat):
                rebuy(game, seat)
            bank.place_bet(game, seat, amount, side_bets={})
    for seat in game.seats:
        seat.place = None
    for seat in order:
        if seat.bet:
            seat.place, seat.bankroll.last_round = len(bets), table.rounds_dealt + 1
            bets.append(state.Bet(seat.bankroll.balance + seat.placed, seat.bet, seat.side_stakes))
            seat.bet, seat.side_bets = 0, {}
            if match and seat.bankroll.last_round > match.rounds:
                seat.bankroll.tied_on = [*seat.bankroll.tied_on, bets[-1].chips]
    table.first_seat, table.playing_on = order[0].position + 1, False
    dealt = engine.deal(table.rules, bets, shoes.supply(shoe))
    if table.round:
        table.round.save_changes()
    table.departed = []
    table.round = Round.objects.create(
        table=table,
        number=table.rounds_dealt + 1,
        shoe=shoe,
        offset=shoe.dealt,
        record=Record.of(dealt).to_json(),
        match=match._asdict() if match else None,
        automatic_bets=automatic,
        dealt_at=game.now,
    )
    _follow(game, table.round, None, dealt)


def move(game: Game, seat: Seat, chosen: state.Move, by: Mover) -> None:
    row, before = game.table.round, game.in_play
    if not row or not before or seat.place is None:
        raise IllegalMove("the seat has no cards in play")
    after = engine.play(before, seat.place, chosen, shoes.supply(shoes.live(game)))
    planned = before.turn and chosen == seat.plan
    seen = (planned and seat.plan_seen) or seen_by(game, seat)
    if seen and by == Mover.PLAYER:
        row.seen = row.seen | {str(len(row.movers)): list(seen)}
    row.record = Record.of(after).to_json()
    row.movers = [*row.movers, by.value]
    seat.decisions += 1
    seat.plan = "" if before.turn else seat.plan
    _follow(game, row, before, after)


def rebuy(game: Game, seat: Seat) -> None:
    amount = chips(game.table.starting_chips)
    bank.transfer(game, seat.bankroll, Kind.REBUY, amount)
    seat.bankroll.rebuys += 1
    seat.bankroll.new_games += not game.table.rebuys  # a bot plays on where people cannot
    seat.sitting.rebuys += 1
    seat.sitting.added_chips += amount
    seat.last_bet = 0
    seat.decisions += 1


def _follow(game: Game, row: Round, before: state.Round | None, after: state.Round) -> None:
    game.round = after
    players = [(seat, seat.place) for seat in game.seats if seat.place is not None]
    for seat, place in players:
        now, bankroll = after.seats[place], seat.bankroll
        paid = before.seats[place].returned if before else 0
        bank.transfer(game, bankroll, Kind.BET, now.staked - bankroll.stake, round_=row)
        bank.transfer(game, bankroll, Kind.PAYOUT, now.returned - paid, round_=row)

    news = () if game.is_left_to_bots else after.events[len(before.events) if before else 0 :]
    showing = pace.reveal(news, game.table.quick)
    game.table.reveal_until = max(game.now, game.table.reveal_until) + showing
    if after.finished:
        _settle(game, row, after, players)


def _settle(game: Game, row: Round, ended: state.Round, seats: list[tuple[Seat, int]]) -> None:
    row.settled_at = game.now
    # A player may be settling at another table too.
    players = lock_players(seat.player_id for seat, _ in seats)
    for seat, place in seats:
        bankroll, sitting, player = seat.bankroll, seat.sitting, players[seat.player_id]
        result = ended.seats[place]
        bank.transfer(game, bankroll, Kind.COLLECT, bankroll.stake, round_=row)
        for totals in (sitting, bankroll, player):
            totals.tally(result.net, result.hands[0].natural)
        if not bankroll.bot:
            player.meet(offered_to(place, ended, row.movers))
        seat.plan = ""
        game.new_rows.append(
            Play(
                round=row,
                place=place,
                staked=result.staked,
                returned=result.returned,
                outcomes=[hand.outcome for hand in result.hands],
                sitting=sitting,
                sitting_number=sitting.rounds,
                balance=bankroll.balance,
                bankroll=bankroll,
                bankroll_number=bankroll.rounds,
                bankroll_net=bankroll.net,
                player=player,
                player_number=player.rounds,
                player_net=player.net,
                graded=bankroll.bot,
            )
        )
    for player in players.values():
        player.save_changes()

    shoe = shoes.live(game)
    shoe.dealt += len(ended.cards)
    shoe.shown = dict(Counter(shoe.shown) + Counter(str(VALUES[card]) for card in ended.cards))
    if game.format.shoe_is_done(game, shoe):
        shoes.retire(game)
