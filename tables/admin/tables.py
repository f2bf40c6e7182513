from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from tables.models import Table
from tables.selectors.wording import rule_lines
from tables.services import operator
from tables.services.refusals import Refusal

from .base import Kept, link_to_list

LIMITS = ("min_bet", "max_bet", "seat_count")


class LimitsForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> None:
        if not self.errors:
            operator.check_limits(self.instance, **self.cleaned_data)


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
    list_filter = [OpenFilter, "level", "created_at"]
    list_select_related = ["host"]
    search_fields = ["name", "^public_id", "=token", "bankrolls__name"]
    search_help_text = (
        "By game, four-letter code, invite token, or the name of anyone who sat there."
    )
    actions = ["close"]
    readonly_fields = [
        *("public_id", "host", "level", "rules_in_words", "starting_chips", "rebuys"),
        *("clock_seconds", "locked", "created_at", "closed_at", "records"),
    ]
    fieldsets = [
        (
            "Limits",
            {
                "description": "A change applies from the next round, and the players are told. "
                "An undealt bet outside the new limits goes back to its owner.",
                "fields": LIMITS,
            },
        ),
        ("About", {"fields": tuple(readonly_fields)}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return Table.objects.annotate(seated=Count("seats", distinct=True)).order_by("-pk")

    def save_model(self, request: HttpRequest, obj: Table, form: LimitsForm, change: bool) -> None:
        if form.has_changed():
            operator.change_limits(obj.token, **form.cleaned_data)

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
