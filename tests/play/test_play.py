import pytest

from tables.common.refusals import Refusal, Stale
from tables.models import Round, SiteLimits, Sitting, Transfer
from tables.play.services import playing

from ..cast import Person, all_bet, gather, play_round, sweep
from ..visitors import table_page, words

pytestmark = pytest.mark.usefixtures("committed")


def test_the_cards_come_when_all_have_bet(deck):
    deck("T T 9 9 8 9")
    ann, bob = gather()
    ann.bet(25)
    assert (ann.table.in_play, ann.chips) == (False, 975)
    bob.bet()
    assert ann.table.in_play
    ann.move("stand")
    bob.move("stand")
    assert (ann.chips, bob.chips) == (1025, 1000)
    assert "19 beats 18: you win 25" in words(table_page(ann))
    assert Round.objects.get().movers == ["player", "player"]


def test_every_chip_of_a_split_insured_round_goes_through_the_ledger(deck):
    deck("8 A 8 7 3 T T")
    (ann,) = gather("Ann")
    ann.bet(5)
    ann.move("insure", "split", "double", "stand")
    assert list(Transfer.objects.order_by("pk").values_list("kind", "amount")) == [
        ("buy_in", 100_000),
        ("bet", 500),
        ("bet", 250),
        ("bet", 500),
        ("bet", 500),
        ("payout", 2500),
        ("collect", 1750),
    ]
    assert (ann.chips, ann.bankroll.stake) == (1007.5, 0)


def test_even_money_is_paid_while_the_others_play_on(deck):
    deck("A T A K 6 7")
    ann, bob = gather()
    all_bet(ann, bob)
    ann.move("even_money")
    assert (ann.table.in_play, ann.chips) == (True, 1010)


def test_a_move_that_is_repeated_illegal_out_of_turn_or_for_another_seat_changes_nothing(deck):
    deck("2 T 9 3 8 9 2")
    ann, bob = gather()
    all_bet(ann, bob)
    used = ann.seat.decision
    ann.move("hit")
    before = ann.table.version
    for person, decision, move in [
        (ann, used, "hit"),
        (ann, ann.seat.decision, "double"),
        (ann, ann.seat.decision, "fly"),
        (bob, bob.seat.decision, "stand"),
        (bob, ann.seat.decision, "stand"),
        (Person("Eve", ann.token), ann.seat.decision, "stand"),
    ]:
        with pytest.raises(Refusal):
            person.call(playing.move, decision=decision, move=move)
    assert ann.table.version == before


def test_forms_drawn_at_the_same_moment_all_succeed(deck):
    deck("T T T T T 9 9 9 9 9 9 9")
    people = gather("A B C D E")
    for person, decision in [(person, person.seat.decision) for person in people]:
        person.call(playing.place_bet, decision=decision, amount=10)
    assert len(Round.objects.get().record["seats"]) == 5


def test_one_who_arrives_in_mid_round_plays_the_next(deck):
    deck("T 9 9 9", "T T 9 9 9 9")
    (ann,) = gather("Ann")
    ann.bet()
    bob = Person("Bob", ann.token).sit()
    with pytest.raises(Stale, match="not charged"):
        bob.bet()
    assert (bob.seat.view.state, bob.chips) == ("Next round", 1000)
    ann.move("stand")
    play_round(ann, bob)
    assert bob.chips == 1010


def test_a_full_table_is_watched_until_a_seat_is_free():
    (ann,) = gather("Ann", seats=1)
    bob = Person("Bob", ann.token)
    with pytest.raises(Refusal, match="Every seat is taken"):
        bob.sit()
    assert "Every seat is taken" in words(table_page(bob))
    ann.leave()
    assert bob.sit().seat.view.host


def test_leaving_in_mid_round_stands_and_never_cancels_a_loss(deck):
    deck("T 5 T 9 6 9")
    ann, bob = gather()
    all_bet(ann, bob)
    bob.leave()
    ann.move("stand")
    assert (bob.chips, bob.seats, ann.table.in_play) == (990, [], False)
    assert Round.objects.get().movers == ["player", "leaving"]
    sitting = bob.player.sittings.get()
    assert (sitting.losses, sitting.final_chips, sitting.ending) == (1, 99_000, "left")


def test_the_last_to_bet_leaving_lets_the_others_play(deck):
    deck("T 9 9 9")
    ann, bob = gather()
    ann.bet()
    bob.leave()
    assert ann.seat.moves


def test_coming_back_is_not_a_free_rebuy(deck):
    deck("T 9 7 9")
    (ann,) = gather("Ann")
    play_round(ann, amount=500)
    ann.leave()
    assert ann.sit().seat.view.chips == 50_000
    assert Sitting.objects.count() == 2


def test_a_broke_player_rebuys_and_the_standings_count_it(deck):
    deck("T 9 7 9")
    (ann,) = gather("Ann", starting_chips=12)
    with pytest.raises(Stale):
        ann.decide(playing.rebuy)
    play_round(ann)
    ann.decide(playing.rebuy)
    (standing,) = ann.table.leaders
    assert (ann.chips, standing.net, standing.rebuys) == (14, -1000, 1)


@pytest.mark.parametrize("cause", ["preset", "site"])
def test_without_a_rebuy_it_is_game_over_until_a_new_game(deck, cause):
    deck("T 9 7 9")
    SiteLimits.objects.update(rebuys=0 if cause == "site" else None)
    (ann,) = gather("Ann", starting_chips=12, rebuys=cause == "site")
    play_round(ann)
    ann.leave()
    assert ann.sit().seat.game_over.final_chips == 200
    with pytest.raises(Stale):
        ann.decide(playing.rebuy)
    ann.decide(playing.new_game)
    assert (ann.chips, ann.table.leaders[0].net, Sitting.objects.count()) == (12, -1000, 2)


def test_a_bet_can_be_taken_back_only_before_the_deal(deck):
    deck("T T 9 9 8 9")
    ann, bob = gather()
    ann.bet(50)
    ann.decide(playing.take_back)
    assert (ann.chips, ann.table.deadline) == (1000, None)
    all_bet(ann, bob)
    with pytest.raises(Stale, match="already dealt"):
        ann.decide(playing.take_back)


def test_the_next_deal_and_the_clock_wait_for_the_last_card(deck, clock, settings):
    settings.PACE = 1
    deck("T T 9 9 8 9", "T T 9 9 8 9")
    ann, bob = gather()
    play_round(ann, bob)
    all_bet(ann, bob)
    sweep()
    assert not ann.table.in_play
    clock.move_to(ann.row.reveal_until)
    sweep()
    assert ann.table.in_play
    assert (ann.table.deadline - ann.row.round.dealt_at).total_seconds() == 30 + 5 * 0.22 + 0.45


def test_the_shoe_is_shuffled_between_rounds_at_its_penetration():
    (ann,) = gather("Ann", rules={"decks": 1, "penetration": 0.5})
    while ann.table.shoe.number == 1:
        play_round(ann)
    rounds = list(Round.objects.order_by("number"))
    cards = [card for row in rounds for card in row.record["cards"]]
    assert rounds[-1].offset < 26 <= len(cards) == len(set(cards))


def test_a_leavers_cards_and_result_stay_until_the_next_deal(deck):
    deck("T T 9 9 7 9", "T 9 9 9")
    ann, bob = gather()
    all_bet(ann, bob)
    bob.leave()
    ann.move("stand")
    (gone,) = ann.table.departed
    assert (gone.name, str(gone.hands[0].total)) == ("Bob", "17")
    assert "17 loses to 18: Bob loses 10" in words(table_page(ann))
    ann.bet()
    assert ann.table.departed == ()
