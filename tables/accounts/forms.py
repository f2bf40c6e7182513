from django import forms
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy

from tables.common.fields import LineField, NameField
from tables.common.forms import PlainForm
from tables.models.site import LONGEST_PASSPHRASE

from .selectors import users_called

_USERNAMES = gettext_lazy("A username has only letters, digits and @ . + - _, with no spaces.")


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


class LogInForm(PlainForm, AuthenticationForm):
    error_messages = dict.fromkeys(
        ("invalid_login", "inactive"),
        gettext_lazy("That username and password do not go together. Check both, capitals too."),
    )


class NewPasswordForm(PlainForm, PasswordChangeForm):
    pass


class RegisterForm(PlainForm, UserCreationForm):  # type: ignore[type-arg]
    class Meta(UserCreationForm.Meta):
        help_texts = {"username": _USERNAMES}
        error_messages = {"username": {"invalid": _USERNAMES}}

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if users_called(username).exists():
            raise self.instance.unique_error_message(User, ["username"])
        return username
