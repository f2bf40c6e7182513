import pytest

from tables.accounts import services as players
from tables.clubs import next_game
from tables.clubs.record import record_of
from tables.clubs.selectors import open_game
from tables.common.refusals import Refusal
from tables.contests.challenges import entering, services
from tables.contests.challenges.selectors import board, entrants, proof_of, slowest
from tables.contests.daily import services as daily
from tables.contests.ending import placed
from tables.models import Bankroll, Contest, Entrant, Round, Setup, SiteLimits, Sitting, Table
from tables.play.services import hosting, operator, playing
from tables.upkeep import audit

from ..cast import Person, crowd, gather, play_alone, play_out, play_round, start_challenge, sweep
from ..play.test_clocks import wait

pytestmark = pytest.mark.usefixtures("committed", "audited")

DAY = 24 * 3600
NEXT = Setup(format="challenge", rounds=3)


def as_host(challenge, service, **options):
    service(challenge.token, player=challenge.host, **options)


def has_ended(challenge):
    return Contest.objects.get(pk=challenge.pk).ended_at is not None


def places(challenge):
    placings = placed(challenge)
    return [(row.place, row.bankroll.name, row.chips // 100) for row in placings]


def standing(challenge, after):
    lines = board(Contest.objects.get(pk=challenge.pk), None, after).lines
    return [(line.place, line.name, line.chips // 100) for line in lines]


def played_out(person):
    return person.bankroll.sittings.last().ending == Sitting.Ending.FINISHED


def log_in(guest, account):
    key = players.start_handover(player=account.player)
    players.finish_handover(key=key, visitor=guest.player)


def test_all_get_the_same_opening_cards_whatever_they_drew_before(seeded_shoes):
    _, ann, bob, cy = start_challenge("Ann Bob Cy", rounds=5)
    play_out(ann)
    play_out(cy)
    while not bob.table.closed:
        bob.bet(20)
        while bob.seats and (moves := bob.seat.moves):
            bob.move("hit" if "hit" in moves else "decline")
    anns, bobs, cys = (
        [row.record["cards"] for row in person.row.rounds.order_by("number")]
        for person in (ann, bob, cy)
    )
    assert anns == cys != bobs
    assert [cards[:4] for cards in anns] == [cards[:4] for cards in bobs]
    assert len({tuple(cards[:4]) for cards in anns}) == 5
    assert list(audit.faults()) == []


def test_the_limit_rises_by_thirds_with_no_clock_and_no_hints(deck):
    (_, ann), limits = start_challenge("Ann", rounds=4, hints=True), []
    for _ in range(4):
        limits.append(ann.table.limits.max_bet)
        with pytest.raises(Refusal, match="above the maximum"):
            ann.bet(limits[-1] + 1)
        assert (ann.row.deadline, ann.row.hints) == (None, False)
        play_alone(deck, ann, "push")
    assert (limits, played_out(ann)) == ([100, 100, 250, 500], True)


def test_places_go_to_those_still_in_then_out_then_unfinished_then_barred(deck, clock):
    SiteLimits.objects.update(starting_chips=100)
    challenge, *people = start_challenge("Ann Bob Cy Dee Eve Fay Gus Hal Ivy")
    ann, bob, cy, dee, eve, fay, gus, hal, _ = people
    play_alone(deck, ann, "push push lose")
    play_alone(deck, bob, "lose push push")
    play_alone(deck, cy, "lose", 95)
    play_alone(deck, dee, "push lose", 100)
    play_alone(deck, eve, "win", 100)
    play_alone(deck, fay, "lose lose")
    for person in (gus, hal):
        play_alone(deck, person, "win win win")
    operator.ban(player=gus.player, banned=True)
    players.delete(player=hal.player)
    as_host(challenge, services.close)
    live = standing(challenge, 3)
    wait(clock, 300)
    assert [(place, held) for place, _, held in places(challenge)] == [
        *[(1, 90), (1, 90), (3, 0), (4, 5)],
        *[(5, 80), (6, 200), (7, 100), (8, 130), (8, 130)],
    ]
    assert live == standing(challenge, 3) == places(challenge)


def test_someone_who_is_out_has_finished_and_cannot_start_again(deck):
    SiteLimits.objects.update(starting_chips=100)
    challenge, ann = start_challenge("Ann")
    play_alone(deck, ann, "lose", 95)
    assert (played_out(ann), ann.enter(challenge).chips) == (True, 5)
    with pytest.raises(Refusal):
        ann.sit("Another")


def test_the_board_is_as_it_stood_after_the_round_asked_for(deck):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, "lose win win", 50)
    play_alone(deck, bob, "win")
    assert standing(challenge, 1) == [(1, "Bob", 1010), (2, "Ann", 950)]
    assert standing(challenge, 2) == [(1, "Ann", 1000), (2, "Bob", 1010)]
    assert (board(challenge, ann.player.pk, 1).gap, slowest(challenge)) == (-6000, 1)


def test_a_locked_challenge_takes_no_one_new_and_ends_when_all_have_finished():
    challenge, ann, bob = start_challenge()
    with pytest.raises(Refusal, match="Only the host"):
        services.lock(challenge.token, player=bob.player, locked=True)
    as_host(challenge, services.lock, locked=True)
    with pytest.raises(Refusal, match="locked"):
        Person("Cy").enter(challenge)
    play_out(ann)
    assert not has_ended(challenge)
    play_out(bob.enter(challenge))
    assert has_ended(challenge)


def test_an_unlocked_challenge_waits_for_newcomers_until_its_time_is_up(clock):
    challenge, ann = start_challenge("Ann", hours=1)
    play_out(ann)
    wait(clock, 3599)
    assert not has_ended(challenge)
    wait(clock, 1)
    assert len(places(challenge)) == 1


def test_closing_gives_five_more_minutes_and_then_live_hands_stand(deck, clock):
    challenge, ann, bob, _ = start_challenge("Ann Bob Cy")
    as_host(challenge, services.close)
    with pytest.raises(Refusal, match="has closed"):
        Person("Dee").enter(challenge)
    wait(clock, 299)
    as_host(challenge, services.close)  # which gives no one longer
    play_alone(deck, ann, "lose lose lose")
    deck("T 9 T 9")
    bob.bet(50)
    assert not has_ended(challenge)
    wait(clock, 1)
    assert places(challenge) == [(1, "Ann", 970), (2, "Bob", 1050), (3, "Cy", 1000)]


def test_a_deadline_in_the_last_round_settles_it_once_and_it_counts(deck, clock):
    challenge, ann, bob = start_challenge(hours=1)
    play_alone(deck, bob, "push push push")
    play_alone(deck, ann, "push push")
    deck("T 9 T 9")
    ann.bet(50)
    decision = ann.seat.decision
    wait(clock, 3600 + 300)
    with pytest.raises(Refusal):
        ann.call(playing.move, decision=decision, move="hit")
    sweep()
    assert places(challenge) == [(1, "Ann", 1050), (2, "Bob", 1000)]
    assert Contest.objects.with_result().count() == 1


def test_no_move_gets_in_between_the_deadline_and_the_sweeper(deck, clock):
    challenge, ann = start_challenge("Ann", hours=1)
    deck("6 9 5 9 T")
    ann.bet(50)
    clock.shift(3600 + 300)
    with pytest.raises(Refusal):
        ann.move("double")
    sweep()
    assert places(challenge) == [(1, "Ann", 950)]


def test_the_host_drops_only_someone_stalled_in_a_race_and_they_cannot_resume(deck, clock):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, "lose lose lose")
    play_alone(deck, bob, "win")
    wait(clock, 119)
    with pytest.raises(Refusal, match="while the race is shown"):
        as_host(challenge, services.drop, bankroll_id=bob.bankroll.pk)
    as_host(challenge, services.lock, locked=False, racing=True)
    with pytest.raises(Refusal, match="two minutes"):
        as_host(challenge, services.drop, bankroll_id=bob.bankroll.pk)
    wait(clock, 1)
    with pytest.raises(Refusal, match="Only the host"):
        services.drop(challenge.token, player=bob.player, bankroll_id=bob.bankroll.pk)
    for _ in range(2):
        as_host(challenge, services.drop, bankroll_id=bob.bankroll.pk)
    assert places(challenge) == [(1, "Ann", 970), (2, "Bob", 1010)]
    assert (bob.enter(challenge).table.closed, bob.seats) == (True, [])


def test_a_race_that_has_been_shown_cannot_be_unlocked():
    challenge, _ = start_challenge("Ann")
    as_host(challenge, services.lock, locked=True, racing=True)
    as_host(challenge, services.lock, locked=False)
    with pytest.raises(Refusal, match="locked"):
        Person("Bob").enter(challenge)


def test_the_two_hundred_and_first_is_turned_away_except_from_the_daily_challenge():
    challenge, _ = start_challenge("Ann")
    crowd(challenge, 198)
    crowd(daily.todays(), 200)
    bob = Person("Bob").enter(challenge)
    with pytest.raises(Refusal, match="limit is 200"):
        Person("Cy").enter(challenge)
    assert bob.token == bob.enter(challenge).token != bob.enter(daily.todays()).token
    Bankroll.objects.filter(name="P").update(balance=0, rounds=0, pushes=0)  # as the ledger has it


def test_leaving_keeps_the_chips_and_never_reveals_the_seed(deck, clock):
    challenge, ann = start_challenge("Ann")
    play_alone(deck, ann, "win")
    ann.leave()
    wait(clock, 6 * 3600)
    assert proof_of(Contest.objects.get(), ann.player.pk) is None
    assert challenge.seed not in repr(vars(ann.table))
    play_alone(deck, ann.enter(challenge), "win push")
    assert (ann.chips, has_ended(challenge)) == (1020, False)
    assert challenge.seed not in repr(vars(ann.table))


def test_entering_twice_gives_one_entry_and_two_of_one_name_are_told_apart():
    challenge, ann, _ = start_challenge("Ann Ann")
    assert entering.enter(challenge.token, player=ann.player, name="Zoe") == ann.row
    assert len({one.name for one in entrants(challenge)}) == challenge.tables.count() == 2
    for second_seat in (lambda: ann.sit("Zoe"), Person("Cy", ann.token).sit):
        with pytest.raises(Refusal):
            second_seat()


@pytest.mark.parametrize(
    ("first", "second", "kept", "account_first"),
    [
        ("lose lose lose", "win win win", 970, True),
        ("win win win", "lose lose lose", 970, True),
        ("lose", "win win win", 990, True),
        ("lose", "win win win", 990, False),
        ("lose lose lose", "win", 970, True),
        ("lose", "win win", 990, False),
        ("", "lose", 990, True),
    ],
)
def test_a_log_in_leaves_one_entry_and_never_the_better_try(
    deck, clock, first, second, kept, account_first
):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, first)
    play_alone(deck, bob, second)
    account, guest = (ann, bob) if account_first else (bob, ann)
    log_in(guest, account)
    assert account.enter(challenge).chips == kept
    assert not challenge.tables.filter(bankrolls__entrant__counted=False, closed_at=None).exists()
    wait(clock, DAY + 300)
    assert [held for *_, held in places(challenge)] == [kept]


def test_of_two_entries_that_went_out_a_log_in_keeps_the_earlier(deck):
    SiteLimits.objects.update(starting_chips=100)
    challenge, ann, guest = start_challenge()
    play_alone(deck, ann, "lose", 95)
    play_alone(deck, guest, "push push lose", 100)
    log_in(guest, ann)
    assert entrants(challenge).get().rounds == 1


def test_a_log_in_after_the_end_changes_no_place(deck):
    challenge, ann, guest = start_challenge()
    play_alone(deck, ann, "lose lose lose")
    play_alone(deck, guest, "win win win")
    as_host(challenge, services.close)
    before = places(challenge)
    log_in(guest, ann)
    assert places(challenge) == before == [(1, "Bob", 1030), (2, "Ann", 970)]


def test_a_club_plays_one_next_and_it_counts_in_the_record(deck):
    ann, bob = gather()
    play_round(ann, bob)
    club, table = ann.row.club, ann.token
    ann.call(next_game.bring_everyone, setup=NEXT)
    challenge = open_game(club.pk)
    assert bob.call(next_game.play_next) == challenge
    assert bob.around.onward.url == challenge.get_absolute_url()
    for person, outcome in ((ann, "push"), (bob, "win")):
        play_alone(deck, person.enter(challenge), f"{outcome} push push")
    assert [line.played for line in record_of(club).lines] == [0, 0]
    as_host(challenge, services.close)
    won = [(line.latest.name, line.won["challenge"]) for line in record_of(club).lines]
    assert won == [("Bob", 1), ("Ann", 0)]
    with pytest.raises(Refusal, match="has played here"):
        next_game.play_next(challenge.token, player=Person("Cy").player, setup=NEXT)
    assert next_game.play_next(table, player=bob.player).club == club


def test_a_clubs_removals_hold_in_its_challenge():
    ann, bob = gather()
    ann.call(hosting.remove, seat_id=str(bob.seat.id))
    ann.call(next_game.bring_everyone, setup=NEXT)
    with pytest.raises(Refusal, match="removed"):
        bob.enter(Contest.objects.get())


@pytest.mark.parametrize(
    ("rows", "change", "fault"),
    [
        (Entrant.objects.filter(place=2), {"place": 1}, "differs from its rounds"),
        (Entrant.objects.filter(place=2), {"chips": 1}, "differs from its rounds"),
        (Table.objects.all(), {"starting_chips": 400}, "not played as its challenge says"),
        (Round.objects.filter(number=2), {"offset": 1}, "its own shoe"),
    ],
)
def test_the_audit_finds_tampering(deck, rows, change, fault):
    challenge, ann, bob = start_challenge()
    play_alone(deck, ann, "win push push")
    play_alone(deck, bob, "push push push")
    as_host(challenge, services.close)
    row = rows.first()
    changed = rows.model.objects.filter(pk=row.pk)
    changed.update(**change)
    assert fault in " ".join(audit.faults(shuffles=False))
    changed.update(**{name: getattr(row, name) for name in change})


def test_the_operator_cannot_adjust_an_entrys_chips_or_limits():
    _, ann = start_challenge("Ann")
    with pytest.raises(Refusal, match="challenge"):
        operator.adjust(ann.token, bankroll_id=ann.bankroll.pk, amount=100, reason="x")
    with pytest.raises(Refusal, match="fixed"):
        operator.change_limits(ann.token, min_bet=10, max_bet=20, seat_count=1)
