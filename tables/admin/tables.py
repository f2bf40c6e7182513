from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tables.common.refusals import Refusal
from tables.models import Table
from tables.play.services import operator
from tables.words.rules import rule_lines

from .base import Kept, link_to_list

LIMITS = ("min_bet", "max_bet", "seat_count")


class LimitsForm(forms.ModelForm):  # type: ignore[type-arg]
    end_games = forms.BooleanField(
        label="Even if it ends games",
        required=False,
        help_text="Someone who can neither make the lowest bet nor rebuy has come to game over.",
    )

    @property
    def limits(self) -> dict[str, int]:
        return {name: self.cleaned_data.get(name, getattr(self.instance, name)) for name in LIMITS}

    def clean(self) -> None:
        try:
            operator.check_limits(self.instance, **self.limits)
        except forms.ValidationError as error:
            if not self.errors:
                self.add_error(None, error)
            self.cleaned_data.clear()  # or the database's constraint would say it again, by name
            return
        short = operator.short_of(self.instance, min_bet=self.limits["min_bet"])
        if short and not self.cleaned_data["end_games"]:
            self.add_error(
                "end_games",
                f"This lowest bet would end the game for {', '.join(short)}, with too few chips "
                "for it and no rebuy. To go ahead, tick this and save again.",
            )


class OpenFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("seated", "Someone is seated"), ("open", "Open"), ("closed", "Closed")]

    def queryset(self, request: HttpRequest, tables: QuerySet[Table]) -> QuerySet[Table]:
        lookups = {
            "seated": Q(seated__gt=0),
            "open": Q(closed_at=None),
            "closed": ~Q(closed_at=None),
        }
        return tables.filter(lookups.get(self.value() or "", Q()))


@admin.register(Table)
class TableAdmin(Kept):
    form = LimitsForm
    list_display = ["__str__", "host", "seated", *LIMITS, "level", "created_at", "closed_at"]
    list_filter = [OpenFilter, "format", "level", "created_at"]
    list_select_related = ["host"]
    search_fields = ["name", "^public_id", "=token", "bankrolls__name"]
    search_help_text = (
        "By game, four-letter code, invite link, or the name of anyone who sat there."
    )
    actions = ["close"]
    readonly_fields = [
        *("public_id", "host", "level", "rules_in_words", "starting_chips", "rebuys"),
        *(
            "format",
            "hints",
            "quick",
            "chances",
            "clock_seconds",
            "locked",
            "created_at",
            "closed_at",
            "records",
        ),
    ]
    fieldsets = [
        (
            "Limits",
            {
                "description": "A change applies from the next round, and the players are told. "
                "An undealt bet outside the new limits goes back to its owner.",
                "fields": (*LIMITS, "end_games"),
            },
        ),
        ("About", {"fields": tuple(readonly_fields)}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.annotate(seated=Count("seats", distinct=True)).order_by("-pk")

    def save_model(self, request: HttpRequest, obj: Table, form: LimitsForm, change: bool) -> None:
        if edited := {name: form.limits[name] for name in LIMITS if name in form.changed_data}:
            operator.change_limits(obj.token, **edited)

    def has_change_permission(self, request: HttpRequest, obj: Table | None = None) -> bool:
        return super().has_change_permission(request) and not (obj and obj.closed_at)

    def get_fieldsets(self, request: HttpRequest, obj: Table | None = None) -> Any:
        limits, about = self.fieldsets
        editable = self.has_change_permission(request, obj)
        return [limits if editable else ("Limits", {"fields": LIMITS}), about]

    @admin.display(ordering="seated")
    def seated(self, table: Table) -> int:
        return int(vars(table)["seated"])

    @admin.display(description="rules")
    def rules_in_words(self, table: Table) -> SafeString:
        return format_html_join("", "{}<br>", ((line,) for line in rule_lines(table.rules)))

    def records(self, table: Table) -> SafeString:
        return format_html(
            "{} · {}",
            link_to_list("bankroll", "table", table.pk, "Bankrolls"),
            link_to_list("round", "table", table.pk, "Rounds"),
        )

    @admin.action(description="Close (a round in play is settled first)", permissions=["change"])
    def close(self, request: HttpRequest, tables: QuerySet[Table]) -> None:
        for table in tables:
            try:
                operator.close_table(table.token)
            except Refusal as refusal:
                self.message_user(request, f"{table}: {refusal}", messages.WARNING)
            else:
                self.log_change(request, table, "Closed.")
                self.message_user(request, f"{table} is closed.")
