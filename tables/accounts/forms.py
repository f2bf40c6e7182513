from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy

from tables.common.fields import LineField, NameField
from tables.models.site import LONGEST_PASSPHRASE

from .selectors import users_called


class NameForm(forms.Form):
    name = NameField(
        label=gettext_lazy("Your name"),
        help_text=gettext_lazy("Offered the next time you sit down."),
    )


class EntryForm(forms.Form):
    name = NameField(label=gettext_lazy("Your name"), label_suffix="")


class PassphraseForm(forms.Form):
    passphrase = LineField(
        label=gettext_lazy("Passphrase"),
        label_suffix="",
        max_length=2 * LONGEST_PASSPHRASE,  # with room for stray spaces
        error_messages={"required": gettext_lazy("Type the passphrase.")},
        widget=forms.TextInput(
            {
                "autofocus": True,
                "autocomplete": "off",
                "autocapitalize": "none",
                "spellcheck": "false",
                "enterkeyhint": "go",
                "dir": "auto",
            }
        ),
    )


class DeleteForm(forms.Form):
    sure = forms.BooleanField(
        error_messages={"required": gettext_lazy("Tick the box to delete your player.")}
    )


class RegisterForm(UserCreationForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if users_called(username).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return username
