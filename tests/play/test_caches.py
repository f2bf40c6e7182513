"""What a process keeps of a table never differs from what is stored."""

import pytest
from django.db import connection
from django.db.models import F
from django.utils.autoreload import file_changed

from tables.common.refusals import Refusal
from tables.models import Bankroll, Message, Seat, Shoe, Sitting, Table
from tables.play.game import load
from tables.play.services import changes
from tables.play.snapshot import snapshot_of
from tables.room.rendering import region

from ..cast import Person, all_bet, gather
from ..visitors import table_page, words

pytestmark = pytest.mark.usefixtures("committed")


def save_a_stale_row(stale):
    stale.max_bet = 20
    stale.save()


def in_sql(statement):
    return lambda stale: connection.cursor().execute(statement)


@pytest.mark.parametrize(
    "write",
    [
        lambda stale: Table.objects.update(max_bet=20),
        save_a_stale_row,
        in_sql("UPDATE tables_table SET max_bet = 20"),
        in_sql('\n  update\n  "tables_table" set max_bet = 20'),
        in_sql("/* lower it */ UPDATE tables_table SET max_bet = 20"),
        in_sql("WITH n(bet) AS (SELECT 20) UPDATE tables_table SET max_bet = (SELECT bet FROM n)"),
    ],
)
def test_a_limit_changed_from_a_shell_is_in_force(write):
    ann, bob = gather()
    stale = ann.row
    bob.bet()
    before = ann.table.version
    assert "5 to 500" in words(table_page(ann))
    write(stale)
    assert "5 to 20" in words(table_page(ann))
    assert ann.table.version > before
    with pytest.raises(Refusal, match="above the maximum"):
        ann.bet(100)


@pytest.mark.parametrize(
    "write",
    [
        lambda: Bankroll.objects.update(balance=F("balance") - 100),
        lambda: Bankroll.objects.bulk_update(
            [Bankroll(pk=Bankroll.objects.get().pk, name="Jo")], ["name"]
        ),
        lambda: Seat.objects.update(sitting_out=True),
        lambda: Seat.objects.get().delete(),
        lambda: Sitting.objects.update(ended_at=F("started_at")),
        lambda: Shoe.objects.update(dealt=3),
        lambda: Message.objects.all().delete(),
        lambda: Message.objects.create(table=Table.objects.get(), text="hello"),
    ],
)
def test_any_write_from_outside_the_services_is_seen(write):
    (ann,) = gather("Ann")
    before = vars(ann.table) | {"version": 0}
    write()
    assert vars(ann.table) == vars(snapshot_of(load(ann.token)).view_for(ann.player.pk))
    assert vars(ann.table) | {"version": 0} != before


@pytest.mark.parametrize("bet", [Person.bet, all_bet], ids=["a service", "a shortcut"])
def test_these_tests_notice_a_change_that_is_kept_in_memory_and_never_saved(bet, monkeypatch):
    ann, _ = gather()
    monkeypatch.setattr(Seat, "save_changes", Seat.mark_saved)
    with pytest.raises(AssertionError, match="out of step"):
        bet(ann)


def test_json_that_is_edited_in_place_is_saved():
    @changes.table_service
    def edit(game):
        game.table.shoe.player_seeds["a" * 32] = 1

    assert edit(gather("Ann")[0].token).public.seal.seeds == 1
    assert Shoe.objects.get().player_seeds == {"a" * 32: 1}


def test_editing_a_regions_template_shows_under_runserver(settings, tmp_path):
    (tmp_path / "room").mkdir()
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    template = tmp_path / "room/scrap.html"
    for text in ("first", "second"):
        template.write_text(text)
        file_changed.send(None, file_path=template)
        assert text in region("scrap", 1).html
