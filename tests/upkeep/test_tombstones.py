"""A restored backup brings back no ended challenge and no deleted player."""

from contextlib import contextmanager
from importlib import import_module

import pytest
from django.apps import apps
from django.db import OperationalError, transaction

from tables.accounts import services as players
from tables.common import tombstones
from tables.common.refusals import Refusal
from tables.contests.challenges import services
from tables.models import Bankroll, Club, Contest, Player
from tables.upkeep import audit, restoring

from ..cast import Person, gather, play_out, start_challenge

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _a_folder_of_its_own(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@contextmanager
def lost_in_a_restore():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def test_a_challenge_that_had_ended_is_ended_again_and_others_stay_open():
    (ended, ann), (still_open, _) = start_challenge("Ann"), start_challenge("Bob")
    with lost_in_a_restore():
        play_out(ann)
        services.close_now(ended)
    restoring.honour_tombstones()
    assert list(Contest.objects.filter(ended_at=None)) == [still_open]
    with pytest.raises(Refusal, match="closed"):
        Person("Eve").enter(ended)
    assert list(audit.faults()) == []


def test_a_deleted_player_goes_again_with_their_title_and_the_guest_that_they_once_were():
    ann, guest, _ = gather("Ann Annie Bob", title="Ann Smith's Fridays")
    with lost_in_a_restore():
        players.finish_handover(key=players.start_handover(player=ann.player), visitor=guest.player)
        players.delete(player=ann.player)
    restoring.honour_tombstones()
    assert sorted(Bankroll.objects.values_list("name", flat=True)) == [
        *("Bob", "Former player", "Former player (2)")
    ]
    assert str(Club.objects.get()) == "Former player's club"


def test_a_new_player_who_is_given_a_deleted_ones_number_is_spared():
    with lost_in_a_restore():
        players.delete(player=(gone := Person("Ann").player))
    Player.objects.create(pk=gone.pk, name="Bob")
    restoring.honour_tombstones()
    assert Player.objects.get().name == "Bob"


def test_a_guest_who_only_logged_in_is_not_taken_for_deleted():
    ann, guest = gather()
    with lost_in_a_restore():
        players.finish_handover(key=players.start_handover(player=ann.player), visitor=guest.player)
        restoring.honour_tombstones()
    restoring.honour_tombstones()
    assert not Player.objects.filter(deleted=True).exists()


def test_a_backup_from_before_the_ids_is_given_the_same_ones():
    give_ids = import_module("tables.migrations.0015_dailies_and_player_ids").give_players_ids
    ann, bob = gather()
    with lost_in_a_restore():
        give_ids(apps, None)
        players.delete(player=ann.player)
    give_ids(apps, None)
    restoring.honour_tombstones()
    assert list(Player.objects.filter(deleted=False)) == [bob.player]


def test_a_machine_notes_at_its_start_what_others_have_done(tmp_path):
    ann = Person("Ann")
    players.delete(player=ann.player)
    (note,) = tmp_path.iterdir()
    note.write_bytes(b"\xff cut sho")
    restoring.honour_tombstones()
    assert ann.player.public_id in tombstones.read()


def test_no_proof_is_published_that_cannot_be_noted(settings, tmp_path):
    challenge, ann = start_challenge("Ann")
    play_out(ann)
    settings.DATA_DIR = tmp_path / "gone"
    with pytest.raises(OperationalError, match="Cannot write"):
        services.close_now(challenge)
    assert Contest.objects.get().ended_at is None
