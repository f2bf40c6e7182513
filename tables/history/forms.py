from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy


def _day(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1900, 1, 1)), MaxValueValidator(date(2999, 12, 31))],
        input_formats=["%Y-%m-%d", "%d %b %Y", "%d %B %Y"],  # 01/02 would be a guess
        error_messages={"invalid": gettext_lazy("Give a date such as 2026-12-31.")},
    )


class SessionFilter(forms.Form):
    since = _day(gettext_lazy("From"))
    until = _day(gettext_lazy("To"))

    def __init__(self, data: Any, tables: list[tuple[str, str]]) -> None:
        super().__init__(data, label_suffix="")
        self.fields["table"] = forms.ChoiceField(
            label=_("Table"),
            choices=[("", _("All tables")), *tables],
            required=False,
            error_messages={"invalid_choice": _("You have not played at that table.")},
        )

    @property
    def in_use(self) -> bool:
        return any(field.value() for field in self)

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("This is before the first date."))
