import re
from typing import TYPE_CHECKING, Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    ModelAdmin = admin.ModelAdmin[Any]
else:
    ModelAdmin = admin.ModelAdmin


class Kept(ModelAdmin):
    """Rows that only the services make, and that nothing deletes."""

    show_full_result_count = False
    ordering = ["-pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        link = re.search(r"/(?:t|c|round)/([a-z0-9]+)", search_term)  # a pasted invite or replay
        return super().get_search_results(request, queryset, link[1] if link else search_term)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django lets an address filter on any field, which would spell a seed out."""
        return "seed" not in lookup.split("__") and super().lookup_allowed(lookup, value, request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnly(Kept):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_operate_permission(self, request: HttpRequest) -> bool:
        """The form is read-only, but the model's change permission allows its actions."""
        return super().has_change_permission(request)


def link_to_list(model: str, lookup: str, value: int, text: str) -> SafeString:
    url = reverse(f"admin:tables_{model}_changelist")
    return format_html('<a href="{}?{}={}">{}</a>', url, lookup, value, text)
