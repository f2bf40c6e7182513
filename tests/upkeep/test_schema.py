"""What the database itself refuses."""

import pytest
from django.db import IntegrityError, transaction

from tables.models import Bankroll, Seat, Sitting, Transfer

from ..cast import gather

pytestmark = pytest.mark.usefixtures("committed")


@pytest.mark.parametrize(
    "damage",
    [
        lambda: Bankroll.objects.update(balance=-1),
        lambda: Bankroll.objects.update(wins=1),
        lambda: Seat.objects.update(position=1),
        lambda: Sitting.objects.update(bankroll=Bankroll.objects.first()),
        lambda: Transfer.objects.create(
            bankroll=Bankroll.objects.first(), amount=0, target="house"
        ),
    ],
)
def test_the_database_refuses_what_must_never_be(damage):
    gather()
    with pytest.raises(IntegrityError), transaction.atomic():
        damage()


def test_the_ledger_is_append_only():
    gather()
    entry = Transfer.objects.first()
    for change in (
        entry.save,
        entry.delete,
        Transfer.objects.all().delete,
        Transfer.objects.update,
    ):
        with pytest.raises(TypeError, match="append-only"):
            change()
