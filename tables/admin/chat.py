"""What people have said at every table."""

from itertools import groupby

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.safestring import SafeString

from tables.models import Message
from tables.play.services import operator

from .base import ReadOnly, link_to_list


@admin.register(Message)
class ChatAdmin(ReadOnly):
    fields = ("created_at", "table", "speaker", "text")
    list_display = fields
    list_display_links = None
    list_filter = ["created_at"]
    list_select_related = ["table", "bankroll", "watcher"]
    search_fields = [
        "text",
        "bankroll__name",
        "watcher__name",
        "^table__public_id",
        "=table__token",
    ]
    search_help_text = "By words, a speaker's name, or a table's code or invite link."
    actions = ["remove"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        return super().get_queryset(request).filter(notice=False)

    def speaker(self, line: Message) -> SafeString | None:
        who = line.bankroll or line.watcher
        return link_to_list("player", "id", who.player_id, who.name) if who else None

    @admin.action(description="Remove (from open pages too)", permissions=["operate"])
    def remove(self, request: HttpRequest, lines: QuerySet[Message]) -> None:
        chosen = list(lines.order_by("table_id"))
        for table, its_lines in groupby(chosen, lambda line: line.table):
            operator.remove_chat(table.token, line_ids=[line.pk for line in its_lines])
            self.log_change(request, table, "Removed chat.")  # the log must not keep the words
        self.message_user(request, f"Lines removed: {len(chosen):,}.")
