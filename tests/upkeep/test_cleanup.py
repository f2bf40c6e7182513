from datetime import timedelta

import pytest

from tables.clubs import next_game
from tables.contests.challenges import entering
from tables.contests.challenges import services as challenges
from tables.models import Club, Contest, Membership, Player, Setup, Table, Usage
from tables.upkeep import audit, cleanup

from ..cast import Person, gather, play_round, start_match, sweep


def test_abandoned_guests_and_empty_tables_go_and_history_stays(committed, clock):
    (played,), (empty,), (seated,) = gather("Played"), gather("Empty"), gather("Seated")
    Person("Passer-by")
    play_round(played)
    played.leave()
    empty.leave()
    clock.shift(timedelta(days=6))
    cleanup.clean_up()
    assert (Table.objects.count(), Player.objects.count(), Usage.objects.count()) == (3, 4, 0)
    clock.shift(timedelta(days=2))
    cleanup.clean_up()
    assert set(Table.objects.values_list("token", flat=True)) == {played.token, seated.token}
    assert set(Player.objects.values_list("name", flat=True)) == {"Played", "Seated"}
    assert list(audit.faults()) == []


@pytest.mark.parametrize("started", [False, True])
def test_an_unplayed_match_goes_with_its_club_unless_it_has_a_result_to_link_to(
    committed, clock, started
):
    people = start_match() if started else gather(format="match", rounds=3)
    for person in people:
        person.leave()
    for _ in range(2):  # its seats are freed first
        clock.shift(timedelta(days=8))
        sweep()
        cleanup.clean_up()
    kept = {model.objects.exists() for model in (Table, Contest, Club, Membership, Player)}
    assert (kept, list(audit.faults())) == ({started}, [])


def test_a_guest_who_only_asked_to_enter_goes_once_they_no_longer_wait(committed, clock):
    refused, waiting, barred = guests = [Person(name) for name in ("Refused", "Waiting", "Barred")]
    clock.shift(timedelta(days=8))
    (ann,) = gather("Ann")
    challenge = ann.call(next_game.bring_everyone, setup=Setup(format="challenge", rounds=3))
    for guest in guests:
        assert not entering.enter(challenge.token, player=guest.player, name=guest.name)
    member = refused.player.memberships.get()
    entering.answer(challenge.token, player=ann.player, member_id=member.pk, let_in=False)
    barred.player.memberships.update(removed=True)
    cleanup.clean_up()
    assert set(Player.objects.all()) == {ann.player, waiting.player, barred.player}
    challenges.close(challenge.token, player=ann.player)
    clock.shift(timedelta(hours=1))
    sweep()
    cleanup.clean_up()
    assert set(Player.objects.all()) == {ann.player, barred.player}
