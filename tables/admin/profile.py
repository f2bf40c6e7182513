"""The site's name, who runs it, and their notice."""

from typing import Any

from django import forms
from django.contrib import admin

from tables.common.fields import LineField, one_line
from tables.models import SiteProfile

from .base import OneRow


class LinesField(LineField):
    widget = forms.Textarea({"rows": 4, "cols": 60})

    def to_python(self, value: Any) -> str:
        return "\n".join(filter(None, map(one_line, str(value or "").splitlines())))


class TextLineField(LineField):
    widget = forms.TextInput({"class": "vTextField"})


def _field(name: str, kind: type[LineField], label: str, use: str) -> LineField:
    longest = SiteProfile.LONGEST[name]
    help_text = f"{use} Up to {longest} characters."
    return kind(label=label, required=False, max_length=longest, help_text=help_text)


class SiteProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    name = _field(
        "name",
        TextLineField,
        "The site's name",
        "In place of “Blackjack” at the top of each page. Anyone can see it, even without the "
        "passphrase.",
    )
    operator = _field("operator", TextLineField, "Run by", "You or your club, on the About page.")
    contact = _field(
        "contact", TextLineField, "Contact", "How players can reach you, such as an email address."
    )
    notice = _field("notice", LinesField, "Notice", "On the front page, until you clear it.")


@admin.register(SiteProfile)
class SiteProfileAdmin(OneRow):
    form = SiteProfileForm
    fieldsets = [
        (
            None,
            {
                "description": "Each is optional, and is shown just as you type it, in every "
                "language.",
                "fields": list(SiteProfile.LONGEST),
            },
        )
    ]
