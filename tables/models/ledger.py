from typing import Any, NoReturn

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from .base import check


class Account(models.TextChoices):
    HOUSE = "house"
    BALANCE = "balance", "Bankroll"
    STAKE = "stake", "In play"


def _append_only(*args: Any, **kwargs: Any) -> NoReturn:
    raise TypeError("The ledger is append-only: correct a transfer with another.")


class Ledger(models.QuerySet["Transfer"]):
    update = delete = _append_only


class Transfer(models.Model):
    """Hundredths of a chip, moved between the house and one bankroll's balance or stake."""

    class Kind(models.TextChoices):
        BUY_IN = "buy_in", "Starting chips"
        REBUY = "rebuy"
        BET = "bet"
        REFUND = "refund", "Bet taken back"
        COLLECT = "collect", "Stake collected"
        PAYOUT = "payout"
        MISSED = "missed", "For rounds missed"
        CREDIT = "credit", "Added by the operator"
        DEBIT = "debit", "Taken by the operator"

    ROUTES = {
        Kind.BUY_IN: (Account.HOUSE, Account.BALANCE),
        Kind.REBUY: (Account.HOUSE, Account.BALANCE),
        Kind.BET: (Account.BALANCE, Account.STAKE),
        Kind.REFUND: (Account.STAKE, Account.BALANCE),
        Kind.COLLECT: (Account.STAKE, Account.HOUSE),
        Kind.PAYOUT: (Account.HOUSE, Account.BALANCE),
        Kind.MISSED: (Account.BALANCE, Account.HOUSE),
        Kind.CREDIT: (Account.HOUSE, Account.BALANCE),
        Kind.DEBIT: (Account.BALANCE, Account.HOUSE),
    }

    bankroll = models.ForeignKey("Bankroll", models.PROTECT, related_name="transfers")
    round = models.ForeignKey("Round", models.PROTECT, null=True, related_name="transfers")
    kind = models.CharField(max_length=8, choices=Kind)
    source = models.CharField("from", max_length=8, choices=Account)
    target = models.CharField("to", max_length=8, choices=Account)
    amount = models.BigIntegerField()
    reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = Ledger.as_manager()

    class Meta:
        verbose_name = "ledger entry"
        verbose_name_plural = "ledger"
        constraints = [check("transfer_moves_chips", Q(amount__gt=0) & ~Q(source=F("target")))]

    def __str__(self) -> str:
        return f"Ledger entry {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            _append_only()
        super().save(*args, **kwargs)

    delete = _append_only
