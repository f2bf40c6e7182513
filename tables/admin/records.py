"""Rounds and the ledger, to read only."""

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from tables.models import Round, Transfer
from tables.words import story
from tables.words.numbers import show

from .base import ReadOnly


@admin.register(Round)
class RoundAdmin(ReadOnly):
    list_display = ["__str__", "table", "dealt_at", "settled_at"]
    fields = ["table", "number", "dealt_at", "settled_at", "what_happened"]
    list_filter = ["settled_at"]
    list_select_related = ["table"]
    search_fields = ["=public_id", "^table__public_id", "=table__token"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        # A round in play holds the hole card, and one of an open challenge, others' next cards.
        secret = Q(table__contest__seed__gt="", table__contest__ended_at=None)
        return Round.objects.filter(settled_at__isnull=False).exclude(secret).order_by("-pk")

    def what_happened(self, row: Round) -> SafeString:
        names = list(row.plays.order_by("place").values_list("bankroll__name", flat=True))
        lines = (line for event in row.replayed().events for line in story.tell(event, names))
        return format_html_join("", "{}<br>", ((line,) for line in lines))


@admin.register(Transfer)
class TransferAdmin(ReadOnly):
    fields = ("id", "created_at", "bankroll", "kind", "source", "target", "chips", "reason")
    list_display = fields
    list_filter = ["kind", "created_at"]
    list_select_related = ["bankroll"]
    search_fields = ["bankroll__name", "reason"]

    @admin.display(ordering="amount")
    def chips(self, transfer: Transfer) -> str:
        return show(transfer.amount)
