import re

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tables.common.forms import PlainForm

_LINK = re.compile(r"/(t|c|carry|result|round)/([a-z0-9]{20,32})")


class LinkForm(PlainForm):
    link = forms.CharField(
        label=gettext_lazy("Link"),
        error_messages={"required": gettext_lazy("Paste a link first.")},
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off", "inputmode": "url"}),
    )

    def clean_link(self) -> str:
        """Its path alone, so that a link from before the site's address changed works too."""
        if not (found := _LINK.search(self.cleaned_data["link"].lower())):
            raise forms.ValidationError(_("That is not an invite or a one-time link."))
        return f"{found[0]}/"
