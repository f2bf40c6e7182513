"""A tournament's life: the draw, the heats, the final and the result."""

import pytest
from django.utils import timezone

from tables.accounts import merging
from tables.accounts import services as accounts
from tables.clubs import next_game
from tables.clubs.record import record_of
from tables.common.refusals import Refusal
from tables.contests.tournaments import advancing, entering, hosting, services
from tables.contests.tournaments.draw import drawn, plan_for
from tables.contests.tournaments.selectors import finalists, tables_of
from tables.history.matches import wins_of
from tables.history.people import History
from tables.models import Bankroll, Entrant, Player, Seat, SiteLimits, Table
from tables.play.services import chat, operator, seating
from tables.play.services import hosting as table_hosting
from tables.play.snapshot import snapshot
from tables.upkeep import audit

from ..cast import Person, sweep
from .tournaments import Night, names

pytestmark = pytest.mark.usefixtures("db", "clock", "seeded_shoes", "audited")


def places(night):
    return [(line.place, str(line.name)) for line in night.ending.places]


def through(night):
    return [str(one.line.name) for one in finalists(night.row, tables_of(night.row))]


@pytest.mark.parametrize(
    ("players", "seats", "plan"),
    [
        *((n, 7, (2, 3)) for n in (8, 14)),
        *((n, 7, (3, 2)) for n in (15, 21)),
        *((n, 7, (heats, 1)) for n, heats in ((22, 5), (25, 5), (26, 6), (31, 7), (49, 7))),
        (7, 7, None),
        (6, 5, (2, 2)),
        (14, 5, (3, 1)),
        (25, 5, (5, 1)),
        (33, 6, (6, 1)),
        (3, 2, (2, 1)),
    ],
)
def test_the_number_of_players_decides_the_heats(players, seats, plan):
    assert plan_for(players, seats) == plan


def test_under_any_limit_on_seats_every_heat_and_the_final_fit_a_table():
    for seats in range(2, 8):
        for players in range(seats + 1, seats * seats + 1):
            heats, through = plan_for(players, seats)
            sizes = [len(heat) for heat in drawn(range(players), heats)]
            assert sum(sizes) == players
            assert max(sizes) <= min(seats, min(sizes) + 1)
            assert 2 <= heats * through <= seats


def test_one_draw_differs_from_the_next():
    assert len({tuple(drawn(range(20), 3)[0]) for _ in range(5)}) == 5


def test_heats_then_a_final_with_fresh_chips_and_one_result(committed, deck):
    night = Night(9).start()
    assert [(len(night.at(heat)), heat.places) for heat in night.heats] == [(5, 3), (4, 3)]
    one, two = night.play_heats(deck)
    assert night.stage == "interval"
    assert through(night) == names([*one[:3], *two[:3]])

    night.start()
    seated = night.at(night.final)
    assert sorted(names(seated)) == sorted(through(night))
    assert {person.chips for person in seated} == {1000}
    badges = Bankroll.objects.filter(player=seated[0].player).values_list("colour")
    assert len(badges) == 2
    assert len(set(badges)) == 1
    night.play_out(deck, night.final)

    rest = [(7, one[3].name), (7, two[3].name), (9, one[4].name)]
    assert places(night) == [*enumerate(names(seated), 1), *rest]
    assert [line.heat for line in night.ending.places] == [0] * 6 + [1, 2, 1]
    assert night.final.rounds_dealt == 3
    champion = record_of(night.row.club).lines[0]
    assert (champion.latest.name, champion.played) == (seated[0].name, 1)
    assert champion.won == {"tournament": 1}
    assert wins_of(History(seated[0].player)) == [("Tournaments won", 1, 1)]


def test_49_get_a_badge_each_and_the_50th_is_refused_but_can_watch():
    night, late = Night(49), Person("Zoe")
    with pytest.raises(Refusal, match=r"full: the limit is 49 players\. You can watch"):
        night.enter(late)
    night.enter(late, plays=False)
    night.start()
    assert sorted(Bankroll.objects.values_list("colour", flat=True)) == list(range(1, 50))
    with pytest.raises(Refusal, match="full: the limit is 49"):
        night.enter(late)


def test_few_enough_for_one_table_play_a_match(deck):
    night = Night(3, bots=1).start()
    table = night.row.tables.get()
    assert (night.row.kind, table.format, table.heat) == ("match", "match", None)
    assert night.host.table.is_running
    assert len(night.host.table.seats) == 4
    for route, there in (("", ""), ("table/", ""), ("screen/",) * 2, ("results.json",) * 2):
        assert night.get(None, route).url == f"/t/{table.token}/{there}"
    assert night.post(night.host, "start").url == f"/t/{table.token}/"


def test_it_needs_two_players_and_a_person():
    night = Night(1)
    with pytest.raises(Refusal, match="needs two players"):
        night.start()
    night.enter(night.host, plays=False)
    night.by_host(hosting.add_bot).by_host(hosting.add_bot)
    with pytest.raises(Refusal, match="Bots cannot play alone"):
        night.start()


def test_the_host_need_not_play_and_a_second_tap_starts_nothing_more(deck):
    night = Night(9)
    night.enter(night.host, plays=False)
    for _ in range(2):
        night.by_host(services.start, stage="gathering")
    assert Seat.objects.count() == 8
    night.play_heats(deck)
    night.by_host(services.start, stage="gathering")
    assert night.stage == "interval"
    for _ in range(2):
        night.start()
    assert Table.objects.count() == 3


def test_with_fewer_seats_a_heat_that_has_no_more_than_go_through_ends_at_once():
    SiteLimits.objects.update(max_seats=2)
    night = Night(3).start()
    assert [bool(heat.closed_at) for heat in night.heats] == [False, True]
    assert len(through(night)) == 1


def test_a_latecomer_joins_the_smallest_heat_until_the_limit_rises(committed, deck):
    night = Night(9, rounds=6).start()
    one, two = night.heats
    night.play(deck, two)
    late = night.enter(Person("Zoe"))
    assert (late.token, late.chips) == (two.token, 990)
    assert night.enter(late).token == two.token
    night.play(deck, two)
    assert night.enter(Person("Yan")).token == one.token
    for _ in range(2):
        night.play(deck, one)
    with pytest.raises(Refusal, match="No heat can take another player"):
        night.enter(Person("Xi"))


def test_no_one_takes_a_seat_at_a_heat_by_its_own_link():
    night = Night().start()
    one, two = night.heats
    for person in (night.at(one)[0], Person("Zoe")):
        with pytest.raises(Refusal, match="too late"):
            seating.sit(two.token, player=person.player, name="Other")
    with pytest.raises(Refusal, match="too late"):
        night.at(one)[0].sit("A second")


def test_a_tie_across_the_line_is_played_off_by_the_tied_alone(committed, deck):
    night = Night(10).start()
    heat = night.heats[0]
    a, b, _, d, _ = night.at(heat)
    for nets in ((50, 20, 20, 20, -10), (), ()):
        night.play(deck, heat, *nets)
    score = a.table.score
    assert (score.play_off, score.match.places) == (1, 2)
    assert not a.seat.contending
    night.play(deck, heat, 500, -30, -30)  # B has the most chips now, but A came first
    assert a.table.score.match.places == 1
    night.play(deck, heat, -20, -10)
    assert through(night) == names([a, b, d])


def test_a_tie_that_three_play_offs_leave_is_settled_by_lot_and_the_result_says_so(deck):
    night = Night(8).start()
    one, two = night.heats
    a, b, c, d = night.at(one)
    for nets in ((50, 30), (), (), (), (), ()):
        night.play(deck, one, *nets)
    lucky, unlucky = sorted((c, d), key=lambda person: person.bankroll.entrant.lot)
    assert through(night) == names([a, b, lucky])
    night.play_out(deck, two)
    night.start().play_out(deck, night.final)
    assert night.ending.lots == ((1, (lucky.name, unlucky.name), (lucky.name,)),)
    assert (7, unlucky.name) in places(night)
    assert not night.ending.tied


def test_a_heat_ends_early_when_no_more_are_in_than_go_through(deck):
    SiteLimits.objects.update(starting_chips=100)
    night = Night(8, rounds=9).start()
    heat = night.heats[0]
    out, *others = night.at(heat)
    night.play(deck, heat, -100)
    assert through(night) == names(sorted(others, key=lambda one: one.bankroll.entrant.lot))
    assert out.table.closed


def test_the_clock_runs_though_no_one_has_bet_and_for_a_lone_device(solved, deck, clock):
    night = Night(1, bots=7).start()
    deck("T T T T 9 9 9 9 9 9")
    assert night.host.table.deadline
    night.wait(clock, 45)
    assert night.host.table.round_number == 1


def test_a_table_of_bots_is_played_out_with_no_pause_for_its_cards(solved, clock):
    night = Night(1, bots=7, rounds=10).start()
    bots_only = next(heat for heat in night.heats if not night.at(heat))
    night.wait(clock, 10)
    for _ in range(13):  # at most three play-offs, and no time passes
        sweep()
    bots_only.refresh_from_db()
    assert bots_only.closed_at == timezone.now()
    assert len(through(night)) == 3


def test_the_host_pauses_every_table_between_rounds(committed, deck, clock):
    night = Night().start()
    one, two = night.heats
    clock.shift(15)
    deck("T T T T 9 9 9 9 9 9")
    for person in night.at(one):
        person.bet()
    night.by_host(services.pause)
    assert [snapshot(heat.token).public.paused for heat in (one, two)] == [False, True]
    while mover := next((p for p in night.at(one) if p.seat.moves), None):
        mover.move("stand")
    night.wait(clock, 120, step=40)
    assert [(heat.paused, heat.deadline, heat.rounds_dealt) for heat in night.heats] == [
        (True, None, 1),
        (True, None, 0),
    ]
    night.by_host(services.pause)
    assert all(heat.deadline and not heat.paused for heat in night.heats)


def test_any_player_can_end_the_hosts_pause_after_ten_minutes(clock):
    night = Night().start().by_host(services.pause)
    player, watcher = night.people[1].player, night.enter(Person("Zoe"), plays=False).player
    with pytest.raises(Refusal, match="Only the host"):
        services.pause(night.token, player=player, paused=True)
    clock.shift(9 * 60)
    with pytest.raises(Refusal, match=r"Any player can resume it in 1\sminute"):
        services.pause(night.token, player=player)
    clock.shift(60)
    with pytest.raises(Refusal, match="Only the host or a player"):
        services.pause(night.token, player=watcher)
    services.pause(night.token, player=player)
    assert not any(heat.paused for heat in night.heats)


def test_it_pauses_by_itself_after_three_rounds_in_which_no_one_acts(committed, clock):
    night = Night(rounds=10).start()
    night.wait(clock, 800, step=40)
    assert [(heat.paused, heat.rounds_dealt) for heat in night.heats] == [(True, 3)] * 2
    back = night.people[3]
    services.pause(night.token, player=back.player)
    assert not any(heat.paused for heat in night.heats)
    assert back.seat.awaited


def test_a_table_of_sleepers_goes_on_while_anyone_plays_elsewhere(clock):
    night = Night(rounds=10).start()
    night.wait(clock, 800, step=40)
    night.at(night.heats[0])[0].call(seating.sit_out, seat_id="", out=False)
    night.wait(clock, 10, step=5)
    assert night.heats[1].rounds_dealt > 3


def test_the_final_starts_by_itself_after_three_minutes_with_full_clocks(deck, clock):
    night = Night().start()
    night.at(night.heats[0])[0].leave()
    for person in night.people:
        night.enter(person)  # which brings back whoever had stepped away
    night.play_heats(deck)
    night.wait(clock, 179)
    assert night.stage == "interval"
    night.wait(clock, 1)
    assert night.stage == "final"
    assert not Seat.objects.exclude(timeouts=0, sitting_out=False, absent=False).exists()


def test_a_pause_holds_the_final_and_a_clock_put_back_does_not(deck, clock):
    night = Night().start()
    night.play_heats(deck)
    night.by_host(services.pause).wait(clock, 240)
    assert night.stage == "interval"
    night.by_host(services.pause).wait(clock, -7200, step=-7200)
    night.wait(clock, 180)
    assert night.stage == "final"


def test_someone_banned_before_the_final_gives_their_seat_to_the_next(deck, clock):
    night = Night().start()
    (a, b, c, d), two = night.play_heats(deck)
    operator.ban(player=b.player, banned=True)
    night.wait(clock, 180)
    operator.ban(player=b.player, banned=False)
    assert sorted(names(night.at(night.final))) == sorted(names([a, c, d, *two[:3]]))
    night.play_out(deck, night.final)
    assert places(night)[-2:] == [(7, two[3].name), (8, b.name)]


def test_the_others_watch_the_final_chat_and_back_someone_before_the_first_deal(deck):
    night = Night().start()
    (*_, fan), (finalist, *_, other) = night.play_heats(deck)
    ids = {str(one.line.name): one.entrant_id for one in finalists(night.row, tables_of(night.row))}
    with pytest.raises(Refusal, match="in the final yourself"):
        entering.back(night.token, player=finalist.player, entrant_id=ids[finalist.name])
    with pytest.raises(Refusal, match="not in the final"):
        entering.back(night.token, player=fan.player, entrant_id=fan.bankroll.entrant.pk)
    night.start()
    winner, second, *_ = night.at(night.final)
    for person, backed in ((fan, second), (fan, winner), (other, second)):
        entering.back(night.token, player=person.player, entrant_id=ids[backed.name])
    chat.say(night.final.token, player=fan.player, text="Go on")
    assert (winner.table.feed[0].name, winner.table.feed[0].text) == (fan.name, "Go on")
    night.play(deck, night.final)
    with pytest.raises(Refusal, match="first deal"):
        entering.back(night.token, player=other.player, entrant_id=ids[winner.name])
    night.play_out(deck, night.final)
    assert night.ending.called_it == (fan.name,)


@pytest.mark.parametrize("stage", ["heats", "interval", "final"])
def test_closed_before_the_final_has_ended_it_has_no_winner(deck, stage):
    night = Night().start()
    if stage != "heats":
        night.play_heats(deck)
    if stage == "final":
        night.start()
        night.play(deck, night.final, 50)
        night.play(deck, night.final)
    night.by_host(advancing.close).by_host(advancing.close)
    assert not Table.objects.filter(closed_at=None).exists()
    assert [place for place, name in places(night)] == [None] * 8
    assert not night.row.in_record
    with pytest.raises(Refusal, match="has ended"):
        night.start()


def test_after_twelve_hours_with_no_deal_it_closes(deck, clock):
    night = Night()
    clock.shift(11 * 3600)
    night.start().play(deck, night.heats[0])
    night.by_host(services.pause).wait(clock, 12 * 3600 - 1)
    assert night.stage == "heats"
    night.wait(clock, 1)
    assert night.row.ended_at
    assert not night.row.decided


def test_the_role_of_host_passes_to_someone_who_is_here_and_not_muted(clock):
    night = Night()
    muted, heir = night.people[1:3]
    night.by_host(hosting.mute, player_id=muted.player.pk, muted=True)
    clock.shift(301)
    for person in (muted, heir):
        night.get(person)
    advancing.look_after(night.row, up_since=timezone.now())
    assert night.row.host == night.host.player, "it was the site that was away"
    night.wait(clock, 1)
    assert (night.row.host, night.row.host_name) == (heir.player, "P3")


def test_its_tables_have_no_host_and_its_own_can_only_mute_once_it_is_drawn(committed):
    night = Night(9)
    gone, loud = night.people[1:3]
    attendee = night.row.attendees.get(player=gone.player).pk
    with pytest.raises(Refusal, match="is here now"):
        night.by_host(hosting.take_off, attendee_id=attendee, for_good=False)
    night.by_host(hosting.take_off, attendee_id=attendee, for_good=True)
    with pytest.raises(Refusal, match="removed you"):
        night.enter(gone)
    night.start()
    attendee = night.row.attendees.get(player=loud.player).pk
    with pytest.raises(Refusal, match="only before the draw"):
        night.by_host(hosting.take_off, attendee_id=attendee, for_good=True)
    with pytest.raises(Refusal, match="Only the host"):
        night.host.call(table_hosting.close)
    night.by_host(hosting.mute, player_id=loud.player.pk, muted=True)
    with pytest.raises(Refusal, match="muted you"):
        loud.call(chat.say, text="Hello")


def test_a_person_takes_a_bots_place_in_a_full_one():
    SiteLimits.objects.update(max_seats=2)
    night = Night(2, bots=2)
    night.enter(Person("Zoe"))
    assert [str(one) for one in night.row.attendees.all()] == ["P1", "P2", "Ace", "Zoe"]


def test_namesakes_are_told_apart_across_the_heats():
    night = Night(7)
    twin = Person("P2")
    night.enter(twin)
    night.start()
    assert twin.bankroll.name == "P2 (2)"


def test_a_rematch_brings_those_who_are_still_here_and_the_bots(solved, deck, clock):
    night = Night(8, bots=1)
    night.enter(night.host, plays=False)
    night.start().by_host(advancing.close)
    clock.shift(120)
    for person in night.people[:3]:
        night.get(person)
    again = next_game.play_next(night.token, player=night.host.player)
    assert sorted((str(one), one.plays) for one in again.attendees.all()) == [
        ("Ace", True),
        ("P1", False),
        ("P2", True),
        ("P3", True),
    ]


@pytest.mark.parametrize("tamper", ["draw", "finalist", "place"])
def test_the_audit_checks_the_draw_who_went_through_and_the_places(deck, tamper):
    night = Night().start()
    (*_, last), _ = night.play_heats(deck)
    night.start().play_out(deck, night.final)
    winner = Entrant.objects.filter(place=1)
    rows, change, fault = {
        "draw": (Table.objects.filter(heat=1), {"places": 2}, "was not drawn as"),
        "finalist": (winner, {"came_from": last.bankroll.entrant}, "others than those who went"),
        "place": (Entrant.objects.filter(bankroll=last.bankroll), {"place": 8}, "differs from"),
    }[tamper]
    before = rows.values(*change).get()
    rows.update(**change)
    assert any(fault in found for found in audit.faults(shuffles=False))
    rows.update(**before)


def log_in(guest, account):
    with merging.both_locked(guest.player, account.player) as rows:
        merging.merge(rows[guest.player.pk], rows[account.player.pk])
    merging.finish(account.player)


def test_a_log_in_at_the_gathering_leaves_one_place():
    night = Night(9)
    log_in(night.people[8], night.people[1])
    assert [str(one) for one in night.row.attendees.filter(player=night.people[1].player)] == ["P9"]
    assert night.row.attendees.count() == 8


@pytest.mark.parametrize("same_heat", [True, False])
def test_a_log_in_never_leaves_someone_at_two_seats(committed, deck, same_heat):
    night = Night(10).start()
    one, two = map(night.at, night.heats)
    guest, account = one[-1], (one if same_heat else two)[-2]
    account.bet()
    log_in(guest, account)
    night.follow()
    seat = Seat.objects.get(bankroll__player=account.player)
    assert seat.bankroll.name == guest.name
    night.play_heats(deck)
    night.start().play_out(deck, night.final)
    assert len(places(night)) == 9


def test_a_log_in_keeps_the_place_that_went_through(deck, clock):
    night = Night().start()
    (account, *_), (*_, guest) = night.play_heats(deck)
    log_in(guest, account)
    night.wait(clock, 180)
    assert account in night.at(night.final)


def test_a_deleted_player_leaves_no_name_behind(deck, clock):
    night = Night().start()
    (gone, *_), _ = night.play_heats(deck)
    accounts.delete(player=Player.objects.get(pk=gone.player.pk))
    night.wait(clock, 180)
    assert len(night.at(night.final)) == 6
    assert not night.row.attendees.filter(name=gone.name).exists()
    assert not Bankroll.objects.filter(name=gone.name).exists()
