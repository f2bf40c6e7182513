import re
from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

if TYPE_CHECKING:
    DjangosAdmin = admin.ModelAdmin[Any]
else:
    DjangosAdmin = admin.ModelAdmin


class EditsOnly(forms.BaseForm):
    """Saves only what the operator edited, and so undoes nothing that happened while the page was
    open. Each field carries the value that it was shown with, to tell which those are."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # A password is never put in a page, hidden or not.
        self.tracked = {
            name: field
            for name, field in self.fields.items()
            if not isinstance(field.widget, forms.PasswordInput) and not field.disabled
        }
        if self.is_bound and not any(self.add_initial_prefix(n) in self.data for n in self.tracked):
            self.tracked = {}  # a post from no page of ours means every value
        for field in self.tracked.values():
            field.show_hidden_initial = True

    def full_clean(self) -> None:
        edited = self.changed_data if self.is_bound else self.tracked
        untouched = [field for name, field in self.tracked.items() if name not in edited]
        for field in untouched:
            field.disabled = True  # Django then takes the row's present value
        super().full_clean()
        for field in untouched:
            field.disabled = False


class ModelAdmin(DjangosAdmin):
    """Its forms for changing rows, alone or in a list, are `EditsOnly`."""

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return _edits_only(form) if obj else form

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return _edits_only(super().get_changelist_form(request, **kwargs))


def _edits_only(form: type[forms.BaseForm]) -> type:
    return type(form.__name__, (EditsOnly, form), {})


class Kept(ModelAdmin):
    """Rows that only the services make, and that nothing deletes."""

    show_full_result_count = False
    ordering = ["-pk"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        # A pasted invite or replay
        link = re.search(r"/(?:t|c|round)/([a-z0-9]+)", search_term.lower())
        return super().get_search_results(request, queryset, link[1] if link else search_term)

    def lookup_allowed(self, lookup: str, value: str, request: Any = None) -> bool:
        """Django lets an address filter on any field, which would spell a seed out."""
        return "seed" not in lookup.split("__") and super().lookup_allowed(lookup, value, request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class OneRow(Kept):
    """For a model with `current`. Its list leads straight to its form."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect(f"admin:tables_{self.opts.model_name}_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        return self.model.current()


class ReadOnly(Kept):
    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_operate_permission(self, request: HttpRequest) -> bool:
        """The form is read-only, but the model's change permission allows its actions."""
        return super().has_change_permission(request)


def link_to_list(model: str, lookup: str, value: int, text: str) -> SafeString:
    url = reverse(f"admin:tables_{model}_changelist")
    return format_html('<a href="{}?{}={}">{}</a>', url, lookup, value, text)
