"""Clubs, matches and challenges, to read. A match is closed under Tables."""

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tables.contests.challenges import services
from tables.models import Challenge, Club
from tables.models.tables import Match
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


@admin.register(Match)
class MatchAdmin(ReadOnly):
    list_display = ["__str__", "club", "host", "progress", "winners", "started_at", "closed_at"]
    fields = ["club", "host", "progress", "started_at", "closed_at", "places", "records"]
    list_filter = ["started_at"]
    list_select_related = ["club", "host", "round", "result"]
    search_fields = ["name", "club__title", "^public_id", "=token", "bankrolls__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        matches = Match.objects.filter(format="match").order_by("-pk")
        return matches.prefetch_related("result__placings__bankroll")

    def progress(self, match: Match) -> str:
        return f"{match.rounds_dealt} of {match.length} rounds"

    def winners(self, match: Match) -> str:
        placings = match.result.placings.all() if match.result else []
        return ", ".join(row.bankroll.name for row in placings if row.place == 1) or "-"

    def places(self, match: Match) -> SafeString:
        placings = match.result.placings.all() if match.result else []
        rows = ((row.place or "-", row.bankroll.name, show(row.chips)) for row in placings)
        return format_html_join("", "{}. {}: {}<br>", rows)

    def records(self, match: Match) -> SafeString:
        return format_html(
            "{} · {}",
            link_to_list("table", "id", match.pk, "Its table"),
            link_to_list("round", "table", match.pk, "Rounds"),
        )


@admin.register(Challenge)
class ChallengeAdmin(ReadOnly):
    """Its seed is not among its fields."""

    fields = ("__str__", "host", "club", "length", "entrants", "locked", "closes_at", "ended_at")
    list_display = fields
    list_filter = [("day", admin.EmptyFieldListFilter), "created_at"]
    list_select_related = ["host", "club"]
    search_fields = ["name", "host_name", "^public_id", "=token"]
    actions = ["close"]

    def entrants(self, challenge: Challenge) -> SafeString:
        count = challenge.entries.filter(counted=True).count()
        return link_to_list("table", "challenge", challenge.pk, f"{count:,}")

    @admin.action(
        description="Close (the unfinished get five more minutes)", permissions=["operate"]
    )
    def close(self, request: HttpRequest, chosen: QuerySet[Challenge]) -> None:
        for challenge in chosen:
            services.close_now(challenge)
            self.message_user(request, f"{challenge} is closed.")
