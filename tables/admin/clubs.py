"""Clubs and contests."""

from contextlib import suppress

from django.contrib import admin
from django.db.models import Count, Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from tables.common.refusals import Refusal
from tables.contests.challenges import services
from tables.contests.ending import ending_of
from tables.models import Club, Contest, Entrant
from tables.play.services import operator
from tables.words.numbers import show

from .base import ReadOnly, link_to_list


@admin.register(Club)
class ClubAdmin(ReadOnly):
    fields = ("__str__", "founder", "deputy", "created_at", "games")
    list_display = fields
    list_select_related = ["founder", "deputy"]
    search_fields = ["title", "founder__name", "=tables__token"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.annotate(count=Count("tables", distinct=True)).order_by("-pk")

    @admin.display(ordering="count")
    def games(self, club: Club) -> SafeString:
        return link_to_list("table", "club", club.pk, f"{vars(club)['count']:,}")


@admin.register(Contest)
class ContestAdmin(ReadOnly):
    """A challenge's seed is not among its fields."""

    list_display = ["__str__", "club", "host", "length", "winners", "created_at", "ended_at"]
    fields = [
        *("club", "host", "length", "friendly", "locked"),
        *("started_at", "closes_at", "ended_at", "places", "records"),
    ]
    list_filter = ["kind", ("day", admin.EmptyFieldListFilter), "created_at"]
    list_select_related = ["club", "host"]
    search_fields = [
        *("club__title", "host_name", "entrants__bankroll__name"),
        *("^public_id", "=token", "=tables__token"),
    ]
    actions = ["close"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contest]:
        won = Entrant.objects.filter(place=1).select_related("bankroll")
        return Contest.objects.prefetch_related(Prefetch("entrants", won, "won")).order_by("-pk")

    def winners(self, contest: Contest) -> str:
        return ", ".join(str(one.bankroll.shown_name) for one in vars(contest)["won"]) or "-"

    def places(self, contest: Contest) -> SafeString:
        lines = ending_of(contest).places if contest.result_id else ()
        rows = ((line.place or "-", line.name, show(line.chips), line.note or "") for line in lines)
        return format_html_join("", "{}. {}: {} {}<br>", rows)

    def records(self, contest: Contest) -> SafeString:
        return link_to_list("table", "contest", contest.pk, f"Tables: {contest.tables.count():,}")

    @admin.action(
        description="Close (in a challenge, the unfinished get five more minutes)",
        permissions=["operate"],
    )
    def close(self, request: HttpRequest, chosen: QuerySet[Contest]) -> None:
        for contest in chosen:
            if contest.closes_at:
                services.close_now(contest)
            else:
                for table in contest.tables.filter(closed_at=None):
                    with suppress(Refusal):  # it has just closed
                        operator.close_table(table.token)
            self.message_user(request, f"{contest} is closed.")
