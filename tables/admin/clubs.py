"""Clubs and contests."""

from django.contrib import admin
from django.db.models import Count, Prefetch, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from tables.contests.ending import ending_of
from tables.contests.kinds import KINDS
from tables.contests.tournaments import selectors
from tables.models import Club, Contest, Entrant, Tournament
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
            KINDS[contest.kind].close(contest)
            self.message_user(request, f"{contest} is closed.")


@admin.register(Tournament)
class TournamentAdmin(ContestAdmin):
    list_display = ["__str__", "club", "host", "stage", "players", "winners", "created_at"]
    fields = [
        *("club", "host", "length", "stage", "players", "locked"),
        *("started_at", "paused_at", "ended_at", "places", "records"),
    ]
    list_filter = [("ended_at", admin.EmptyFieldListFilter), "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Contest]:
        return super().get_queryset(request).filter(pk__in=selectors.tournaments())

    def stage(self, tournament: Contest) -> str:
        return selectors.stage_of(tournament, selectors.tables_of(tournament)).capitalize()

    def players(self, tournament: Contest) -> int:
        return tournament.attendees.filter(plays=True).count()

    @admin.action(description="Close (it then has no winner)", permissions=["operate"])
    def close(self, request: HttpRequest, chosen: QuerySet[Contest]) -> None:
        super().close(request, chosen)
