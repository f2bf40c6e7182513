import pytest

from tables.accounts import services as players
from tables.coach.solutions import solution
from tables.common.refusals import Refusal, Stale
from tables.contests.matches import services
from tables.models import Contest, Entrant, Round, SiteLimits
from tables.play.game import load
from tables.play.services import bots, hosting, operator, playing, seating
from tables.upkeep import audit

from ..cast import Person, all_bet, gather, settle, start_match, sweep
from ..play.test_clocks import wait

pytestmark = pytest.mark.usefixtures("committed", "audited")


def places(person):
    ending = person.around.ending
    return [(line.place, line.name, line.chips // 100) for line in ending.places]


def pushes(deck, people, times=1):
    for _ in range(times):
        settle(deck, *((person, "push") for person in people))


def test_people_gather_until_the_host_starts():
    (ann,) = gather("Ann", format="match")
    with pytest.raises(Refusal, match="needs two players"):
        ann.call(services.start)
    bob = Person("Bob", ann.token).sit()
    with pytest.raises(Stale):
        bob.bet()
    with pytest.raises(Refusal, match="Only the host"):
        bob.call(services.start)
    for _ in range(2):
        ann.call(services.start)
    assert [line.words for line in ann.table.feed].count("The match has started") == 1
    assert (ann.table.score.length, ann.table.limits[:4]) == (20, (10, 100, 1000, False))


def test_the_first_seat_is_drawn_at_random(seeded_shoes):
    firsts = set()
    for _ in range(12):
        table = gather("A B C", format="match")[0].call(services.start).public
        firsts |= {seat.view.name for seat in table.seats if seat.view.first}
    assert firsts == set("ABC")


def test_the_limit_rises_by_thirds_and_the_first_seat_moves_on(deck):
    people, limits, firsts = start_match("A B C", rounds=10), [], ""
    for _ in range(10):
        limits.append(people[0].table.limits.max_bet)
        with pytest.raises(Refusal, match="above the maximum"):
            people[0].bet(limits[-1] + 1)
        pushes(deck, people)
        firsts += people[0].row.round.plays.get(place=0).bankroll.name
    assert limits == [100] * 4 + [250] * 3 + [500] * 3
    assert firsts == "ABCABCABCA"


def test_the_sites_limits_bind_the_stakes(deck):
    SiteLimits.objects.update(lowest_bet=120, highest_bet=300, starting_chips=600, most_rounds=3)
    people, seen = start_match(rounds=20, clock_seconds=None), []
    for _ in range(3):
        seen.append(people[0].table.limits[:3])
        settle(deck, *((person, "push") for person in people), amount=120)
    assert seen == [(120, 120, 600), (120, 250, 600), (120, 300, 600)]
    assert (people[0].table.score.length, people[0].table.limits.clock_seconds) == (3, 30)


def test_most_chips_wins_and_equals_share_a_place(deck):
    ann, bob, cy, dee = people = start_match("Ann Bob Cy Dee")
    settle(deck, (ann, "push"), (bob, "win", 50), (cy, "push"), (dee, "lose"))
    pushes(deck, people, 2)
    assert places(ann) == [(1, "Bob", 1050), (2, "Ann", 1000), (2, "Cy", 1000), (4, "Dee", 990)]
    assert (ann.table.closed, len(ann.table.departed), ann.table.shoe) == (True, 4, None)


def test_those_who_go_out_are_placed_latest_first_and_one_player_left_wins(deck):
    SiteLimits.objects.update(starting_chips=100)
    ann, bob, cy, dee = start_match("Ann Bob Cy Dee", rounds=30)
    settle(deck, (ann, "push"), (bob, "lose", 95), (cy, "push"), (dee, "push"))
    for service in (playing.rebuy, playing.new_game):
        with pytest.raises(Refusal):
            bob.decide(service)
    with pytest.raises(Refusal, match="too late"):
        bob.sit("Bob again")
    settle(deck, (ann, "lose", 50), (cy, "lose", 100), (dee, "lose", 99))
    assert places(ann) == [(1, "Ann", 50), (2, "Dee", 1), (2, "Cy", 0), (4, "Bob", 5)]


def test_players_who_go_out_together_have_no_play_off(deck):
    SiteLimits.objects.update(starting_chips=100)
    ann, bob = start_match()
    settle(deck, (ann, "lose"), (bob, "lose"), amount=100)
    assert places(ann) == [(1, "Ann", 0), (1, "Bob", 0)]


def test_a_play_off_orders_only_those_tied_and_they_stay_above_the_rest(deck):
    ann, bob, cy = people = start_match("Ann Bob Cy")
    pushes(deck, people, 2)
    settle(deck, (ann, "win"), (bob, "win"), (cy, "push"))
    assert (ann.table.score.play_off, ann.table.limits.max_bet) == (1, 500)
    with pytest.raises(Stale):
        cy.bet()
    settle(deck, (ann, "lose", 500), (bob, "lose", 400))
    assert places(ann) == [(1, "Bob", 610), (2, "Ann", 510), (3, "Cy", 1000)]


def test_after_three_play_offs_the_win_is_shared(deck):
    people = start_match()
    pushes(deck, people, 6)
    assert places(people[0]) == [(1, "Ann", 1000), (1, "Bob", 1000)]


def test_a_latecomer_pays_for_the_rounds_missed_until_the_limit_rises(deck):
    people = start_match(rounds=9)
    pushes(deck, people, 2)
    people.append(Person("Cy", people[0].token).sit())
    assert people[2].chips == 980
    pushes(deck, people)
    with pytest.raises(Refusal, match="too late"):
        Person("Dee", people[0].token).sit()
    pushes(deck, people, 2)
    people[0].call(hosting.close)
    assert places(people[0])[2] == (3, "Cy", 980)


def test_one_who_left_the_gathering_is_not_in_the_match():
    ann, _, cy = gather("Ann Bob Cy", format="match")
    cy.leave()
    ann.call(services.start)
    ann.call(hosting.close)
    assert places(ann) == [(None, "Ann", 1000), (None, "Bob", 1000)]


def test_the_clock_bets_the_lowest_and_stands_and_after_twice_it_does_so_at_once(deck, clock):
    deck(*["T T 9 9 9 9"] * 2)
    ann, bob = start_match(rounds=10)
    with pytest.raises(Refusal):
        bob.call(seating.sit_out, seat_id="", out=True)
    ann.bet(50)
    for hurry, options in [
        (hosting.deal_now, {}),
        (hosting.stand_for, {"decision": bob.seat.decision}),
    ]:
        with pytest.raises(Refusal, match="cannot be done in a match"):
            ann.call(hurry, **options)
    wait(clock, 30, ann, bob)
    ann.move("stand")
    wait(clock, 30, ann, bob)
    ann.bet()
    assert (Round.objects.last().movers, bob.chips) == (["clock"], 1000)
    ann.move("stand")
    bob.call(seating.sit_out, seat_id="", out=False)
    assert bob.seat.awaited


def test_it_waits_for_people_frees_no_seat_and_closes_after_twelve_hours(deck, clock):
    ann, bob = people = start_match(rounds=4)
    settle(deck, (ann, "win"), (bob, "push"))
    pushes(deck, people)
    bob.leave()
    wait(clock, 12 * 3600 - 1)
    assert (Round.objects.count(), len(ann.table.seats), bob.sit().chips) == (2, 2, 1000)
    wait(clock, 1)
    assert places(ann) == [(1, "Ann", 1010), (2, "Bob", 1000)]


def test_someone_who_is_out_can_play_on_for_those_who_have_stepped_away(deck, clock):
    SiteLimits.objects.update(starting_chips=100)
    ann, bob, cy = start_match("Ann Bob Cy", rounds=10)
    settle(deck, (ann, "lose", 100), (bob, "push"), (cy, "push"))
    with pytest.raises(Refusal, match="still in"):
        bob.call(services.play_on)
    bob.leave()
    cy.leave()
    deck("T T 9 9 9 9")
    ann.call(services.play_on, number=2)
    with pytest.raises(Stale):
        ann.call(services.play_on, number=2)
    wait(clock, 600, ann)
    assert (Round.objects.count(), bob.chips) == (2, 110)


def test_a_removed_player_is_played_by_the_clock_and_placed_by_chips(deck):
    ann, bob = start_match()
    settle(deck, (ann, "push"), (bob, "win", 100))
    ann.call(hosting.remove, seat_id=str(bob.seat.id))
    with pytest.raises(Refusal, match="removed you"):
        bob.sit()
    for _ in range(2):
        deck("T T 9 8 8 9")
        ann.bet()
        ann.move("stand")
    assert places(ann) == [(1, "Bob", 1100), (2, "Ann", 1000)]


@pytest.mark.parametrize("deleted", [False, True])
def test_anyone_banned_or_deleted_is_placed_last_even_in_mid_round(deck, deleted):
    ann, bob = start_match()
    deck("T T 9 7 9 9")
    all_bet(ann, bob)
    players.delete(player=bob.player) if deleted else operator.ban(player=bob.player, banned=True)
    ann.move("stand")
    assert places(ann) == [(1, "Ann", 990), (2, "Former player" if deleted else "Bob", 1010)]


@pytest.mark.parametrize(("played", "first"), [(4, None), (5, 1)])
def test_a_match_closed_before_halfway_has_no_winner(deck, played, first):
    people = start_match(rounds=10)
    pushes(deck, people, played - 1)
    deck("T T 9 9 9 9")
    all_bet(*people)
    people[0].call(hosting.close)
    assert (places(people[0])[0][0], Contest.objects.get().rounds_played) == (first, played)


def test_neither_the_host_nor_the_operator_can_change_a_running_match():
    ann, bob = start_match(seats=3)
    for change in (
        lambda: operator.adjust(ann.token, bankroll_id=bob.bankroll.pk, amount=100, reason="x"),
        lambda: operator.change_limits(ann.token, min_bet=10, max_bet=20, seat_count=3),
        lambda: ann.call(bots.fill_seats),
        lambda: ann.call(hosting.add_seat, seats_wanted=4),
    ):
        with pytest.raises(Refusal, match="a match"):
            change()


def test_a_bot_that_is_behind_late_on_goes_for_the_lead_and_bots_alone_end_it(deck, clock):
    SiteLimits.objects.update(starting_chips=300)
    (ann,) = gather("Ann", format="match", rounds=3, seats=3)
    assert solution(ann.table.rules, for_play=True, wait=120)
    ann.call(bots.fill_seats)
    ann.call(services.start)

    def bots_bets(ann_gets, amount):
        order = (game := load(ann.token)).format.dealing_order(game)
        deck("T T T 9 " + " ".join("8" if seat.is_bot else ann_gets for seat in order) + " 9")
        ann.bet(amount)
        while ann.table.in_play:
            clock.shift(2)
            ann.move("stand") if ann.seat.moves else sweep()
        return {p.staked // 100 for p in ann.row.round.plays.filter(bankroll__bot=True)}

    assert bots_bets("9", 100) == {33}  # level: a third of the limit
    assert bots_bets("7", 250) == {183}  # 100 behind: that, and a third of the limit
    assert ann.table.deadline is None
    bots_bets("7", 150)
    assert [place for place, *who in places(ann)] == [1, 1, 3]


def test_the_audit_finds_a_result_that_differs_from_its_rounds(deck):
    ann, bob = start_match()
    for _ in range(3):
        settle(deck, (ann, "win"), (bob, "push"))
    for field, wrong, right in [("place", 2, 1), ("chips", 1, 103_000)]:
        Entrant.objects.filter(bankroll=ann.bankroll).update(**{field: wrong})
        (fault,) = audit.faults(shuffles=False)
        assert "differs from its rounds" in fault
        Entrant.objects.filter(bankroll=ann.bankroll).update(**{field: right})
